"""What no longer belongs on the site is removed, and nothing else."""

from bookpress.site.leftovers import remove_leftovers
from books import files_in

PAGE = '<img src="../_images/new.svg"><a href="../_downloads/1/class%20list.html">'
KEPT = ["_downloads/1/class list.html", "_images/new.svg", "book/interactive/new.js", "pdf/a.pdf"]
STALE = ["_downloads/2/old.csv", "_images/old.svg", "book/interactive/old.js", "old/page.html"]


def test_only_what_nothing_needs_is_removed(tmp_path):
    for name in ("book/page.html", *KEPT, *STALE):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(PAGE)
    pages, scripts = {tmp_path / "book/page.html"}, {tmp_path / "book/interactive/new.js"}
    remove_leftovers(tmp_path, pages, scripts, reads_links=True)
    assert set(files_in(tmp_path)) == {"book/page.html", *KEPT}
    assert not (tmp_path / "old").exists()
