"""Run Typst, with nothing taken from the machine: no system fonts, no packages, no clock."""

from datetime import UTC, datetime
from functools import cache
from typing import Any

import typst

from bookpress.errors import UsageError
from bookpress.pdf.markup import string

PAPERS = {"a4": "a4", "letter": "us-letter"}  # our names, and Typst's
# PDF/UA needs no date, but a fixed one keeps two builds identical if a template asks for it.
_TIMESTAMP = datetime(2000, 1, 1, tzinfo=UTC)


def compile_pdf(source: str, files: dict[str, bytes]) -> bytes:
    """A tagged PDF/UA-1 file. `files` holds what the source imports or shows, by name.

    Raises:
        typst.TypstError: If the source is wrong, or the result would not meet the standard.
    """
    inputs: Any = {"main.typ": source.encode(), **files}
    pdf = typst.compile(inputs, font_paths=_fonts(), pdf_standards="ua-1", timestamp=_TIMESTAMP)
    assert isinstance(pdf, bytes)
    return pdf


def lay_out(source: str, files: dict[str, bytes]) -> None:
    """Do all but write the PDF. Typst remembers the work, and repeats only what later differs."""
    inputs: Any = {"main.typ": source.encode(), **files}
    typst.query(inputs, "<nothing>", font_paths=_fonts())


def png_of(svg: str, *, width: int) -> bytes:
    """Return a drawing as a picture that is this many pixels wide."""
    page = b'#set page(width: auto, height: auto, margin: 0pt)\n#image("plot.svg", width: 1in)'
    inputs: Any = {"main.typ": page, "plot.svg": svg.encode()}
    png = typst.compile(inputs, font_paths=_fonts(), format="png", ppi=width)
    assert isinstance(png, bytes)
    return png


def printable_title(title: str | None) -> str:
    """The title on one line. One that the bundled fonts lack is refused before any work is done."""
    line = " ".join((title or "").split())
    if not (line.isascii() and line.isprintable()):
        try:
            compile_pdf(f'#set document(title: "Trial")\n#{string(line)}', {})
        except (UnicodeError, typst.TypstError) as error:
            raise UsageError(f"--title cannot be printed: {str(error).splitlines()[0]}") from None
    return line


@cache
def _fonts() -> typst.Fonts:
    return typst.Fonts(include_system_fonts=False)
