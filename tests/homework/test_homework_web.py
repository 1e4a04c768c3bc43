"""A problem's text, table and plot as HTML."""

from xml.etree import ElementTree

import pytest
from homework_sets import BOOK

from bookpress.homework import Curve, Plot, Sheet
from bookpress.homework.bank import load_problems
from bookpress.homework.prose import pieces
from bookpress.homework.variants import draw_sheets
from bookpress.homework.web import plot_svg, problem_html, prose_html

SVG = "{http://www.w3.org/2000/svg}"
MARKUP = '<b onclick="x">&amp;</b>'


def tree(html):
    return ElementTree.fromstring(f"<div>{html.replace('&ApplyFunction;', '')}</div>")


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("It costs $40.", "It costs $40."),
        ("From $40 to $50, or $5-$6", "From $40 to $50, or $5-$6"),
        ("At $40 ($x$) and $2 y$", "At $40 ([x]) and [2 y]"),
        (r"In \$, $x = \$4$ or $1/b$", r"In $, [x = \$4] or [1/b]"),
        ("$2$, then $3$ at $4", "[2], then [3] at $4"),
    ],
)
def test_a_price_is_not_maths(text, shown):
    assert "".join(f"[{p.text}]" if p.is_maths else p.text for p in pieces(text)) == shown


def test_text_stays_text():
    sheet = Sheet()
    sheet.say(MARKUP + r" $\text{<b>\&} < 1$")
    sheet.labels("name", MARKUP, [f"A{MARKUP}", "B"])
    sheet.plot(Plot(MARKUP, MARKUP, MARKUP, curves=[Curve([(0, 0), (1, 1)], MARKUP)]))
    page = tree(problem_html(sheet))
    assert not [element for element in page.iter() if element.tag.endswith("b")]
    assert "".join(page.itertext()).count(MARKUP) == 6
    assert page.find(f".//{SVG}svg").get("aria-label") == MARKUP


def test_a_point_stands_where_the_axes_say():
    plot = tree(plot_svg(Plot("x", "y", "Three points", points=[(1, 20), (3, 50), (8, 90)])))
    labels = {label.text: label for label in plot.iter(f"{SVG}text")}
    point = list(plot.iter(f"{SVG}circle"))[1]
    assert float(point.get("cx")) == float(labels["3"].get("x"))
    assert float(point.get("cy")) == pytest.approx(float(labels["50"].get("y")), abs=5)


def test_every_problem_shows_all_its_data_and_no_tex():
    for problem in load_problems(BOOK, BOOK.chapters):
        sheet = next(draw_sheets(problem, "web"))
        page = tree(problem_html(sheet) + "".join(prose_html(p.prompt) for p in sheet.parts))
        rows = zip(*(column.cells for column in sheet.columns), strict=True)
        assert [cell.text for cell in page.iter("td")] == [cell for row in rows for cell in row]
        assert not set("$\\") & set("".join(page.itertext()))
