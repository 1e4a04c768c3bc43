"""The page on which an instructor sets sections and exercises, and a student ticks them off.

It lists all that can be set, and theme/scripts/list-*.js take the choice from the address.
"""

from collections.abc import Mapping

from docutils import nodes
from sphinx.builders.html import StandaloneHTMLBuilder

from bookpress.content.exercises import exercise
from bookpress.content.numbering import heading_words
from bookpress.content.questions import question
from bookpress.content.worksheets import worksheets_in
from bookpress.project import page_name
from bookpress.site.passage import Passage, Settable

PAGE = "reading-list"


def settable(node: nodes.Element) -> Settable | None:
    """What a list shows of a node, if it is an exercise, a numbered section or a whole page."""
    if isinstance(node, exercise):
        keys = tuple(part["key"] for part in node.findall(question))
        return Settable(node["number"], heading_words(node), node["level"], keys)
    if isinstance(node, nodes.section) and "number" in node.attributes:
        return Settable(node["number"], heading_words(node))
    if isinstance(page := node.parent, nodes.document) and node is page.next_node(nodes.section):
        has_parts = any("number" in section.attributes for section in page.findall(nodes.section))
        # Worksheets have their own PDFs, and their page shows the keys.
        return None if has_parts or any(worksheets_in(page)) else Settable("", "The whole text")
    return None


def write_page(builder: StandaloneHTMLBuilder, pages: Mapping[str, list[Passage]]) -> None:
    """Write the page, given every other page's passages."""
    context = {
        "title": "Reading list",
        "page_name": page_name,
        "headings": {name: [p for p in passages if p.heads] for name, passages in pages.items()},
    }
    builder.handle_page(PAGE, context, "reading-list.html")
