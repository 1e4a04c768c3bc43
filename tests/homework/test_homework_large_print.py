"""Sheets in other sizes of type, and large-print copies of a set that is already out."""

import io
from itertools import combinations
from typing import NamedTuple

import pytest
from homework_sets import BOOK, contents, rows
from pypdf import PdfReader, mult

from bookpress.cli import main
from bookpress.homework.bank import load_problems
from bookpress.homework.documents import Layout, Printer
from bookpress.homework.variants import draw_variants
from printed import advance

SIDE_MARGIN, PRINTABLE_MARGIN = 56, 18  # points
AWKWARD = """\
from bookpress.homework import Curve, Plot, problem

@problem("A title that is far too long for one line of large print, and goes on")
def awkward(sheet, chance):
    "Wide in every way."
    sheet.say("A simulated sum: $" + " + ".join(f"{n}.25x" for n in range(20)) + "$.")
    sheet.labels("name", "The place where it was found", ["Stow on the Wold"] * 4)
    for name in "abcdefg":
        xs = sheet.column(name, f"Measurement {name}, in microns", chance.normals(4, 1e5, 9), 2)
    line = Curve([(-1000, -0.0001), (6500, 0.0006)], "The fitted line")
    label = "The deviation of each specimen from the mean of its kind (microns)"
    sheet.plot(Plot(label, label, "A line.", curves=[line]))
    sheet.number("Find it. " * 150, "", xs[0] * 2, places=2, unit="microns to the inch")
    sheet.words("Discuss.", "Any", *["A point."] * 9)
"""


class Run(NamedTuple):
    """Some text on a page, and the box that its small letters fill."""

    size: float
    is_maths: bool
    left: float
    bottom: float
    right: float
    top: float


def runs(page):
    """Where Typst's instructions put text, which pypdf does not measure."""
    matrices = [[1, 0, 0, 1, 0, 0]]
    for operands, operator in page.get_contents().operations:
        match operator:
            case b"q":
                matrices.append(matrices[-1])
            case b"Q":
                matrices.pop()
            case b"cm":
                matrices[-1] = mult(operands, matrices[-1])
            case b"Tf":
                font, size = page["/Resources"]["/Font"][operands[0]], operands[1]
            case b"Tm":
                a, b, c, d, x, y = mult(operands, matrices[-1])
            case b"TJ" | b"Tj":
                shown = operands[0] if operator == b"TJ" else operands
                length, height = size * advance(font, shown) / 1000, size / 2
                left, right = sorted([x, x + a * length + c * height])
                bottom, top = sorted([y, y + b * length + d * height])
                scaled = size * (a * a + b * b) ** 0.5
                yield Run(scaled, "Math" in font["/BaseFont"], left, bottom, right, top)


def overlap(one, other):
    across = min(one.right, other.right) - max(one.left, other.left)
    return across > 1 and min(one.top, other.top) > max(one.bottom, other.bottom)


@pytest.mark.parametrize(
    ("size", "paper", "chapters"), [(24, "a4", "1-13"), (18, "letter", "3"), (12, "letter", "3")]
)
def test_all_text_is_large_on_the_page_and_clear_of_other_text(tmp_path, size, paper, chapters):
    (tmp_path / "own.py").write_text(AWKWARD)
    problems = load_problems(BOOK, BOOK.select([chapters]), [tmp_path / "own.py"])
    printer = Printer(Layout("A long title " * 7, paper, size), "Some chapters", BOOK.credit)
    pdf = PdfReader(io.BytesIO(printer.sheet(next(draw_variants(problems, 1, "test")))))
    maths = set()
    for number, page in enumerate(pdf.pages, start=1):
        found = list(runs(page))
        assert min(run.size for run in found if not run.is_maths) == pytest.approx(size), number
        maths |= {round(run.size / size, 1) for run in found if run.is_maths}
        for run in found:
            # A line may end in a space, or hang its last hyphen or stop in the margin.
            assert (
                run.left > SIDE_MARGIN and run.right < page.mediabox.width - SIDE_MARGIN + size / 2
            ), number
            assert run.bottom > PRINTABLE_MARGIN and run.top < page.mediabox.height - SIDE_MARGIN, (
                number
            )
        words = [run for run in found if not run.is_maths]
        assert not any(overlap(*pair) for pair in combinations(words, 2)), number
    assert {1} <= maths <= {1, 0.7}  # the smaller is for powers and subscripts


def test_a_set_gains_copies_with_the_same_data_or_is_left_alone(tmp_path, capsys):
    def assign(options):
        main(["assign", "5", "-o", str(tmp_path), *options.split()])

    assign("--variants 2 --problems offset")
    before = contents(tmp_path)
    for options, message in [
        ("--variants 2 --problems offset", "already exists"),
        ("--variants 1 --problems offset --font-size 18", "made with --variants 2"),
        ("--variants 2 --problems offset --font-size 18 --seed other", "another --seed"),
        ("--variants 2 --font-size 18", "holds other problems"),
    ]:
        with pytest.raises(SystemExit, match="2"):
            assign(options)
        assert message in capsys.readouterr().err
    assert contents(tmp_path) == before

    assign("--variants 2 --problems offset --font-size 18")
    after = contents(tmp_path)
    added = sorted(name for name, _ in after.items() - before.items())
    assert added == [f"large-print/variant-0{number}-18pt.pdf" for number in (1, 2)]
    for number, name in enumerate(added, start=1):
        first = PdfReader(tmp_path / name).pages[0]
        assert min(run.size for run in runs(first) if not run.is_maths) == 18
        text = " ".join(first.extract_text().replace("−", "-").split())
        for row in rows(tmp_path / "students" / f"variant-0{number}-offset.csv"):
            assert " ".join(row.values()) in text

    (tmp_path / "instructor" / "seed.txt").write_text("another")
    with pytest.raises(SystemExit, match="2"):
        assign("--variants 2 --problems offset --font-size 24")
    assert "is not the key that these problems now give" in capsys.readouterr().err
    assert contents(tmp_path).keys() == after.keys()
