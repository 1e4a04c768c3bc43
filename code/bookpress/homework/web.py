"""A problem as HTML, with no need of a style sheet or a script. Whatever is text stays text."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from html import escape

from bookpress.homework.parts import Column
from bookpress.homework.plot import Plot, Point
from bookpress.homework.prose import pieces, typeset
from bookpress.homework.rounding import brief
from bookpress.homework.sheet import Sheet
from claimcheck.formula.for_browsers import mathml

# A plot's frame and the margins round it, in pixels: narrow enough for a phone.
_WIDTH, _HEIGHT = 300, 200
_LEFT, _TOP, _RIGHT, _BOTTOM = 60, 14, 20, 48


@lru_cache(maxsize=4096)
def prose_html(text: str) -> str:
    """Return a paragraph's contents, with its formulas as MathML."""
    return "".join(
        mathml(piece.text, display=False) if piece.is_maths else escape(typeset(piece.text))
        for piece in pieces(text)
    )


def table_html(columns: Sequence[Column]) -> str:
    """Return the data as a table. Numbers keep their hyphens, so that they paste as numbers."""
    if len(columns[0].cells) == 1:
        headings = ["Quantity", "Value"]
        rows = [
            f'<th scope="row" style="{_cell_style("left")}">{prose_html(column.heading)}</th>'
            + _cells(column.cells)
            for column in columns
        ]
    else:
        headings = [column.heading for column in columns]
        rows = [_cells(row) for row in zip(*(column.cells for column in columns), strict=True)]
    header = "".join(
        f'<th scope="col" style="{_cell_style("center")}">{prose_html(heading)}</th>'
        for heading in headings
    )
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    return (
        '<table style="border-collapse: collapse; margin: 1em 0"><caption>Simulated data</caption>'
        f"<thead><tr>{header}</tr></thead><tbody>{body}</tbody></table>"
    )


def plot_svg(plot: Plot) -> str:
    """Return a plot, named by its text alternative, in the colour of the text around it."""
    across, up = plot.ticks()
    height = _WIDTH if plot.equal_axes else _HEIGHT
    right, bottom = _LEFT + _WIDTH, _TOP + height

    def place(point: Point) -> tuple[float, float]:
        x = _LEFT + _WIDTH * (float(point[0]) - across[0]) / (across[-1] - across[0])
        y = bottom - height * (float(point[1]) - up[0]) / (up[-1] - up[0])
        return round(x, 1), round(y, 1)

    faint = 'stroke-opacity="0.2"'
    shapes = []
    for tick in across:
        x, _ = place((tick, 0))
        shapes += [_line([(x, _TOP), (x, bottom)], faint), _label(x, bottom + 17, brief(tick))]
    for tick in up:
        _, y = place((0, tick))
        shapes += [_line([(_LEFT, y), (right, y)], faint)]
        shapes += [_label(_LEFT - 6, y + 4, brief(tick), anchor="end")]
    shapes += [
        _line([(_LEFT, _TOP), (_LEFT, bottom), (right, bottom)]),
        _label(_LEFT + _WIDTH / 2, bottom + 38, plot.x_label),
        f'<g transform="rotate(-90)">{_label(-_TOP - height / 2, 15, plot.y_label)}</g>',
    ]
    for curve in plot.curves:
        path = [place(point) for point in curve.points]
        dashes = ' stroke-dasharray="5 4"' if curve.dashed else ""
        shapes.append(_line(path, f'stroke-width="1.5"{dashes}'))
        if curve.label:
            x, y = path[-1]
            shapes.append(f'<g font-weight="bold">{_label(x + 7, y - 3, curve.label)}</g>')
    shapes += [f'<circle cx="{x}" cy="{y}" r="3"/>' for x, y in map(place, plot.points)]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="{escape(plot.alt)}" '
        f'viewBox="0 0 {right + _RIGHT} {bottom + _BOTTOM}" width="{right + _RIGHT}" '
        'style="max-width: 100%" font-size="14" fill="currentColor">'
        f"{''.join(shapes)}</svg>"
    )


def problem_html(sheet: Sheet, picture: Callable[[Plot], str] = plot_svg) -> str:
    """Return all that stands above the parts: the story, the table and the plots."""
    story = "".join(f"<p>{prose_html(paragraph)}</p>" for paragraph in sheet.story)
    plots = "".join(f"<p>{picture(plot)}</p>" for plot in sheet.plots)
    return story + table_html(sheet.columns) + plots


def _cell_style(side: str) -> str:
    return f"border: 1px solid gray; padding: 0.2em 0.6em; text-align: {side}"


def _cells(cells: Iterable[str]) -> str:
    return "".join(f'<td style="{_cell_style("right")}">{escape(cell)}</td>' for cell in cells)


def _line(points: Iterable[tuple[float, float]], attributes: str = "") -> str:
    path = " ".join(f"{x},{y}" for x, y in points)
    return f'<polyline points="{path}" fill="none" stroke="currentColor" {attributes}/>'


def _label(x: float, y: float, words: str, anchor: str = "middle") -> str:
    return f'<text x="{x:g}" y="{y:g}" text-anchor="{anchor}">{escape(typeset(words))}</text>'
