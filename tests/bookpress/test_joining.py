"""Scripts and style sheets reach the site with their parts written in."""

import pytest

from bookpress.errors import BookError
from bookpress.site.joining import copy_joined


def test_parts_are_written_in_and_one_that_the_build_does_not_watch_is_refused(tmp_path):
    source, site = tmp_path / "interactive", tmp_path / "site"
    (source / "common").mkdir(parents=True)
    (source / "common" / "card.js").write_text("card(/\\1/);")
    (source / ".card.js.swp").touch()
    (tmp_path / "outside.js").touch()
    (source / "figure.js").write_text("start();\n// @include common/card.js\nend();")
    copies = copy_joined(source, site, parts_in=source)
    assert copies == {site / "figure.js", site / "common" / "card.js"}
    assert (site / "figure.js").read_text() == "start();\ncard(/\\1/);\nend();"
    (source / "lab.css").write_text('p::after { content: "\\"; }\n')
    (source / "lab.js").write_text("// @include lab.css")
    (source / "all.css").write_text("/* @include lab.css */")
    copy_joined(source, site, parts_in=source)
    assert (site / "all.css").read_text() == (source / "lab.css").read_text()
    assert (site / "lab.js").read_text().endswith(r' = "p::after { content: \"\\\"; }\n";')
    for name in ("absent.js", "../outside.js"):
        (source / "figure.js").write_text(f"start();\n// @include {name}")
        with pytest.raises(BookError, match=f"figure.js:2: cannot include {name}"):
            copy_joined(source, site, parts_in=source)
