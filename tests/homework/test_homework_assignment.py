"""Whole sets, as `assign` writes them, and what it says when it cannot."""

import io
import os
import re
import subprocess
import sys
from itertools import islice

import pytest
from homework_sets import BOOK, contents, ignore, rows
from pypdf import PdfReader

from bookpress.errors import BookError, UsageError
from bookpress.homework import writing
from bookpress.homework.assignment import Request, assign, list_problems
from bookpress.homework.bank import load_problems
from bookpress.homework.documents import Layout, Printer
from bookpress.homework.variants import draw_sheets, draw_variants
from bookpress.project import Project

TITLE = "#1: $5 \"Régression\" 'à la' *Galton* @x <y> \\ -2 // _end_"
GOOD_PROBLEM = '''\
from bookpress.homework import problem, require

@problem("Doubling")
def doubling(sheet, chance):
    """Twice a number."""
    sheet.say("A simulated number.")
    x = sheet.fact("x", "$x$", chance.between(1, 5))
    sheet.number("Double it.", "2x", 2 * x, places=0)
'''


def make(output, chapters=("product-moment",), project=BOOK, progress=ignore, **options):
    options = {"variants": 1, "seed": "test"} | options
    return assign(project, Request(project.select(chapters), output, **options), progress)


def pages(path):
    return [page.extract_text() for page in PdfReader(path).pages]


def book_with(folder, source):
    (folder / "_config.yml").write_text("title: Test")
    (folder / "_toc.yml").write_text("root: a\noptions: {numbered: true}\nchapters: [file: one]")
    (folder / "book" / "homework").mkdir(parents=True)
    if source is not None:
        (folder / "book" / "homework" / "one.py").write_text(source)
    return Project.find(folder)


@pytest.fixture(scope="module")
def homework(tmp_path_factory):
    folder = tmp_path_factory.mktemp("homework") / "set"
    make(folder, variants=3, title=TITLE, seed=None)
    return folder


def test_a_set_has_its_files(homework):
    names = ["-line-by-hand.csv", "-offset.csv", "-adding-variances.csv", ".pdf", ".html"]
    instructor = ["all-sheets.pdf", "keys.pdf", "marking-grid.pdf", "key.csv", "seed.txt"]
    instructor += [".gitignore", "marking.json"]
    assert set(contents(homework)) == {
        *(f"students/variant-0{number}{name}" for number in (1, 2, 3) for name in names),
        *(f"instructor/{name}" for name in instructor),
    }


def test_a_sheet_shows_its_title_variant_points_rounding_and_data(homework):
    path = homework / "students" / "variant-02.pdf"
    text = " ".join(pages(path)[0].split())
    for expected in [TITLE, "Variant 02", "Name", "[2 points]", "(3 decimal places)"]:
        assert expected in text
    for row in rows(homework / "students" / "variant-02-line-by-hand.csv"):
        assert " ".join(row.values()) in text
    assert PdfReader(path).metadata.title == f"{TITLE}: variant 02"


def test_the_key_matches_the_data_files(homework):
    key = rows(homework / "instructor" / "key.csv")
    assert list(key[0]) == ["variant", "problem", "part", "points", "answer", "tolerance"]
    slopes = [row for row in key if (row["problem"], row["part"]) == ("offset", "a")]
    assert [row["variant"] for row in slopes] == ["1", "2", "3"]
    for row in slopes:
        data = rows(homework / "students" / f"variant-0{row['variant']}-offset.csv")
        slope = sum(int(d["u"]) * int(d["v"]) for d in data) / sum(int(d["u"]) ** 2 for d in data)
        assert float(row["answer"]) == pytest.approx(slope, abs=0.000501)


@pytest.mark.parametrize("document", ["keys.pdf", "marking-grid.pdf"])
def test_the_printed_keys_hold_every_answer(homework, document):
    text = " ".join(pages(homework / "instructor" / document)).replace("−", "-")
    assert all(row["answer"] in text for row in rows(homework / "instructor" / "key.csv"))


def test_the_seed_is_128_bits_and_only_in_its_file(homework, tmp_path):
    seed = (homework / "instructor" / "seed.txt").read_text().strip()
    assert re.fullmatch("[0-9a-f]{32}", seed)
    for name, content in contents(homework / "students").items():
        assert seed.encode() not in content
        assert not name.endswith(".pdf") or seed not in "".join(pages(io.BytesIO(content)))
    summary = make(tmp_path / "other", seed=None, problems=["offset"])
    other = (tmp_path / "other" / "instructor" / "seed.txt").read_text().strip()
    assert other != seed
    assert other not in summary


def test_a_sheet_is_the_same_file_whatever_its_key_says(tmp_path):
    sets = []
    for name, source in [("a", GOOD_PROBLEM), ("b", GOOD_PROBLEM.replace("2 * x", "37 * x"))]:
        (tmp_path / name).mkdir()
        make(tmp_path / name / "set", ["1"], book_with(tmp_path / name, source))
        sets.append(tmp_path / name / "set")
    assert contents(sets[0] / "students") == contents(sets[1] / "students")
    assert rows(sets[0] / "instructor" / "key.csv") != rows(sets[1] / "instructor" / "key.csv")


def test_the_seed_reproduces_the_set(homework, tmp_path):
    seed = (homework / "instructor" / "seed.txt").read_text()
    make(tmp_path / "again", variants=3, title=TITLE, seed=seed)
    assert contents(tmp_path / "again") == contents(homework)


def test_a_variant_does_not_depend_on_the_count_or_the_other_problems(homework, tmp_path):
    seed = (homework / "instructor" / "seed.txt").read_text()
    make(tmp_path / "more", ["1", "5"], variants=4, problems=["reversion", "offset"], seed=seed)
    name = "students/variant-03-offset.csv"
    assert contents(tmp_path / "more")[name] == contents(homework)[name]


def test_each_sheet_starts_on_a_fresh_leaf_and_each_key_under_its_own_head(tmp_path, monkeypatch):
    monkeypatch.setattr(writing, "KEYS_PER_BATCH", 3)
    reports = []
    make(tmp_path / "set", variants=4, problems=["offset"], progress=reports.append)
    printed = pages(tmp_path / "set" / "instructor" / "all-sheets.pdf")
    assert printed[::2] == [pages(p)[0] for p in sorted(tmp_path.glob("set/students/*.pdf"))]
    assert printed[1::2] == [""] * 3
    keys = PdfReader(tmp_path / "set" / "instructor" / "keys.pdf")
    assert [mark.title for mark in keys.outline] == [f"Key to variant 0{n}" for n in range(1, 5)]
    for number, page in enumerate(keys.pages, start=1):
        assert f"Key to variant 0{number} · not for students" in page.extract_text()
    assert reports == sorted(set(reports))
    assert len(reports) > 4 and reports[-1] == 1


def test_every_problem_typesets_and_fits_a_letter_page():
    problems = load_problems(BOOK, BOOK.chapters)
    variants = list(draw_variants(problems, 1, "test"))
    printer = Printer(Layout("Homework", "letter"), "All chapters", BOOK.credit)
    sheet = PdfReader(io.BytesIO(printer.sheet(variants[0])))
    assert len(sheet.pages) == len(problems)
    assert sheet.pages[0].mediabox.width == 612
    assert "/StructTreeRoot" in sheet.root_object
    assert len(PdfReader(io.BytesIO(printer.keys(variants))).outline) == 1


@pytest.mark.parametrize("chapter", BOOK.chapters, ids=lambda chapter: chapter.name)
def test_a_chapter_s_first_problem_fits_under_the_title(chapter):
    variants = list(draw_variants(load_problems(BOOK, [chapter])[:1], 1, "test"))
    pdf = Printer(Layout("Homework", "letter"), "A chapter", BOOK.credit).sheet(variants[0])
    assert len(PdfReader(io.BytesIO(pdf)).pages) == 1


def test_the_list_names_every_problem():
    listing = list_problems(BOOK, BOOK.select(["5"])).splitlines()
    assert listing[0] == "5 product-moment"
    assert [line.split()[0] for line in listing[1:]] == [
        "line-by-hand",
        "offset",
        "adding-variances",
    ]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"variants": 0}, "from 1 to 1,000"),
        ({"variants": 1001}, "from 1 to 1,000"),
        ({"paper": "a5"}, "a4 or letter"),
        ({"seed": ""}, "--seed"),
        ({"seed": "two words"}, "--seed"),
        ({"problems": []}, "names no problem"),
        ({"problems": ["ofset"]}, "did you mean 'offset'"),
        ({"problems": ["dickson"]}, "chapter 3: add 'ellipse'"),
        ({"title": "回帰"}, "--title cannot be printed"),
    ],
)
def test_a_wrong_option_gets_one_line_and_writes_nothing(tmp_path, options, message):
    with pytest.raises(UsageError, match=message) as refusal:
        make(tmp_path / "set", **options)
    assert "\n" not in str(refusal.value)
    assert not list(tmp_path.iterdir())


def test_an_earlier_set_is_never_overwritten(homework):
    before = contents(homework)
    for output in (homework, homework / "instructor" / "key.csv"):
        with pytest.raises(UsageError, match="already exists"):
            make(output, progress=lambda *_: pytest.fail("work began"))
    assert contents(homework) == before


def test_an_empty_folder_is_used_and_an_impossible_one_refused(tmp_path):
    make(tmp_path, problems=["offset"])
    with pytest.raises(UsageError, match="cannot write"):
        make(tmp_path / "instructor" / "key.csv" / "set")


def test_an_interrupted_run_leaves_nothing(tmp_path):
    def interrupt(share):
        if share > 0.5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        make(tmp_path / "set", variants=2, problems=["offset"], progress=interrupt)
    assert not list(tmp_path.iterdir())


def test_no_two_variants_share_their_data(tmp_path):
    project = book_with(tmp_path, GOOD_PROBLEM)
    sheets = draw_sheets(load_problems(project, project.chapters)[0], "test")
    assert sorted(sheet.columns[0].cells[0] for sheet in islice(sheets, 5)) == list("12345")
    with pytest.raises(BookError, match="an earlier variant had the same data"):
        next(sheets)


@pytest.mark.parametrize(
    ("source", "line", "message"),
    [
        (None, 0, "has no homework file"),
        ("x = 1\n", 0, "no function is marked"),
        ("x = 1\ndef (\n", 2, "SyntaxError"),
        ("x = 1\nimport nowhere\n", 2, "ModuleNotFoundError"),
        (GOOD_PROBLEM.replace('("Doubling")', ""), 3, "needs a title"),
        (GOOD_PROBLEM.replace('"""Twice a number."""', ""), 3, "add a docstring"),
        (GOOD_PROBLEM + "    1 / 0\n", 9, "ZeroDivisionError"),
        (GOOD_PROBLEM + "    require(False, 'of this')\n", 3, "most often because of this"),
        (GOOD_PROBLEM + "    sheet.column('y', 'y', [1, 2])\n", 9, "differs in length"),
        (GOOD_PROBLEM + "    sheet.say('$x')\n", 9, "never closed"),
        (GOOD_PROBLEM + "    sheet.say('$x^$')\n", 9, "cannot be typeset"),
        (GOOD_PROBLEM + "    sheet.words('Why?', 'Yes')\n", 9, "needs a marking guide"),
        (GOOD_PROBLEM + "    sheet.number('?', '', 8.5, places=1)\n", 9, "must be computed"),
        (GOOD_PROBLEM + "    sheet.note('Lost.')\n", 3, "follows the last part"),
        (GOOD_PROBLEM + "    if x.value > 2: sheet.words('?', 'A', 'B')\n", 3, "parts or points"),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_a_broken_problem_file_is_reported_by_line(tmp_path, source, line, message):
    with pytest.raises(BookError, match=message) as error:
        make(tmp_path / "set", ["1"], book_with(tmp_path, source), variants=5)
    assert [(f.file, f.line) for f in error.value.faults] == [("book/homework/one.py", line)]
    assert not (tmp_path / "set").exists()
    assert not list(tmp_path.rglob("__pycache__"))


def test_the_bank_loads_without_the_slow_libraries():
    script = (
        "import pathlib, sys, bookpress.homework.assignment as homework\n"
        f"book = homework.Project.find(pathlib.Path({str(BOOK.root)!r}))\n"
        "homework.list_problems(book, book.chapters)\n"
        "print(*{'numpy', 'pandas', 'scipy', 'sympy', 'matplotlib', 'pypdf'} & set(sys.modules))"
    )
    environment = os.environ | {"PYTHONPATH": str(BOOK.root / "code")}
    assert not subprocess.check_output([sys.executable, "-c", script], env=environment).strip()


def test_the_manual_has_a_working_example(tmp_path):
    manual = (BOOK.root / "docs" / "homework.md").read_text(encoding="utf-8")
    (example,) = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    make(tmp_path / "set", ["1"], book_with(tmp_path, example))
    weights = rows(tmp_path / "set" / "students" / "variant-01-packet-mean.csv")
    mean = sum(float(row["weight"]) for row in weights) / len(weights)
    assert rows(tmp_path / "set" / "instructor" / "key.csv")[0]["answer"] == f"{mean:.2f}"
