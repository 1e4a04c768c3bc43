"""Each kind of error stops both build commands, on a warm cache and again on a repeat."""

import os
import shutil
import subprocess
import sys

import pytest

from books import SECOND, SmallBook, files_in, without_progress

pytestmark = pytest.mark.slow

FIRST = "book/first.md"
# The file, the edit, the text on the line that must be named, and the message.
BREAKS = {
    "wrong digit": (FIRST, "0.65 =", "0.66 =", "The slope", "says 0.66, but fit.slope is 0.6463"),
    "false claim": (FIRST, "slope < 1", "slope > 1", "The slope", "fit.slope > 1 is false"),
    "flipped sign": (FIRST, "- 2*a*b", "+ 2*a*b", "Multiply out", "does not follow"),
    "changed heights": ("data/table_one.csv", "\n72.5,", "\n62.5,", "The slope", "says 0.65, but"),
    "changed formula": (
        "code/galton/fitting.py", "sxy / sxx * unit_y", "sxy / syy * unit_y", "The slope", "is 0.3",
    ),
    "raising cell": (FIRST, "import galton\n\n", "import galton\n1/0\n", "1/0", "ZeroDivision"),
    "broken reference": (FIRST, "saw it", "saw {numref}`nothing`", "Galton saw", "nothing"),
    "unclosed citation": (FIRST, "p. 97}`", "p. 97`", "Galton saw", "malformed citation"),
    "broken citation": (FIRST, "`galton{", "`gallon{", "Galton saw", "gallon"),
}  # fmt: skip


@pytest.mark.parametrize("build", [SmallBook.build, SmallBook.build_with_jupyter_book])
@pytest.mark.parametrize("kind", BREAKS)
def test_error_fails_twice_and_undoing_it_passes(book, build, kind):
    file, old, new, on_line, message = BREAKS[kind]
    assert build(book).status == 0
    good_site, original = files_in(book.site), book.read(file)
    dated = (book.root / file).stat()
    book.replace(file, old, new)
    os.utime(book.root / file, ns=(dated.st_atime_ns, dated.st_mtime_ns))  # dates prove nothing
    for _ in range(2):
        outcome = build(book)
        assert outcome.status == 1
        place = book.place_of(FIRST, on_line)
        assert any(x.startswith(place) and message in x for x in outcome.output.splitlines())
        assert files_in(book.site) == good_site
    book.write(file, original)
    assert build(book).status == 0
    assert files_in(book.site) == good_site


@pytest.mark.parametrize(
    "command",
    [
        ["-m", "bookpress", "build"],
        ["-c", "from jupyter_book.cli.main import main; main(['build', '.'])"],
    ],
)
def test_the_process_exits_1_with_no_traceback(book, command):
    book.replace(FIRST, "0.65 =", "0.66 =")
    done = subprocess.run([sys.executable, *command], cwd=book.root, capture_output=True, text=True)
    assert done.returncode == 1
    assert without_progress(done.stderr).splitlines() == [
        f"{book.place_of(FIRST, 'The slope')} the text says 0.66, but fit.slope is 0.6463 "
        "(0.65 at that precision)",
        "1 fault; nothing was published",
    ]


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("_toc.yml", "root: [", "_toc.yml:1:"),
        ("_config.yml", "title: a\n  b: c", "_config.yml:2:"),
        ("book/references.bib", "@book{galton, author=}", "book/references.bib:1:"),
        ("_config.yml", "title: a\nsphinx:", '_config.yml: "sphinx:" has nothing after it'),
        ("book/first.md", "---\nkernelspec:\n---\n# A", "book/first.md: cannot read the page"),
        ("book/first.md", "", "book/first.md: the page is empty"),
        ("book/first.md", "# A\n\n```{code-cell}\n---\ntags: [\n---\n```", "book/first.md:3:"),
        ("book/stray.md", "---\norphan: true\n---\n# Stray", "book/stray.md: list this page"),
        ("_toc.yml", "format: jb-book\nroot: book/absent", "_toc.yml: "),
        ("book/stray.md", "# Stray", "book/stray.md: document isn't included"),
    ],
)
def test_a_malformed_file_is_named(book, file, content, message):
    book.write(file, content)
    assert message in book.fails()


def test_a_page_saved_by_windows_gives_the_same_site(book):
    book.passes()
    site = files_in(book.site)
    for name in ("book/first.md", "book/second.md", "_toc.yml", "_config.yml"):
        (book.root / name).write_bytes(book.read(name).replace("\n", "\r\n").encode("utf-8-sig"))
    book.passes()
    assert files_in(book.site) == site


def test_an_exercise_label_may_not_be_used_on_two_pages(book):
    book.append(FIRST, "\n" + SECOND[SECOND.index(":::{exercise}") :])
    assert "book/second.md: the label ex-count is used in book/first.md too" in book.fails()


@pytest.mark.parametrize("build", [SmallBook.build, SmallBook.build_with_jupyter_book])
def test_moving_a_figure_and_deleting_a_page_match_a_clean_build(book, build):
    def figure(folder, size):
        svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="{size}" height="{size}"/>'
        book.write(f"book/{folder}/blank.svg", svg)
        options = f":name: {folder}\n:alt: Nothing at all."
        return f"\n```{{figure}} {folder}/blank.svg\n{options}\n\nBlank.\n```\n"

    book.write("book/third.md", "# Third\n" + figure("moved", 20) + figure("gone", 30))
    book.replace("_toc.yml", "{file: book/second}", "{file: book/second}, {file: book/third}")
    book.write("book/._first.md", "Left by macOS.")
    assert build(book).status == 0
    book.append(FIRST, figure("moved", 20) + figure("new", 40))
    book.write("book/third.md", "# Third\n" + figure("gone", 30))
    assert build(book).status == 0
    (book.root / "book/third.md").unlink()
    book.replace("_toc.yml", ", {file: book/third}", "")
    assert build(book).status == 0
    edited = files_in(book.site)
    shutil.rmtree(book.root / "_build")
    assert build(book).status == 0
    assert files_in(book.site) == edited
