"""Read a PDF as a ruler would: where its text and pictures stand, and how large they are."""

from collections import defaultdict
from dataclasses import dataclass
from math import hypot

from pypdf import mult


@dataclass
class Run:
    """Some glyphs, in points from the page's left edge and foot."""

    left: float
    right: float
    baseline: float
    size: float
    font: str
    colour: tuple


def text_of(pdf):
    return " ".join(pages_of(pdf))


def pages_of(pdf):
    return [" ".join(page.extract_text().split()) for page in pdf.pages]


def runs_of(page):
    runs, pen = [], {"colour": ()}

    def note(operator, operands, page_matrix, text_matrix):
        if operator == b"Tf":
            pen["font"], pen["size"] = page["/Resources"]["/Font"][operands[0]], float(operands[1])
        elif operator in (b"scn", b"sc", b"rg", b"g"):
            pen["colour"] = tuple(map(float, operands))
        elif operator in (b"TJ", b"Tj"):
            a, b, _, _, x, y = mult(text_matrix, page_matrix)
            size, font = pen["size"] * hypot(a, b), pen["font"]
            width = size * advance(font, operands[0] if operator == b"TJ" else operands) / 1000
            runs.append(Run(x, x + width, y, size, font["/BaseFont"], pen["colour"]))

    page.extract_text(visitor_operand_before=note)
    return runs


def advance(font, items):
    """Typst writes two bytes to a glyph, and gives widths as triples: first, last, width."""
    glyphs = font["/DescendantFonts"][0].get_object()
    table = list(glyphs["/W"])
    triples = zip(table[::3], table[1::3], table[2::3], strict=True)
    widths = {glyph: width for first, last, width in triples for glyph in range(first, last + 1)}
    widths = defaultdict(lambda: glyphs["/DW"], widths)  # the table omits those of that width
    total = 0
    for item in items:
        if isinstance(item, int | float):
            total -= item
        else:
            codes = item.original_bytes
            total += sum(widths[int.from_bytes(codes[n : n + 2])] for n in range(0, len(codes), 2))
    return total


def picture_sizes(pdf):
    """The width and height of each picture that has alternative text."""
    objects = (pdf.get_object(number) for number in range(1, pdf.trailer["/Size"]))
    for entry in objects:
        if isinstance(entry, dict) and entry.get("/S") == "/Figure" and "/Alt" in entry:
            left, bottom, right, top = next(a["/BBox"] for a in entry["/A"] if "/BBox" in a)
            yield right - left, top - bottom
