"""An instructor's own problems, named with --from."""

import csv
from collections import Counter
from itertools import islice
from pathlib import Path

import pytest
from homework_sets import BOOK
from pypdf import PdfReader

from bookpress.cli import main
from bookpress.errors import BookError
from bookpress.homework.bank import load_problems
from bookpress.homework.variants import draw_sheets

MINE = """\
from bookpress.homework import problem

@problem("Tickets")
def tickets(sheet, chance):
    "A total."
    sheet.say("A ticket costs $40, or $50 if $n$ is odd.")
    n = sheet.fact("n", "$n$", chance.between(1, 500))
    sheet.number("Find the cost at $40 each.", "40n", 40 * n, places=0)
    verdict = "Yes" if n.value > 100 else "No"
    sheet.words("Is $n$ over 100?", verdict, "It is plain.", choices=["Yes", "No"])
"""


@pytest.fixture(autouse=True)
def mine(tmp_path, monkeypatch):
    """A small book of one chapter, as the current folder, with mine.py beside it."""
    monkeypatch.chdir(tmp_path)
    Path("_config.yml").write_text("title: Test")
    Path("_toc.yml").write_text("root: a\noptions: {numbered: true}\nchapters: [file: one]")
    Path("book/homework").mkdir(parents=True)
    Path("book/homework/one.py").write_text(MINE.replace("def tickets", "def fares"))
    Path("mine.py").write_text(MINE)
    return Path("mine.py")


def assign(options):
    main(["assign", *options.split()])


@pytest.mark.parametrize(
    ("options", "names"),
    [
        ("--from mine.py", ["tickets"]),
        ("1 --from mine.py --from ./mine.py", ["fares", "tickets"]),
        ("1 --from mine.py --problems tickets", ["tickets"]),
    ],
)
def test_own_problems_make_a_set_or_join_one(options, names):
    assign(f"{options} --variants 1 -o set")
    key = csv.DictReader(Path("set/instructor/key.csv").read_text().splitlines())
    assert [row["problem"] for row in key if row["part"] == "a"] == names
    (sheet,) = Path("set/students").glob("*.pdf")
    assert "costs $40, or $50 if" in PdfReader(sheet).pages[-1].extract_text()


def test_a_file_in_the_bank_that_is_no_chapter_s_is_pointed_out(mine, capsys):
    mine.rename("book/homework/mine.py")
    assign("--list")
    assert "mine.py is no chapter's file: to use it, name it with --from" in capsys.readouterr().err
    assign("--list --from book/homework/mine.py")
    listing, remarks = capsys.readouterr()
    assert listing.split()[:2] == [str(Path("book/homework/mine.py")), "tickets"]
    assert not remarks


@pytest.mark.parametrize("path", ["nowhere.py", "book"])
def test_what_is_not_a_file_is_refused(path, capsys):
    with pytest.raises(SystemExit, match="2"):
        assign(f"--from {path} --list")
    assert f"{path} is not a file" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ("def tickets", "def fares", 3, "one.py has this name too"),
        ("def tickets", "def _tickets", 3, "start with a letter"),
        ('"No"])\n', '"No"])\ndef tickets(): pass\n', 11, "line 4 defines tickets too"),
        ("import problem\n", "import problem\nraise SystemExit\n", 2, "SystemExit"),
        ('"A total."', '"A total.', 5, "SyntaxError"),
        ("sheet.fact", "sheet.facts", 7, "AttributeError"),
        ("$n$ is odd", r"$\\nosuch$", 6, "cannot be typeset"),
        ('"40n"', '"40n^"', 8, "cannot be typeset"),
        ("$40 each", "that many $", 8, "For the sign itself"),
        ('["Yes", "No"]', '["Over", "Under"]', 10, "not among the choices"),
        ('["Yes", "No"]', '"Yes No"', 10, "are lists"),
        ('["Yes", "No"]', "[verdict]", 10, "at least two"),
        ('"No"])', '"No"], tempting="yes")', 10, "tempting='yes' is not among"),
        ('"No"])', '"No", "Never"])', 3, "move it from choices to decoys"),
    ],
)
def test_a_mistake_is_reported_at_its_line(mine, old, new, line, message):
    mine.write_text(MINE.replace(old, new))
    with pytest.raises(BookError, match=message) as error:
        assign("1 --from mine.py --variants 20 --seed s -o set")
    assert [(fault.file, fault.line) for fault in error.value.faults] == [("mine.py", line)]
    assert not Path("set").exists()


@pytest.mark.parametrize(("option", "times"), [("", 10), (', tempting="Yes"', 9)])
def test_a_lopsided_verdict_is_evened_out_in_an_order_that_the_seed_hides(mine, option, times):
    mine.write_text(MINE.replace('"No"])', f'"No"]{option})'))
    (problem,) = load_problems(BOOK, [], [mine])
    first, second = (
        [sheet.parts[1].answer for sheet in islice(draw_sheets(problem, seed), 40)] for seed in "ab"
    )
    assert Counter(first[:20])["Yes"] == Counter(first[20:])["Yes"] == times
    assert second != first
    assert first[:20] != first[20:]
