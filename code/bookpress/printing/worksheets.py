"""Print each worksheet, and each key, as a PDF of one page."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from docutils import nodes

from bookpress.content.page import CheckedPage
from bookpress.content.worksheets import pdf_of, worksheets_in
from bookpress.errors import BookError
from bookpress.files import digest
from bookpress.pdf.markup import string
from bookpress.printing.documents import Options, typeset
from bookpress.printing.fragments import Markup
from bookpress.printing.writer import Writer
from bookpress.project import Project
from claimcheck.faults import Place

_TEMPLATE = Path(__file__).with_name("worksheet.typ")
_TOO_LONG = "runs over one page"  # what the template says as it refuses a sheet


@dataclass(frozen=True)
class Sheet:
    """A worksheet or a key, ready to print."""

    address: str  # of its PDF, on the site
    place: Place  # where it begins
    title: str
    opening: str  # Typst source that sets up the page
    body: Markup

    @property
    def fingerprint(self) -> str:
        """A hash of all that it shows. Its source names each picture by a hash of the picture."""
        return digest(self.opening, self.body.source)


def sheets_of(page: CheckedPage) -> Iterator[Sheet]:
    """Each worksheet on a page, followed by its key."""
    chapters = {chapter.name: chapter for chapter in page.book.chapters}
    for worksheet in worksheets_in(page.tree):
        chapter, name = chapters[worksheet.chapter], worksheet.section[0].astext()
        home = f"Chapter {chapter.number}, {page.titles[chapter.docname]}"
        for part in worksheet.sheet, worksheet.key:
            is_key = part is worksheet.key
            title = f"Key: {name}" if is_key else name
            opening = (
                '#import "worksheet.typ": *\n'
                f"#show: sheet.with({string(home)}, is-key: {str(is_key).lower()})\n"
            )
            address = pdf_of(chapter.name, is_key=is_key)
            place = Place(f"{page.docname}.md", part.line or 0)
            blocks = part.children[1:] if is_key else part.children
            yield Sheet(address, place, title, opening, _written(page, blocks))


def sheet_pdf(project: Project, sheet: Sheet) -> bytes:
    """The PDF.

    Raises:
        BookError: If it would run over one page.
    """
    files = {_TEMPLATE.name: _TEMPLATE.read_bytes()}
    try:
        return typeset(
            project, [sheet.body], Options(),
            title=sheet.title, culprit=sheet.place.file, opening=sheet.opening, files=files,
        )  # fmt: skip
    except BookError as error:
        if not any(_TOO_LONG in fault.message for fault in error.faults):
            raise
        message = f"“{sheet.title}” {_TOO_LONG}: shorten it, or make a figure smaller"
        raise BookError([sheet.place.fault(message)]) from None


def _written(page: CheckedPage, blocks: list[nodes.Node]) -> Markup:
    """A cell that is tagged `beside` shares the page's width with the block above it."""
    writer, parts = _SheetWriter(page), [""]
    for block in blocks:
        source = writer.write(block)
        if isinstance(block, nodes.Element) and "tag_beside" in block["classes"]:
            is_figure = str(any(block.findall(nodes.figure))).lower()
            parts[-1] = f"#side-by-side({is_figure})[{parts[-1]}][{source}]\n"
        elif source:
            parts.append(source)
    writer.markup.source = "".join(parts)
    return writer.markup


class _SheetWriter(Writer):
    def _container(self, node: nodes.Element) -> str:
        if "lines" in node.attributes:
            return f"#ruled({node['lines']})\n"
        return super()._container(node)
