"""Write the nodes of a page as Typst. What it cannot express is logged as a fault."""

import re
from collections.abc import Callable
from pathlib import Path
from textwrap import shorten

from docutils import nodes
from sphinx.util import logging

from bookpress.content.links import destination
from bookpress.content.page import CheckedPage, section_depth
from bookpress.content.questions import as_printed, question
from bookpress.content.wording import words_of
from bookpress.files import digest
from bookpress.pdf.markup import string
from bookpress.pdf.maths import equation
from bookpress.printing import words
from bookpress.printing.fragments import Markup
from bookpress.printing.heights import lines_of
from bookpress.printing.hidden import is_hidden
from bookpress.printing.images import as_svg
from bookpress.printing.listings import code_lines
from bookpress.printing.tables import longest_pieces, longest_rows

# Nodes that only wrap their children, by the function that prints them.
_WRAPPERS = {
    "emphasis": "emph", "strong": "strong", "subscript": "sub", "superscript": "super",
    "block_quote": "quotation", "attribution": "attribution", "rubric": "rubric", "term": "term",
    "definition": "meaning", "legend": "block",
}  # fmt: skip
_TRANSPARENT = {
    "document", "mark", "compound", "definition_list", "definition_list_item", "glossary",
}  # fmt: skip
_INSTEAD = "write it as paragraphs, a list, a table, a figure or an {admonition}"
logger = logging.getLogger(__name__)


def _block_after(node: nodes.Element) -> nodes.Node | None:
    """What follows a node in its parent. Of a cell, that is the first thing that it shows."""
    following = node.next_node(descend=False, siblings=True)
    while type(following) is nodes.container:
        shown = [part for part in following.children if not is_hidden(part)]
        following = shown[0] if shown else None
    return following


class Writer:
    """Writes each kind of node with the method that is named after it: `_table` for a table."""

    def __init__(self, page: CheckedPage) -> None:
        self.page, self.docname = page, page.docname
        self.markup = Markup()
        self._block: nodes.Element | None = None
        self.footnotes = {name: n for n in page.tree.findall(nodes.footnote) for name in n["ids"]}
        self.works: dict[str, str] = {}  # the entries of a bibliography, by anchor

    def markup_of(self, block: nodes.Element) -> Markup:
        """A block's source, with its anchors, links and pictures, less any exercise inside it."""
        self.markup, self._block = Markup(), block
        self.markup.source = self.write(block)
        return self.markup

    def write(self, node: nodes.Node) -> str:
        """One node."""
        if not isinstance(node, nodes.Element):
            return words.text(re.sub(r"[ \n]+", " ", node.astext()))
        name = type(node).__name__
        if is_hidden(node):
            return ""
        if name in _WRAPPERS and isinstance(node, nodes.Inline):
            # Before its words, an anchor might be left at the foot of the previous page.
            return f"#{_WRAPPERS[name]}[{self.children(node)}{self.anchors(node)}];"
        if name in _WRAPPERS:
            return f"{self.anchors(node)}#{_WRAPPERS[name]}[{self.children(node)}];"
        if name in _TRANSPARENT:
            return self.children(node)
        method: Callable[[nodes.Element], str] | None = getattr(self, f"_{name}", None)
        if method is None and isinstance(node, nodes.Admonition):
            method = self._admonition
        if method is None:
            return self.refuse(node, f"this {name.replace('_', ' ')}: {_INSTEAD}")
        return method(node)

    def children(self, node: nodes.Element, skip: int = 0) -> str:
        """What a node holds."""
        return "".join(map(self.write, node.children[skip:]))

    def refuse(self, node: nodes.Element, what: str) -> str:
        """Log a fault, and write nothing."""
        logger.warning("the PDF cannot show %s", what, location=node)
        return ""

    def anchors(self, node: nodes.Element, *more: str) -> str:
        """A place that links can lead to, for each of the node's names."""
        ids = [name for name in [*node["ids"], *more] if not name.startswith("checked-")]
        names = [f"{self.docname}#{name}" for name in ids]
        self.markup.anchors.update(names)
        return "".join(f"#anchor({string(name)});" for name in names)

    def lines(self, node: nodes.Element) -> str:
        """The argument by which the template decides whether to keep a block on one page."""
        return f"lines: {lines_of(node, self.page.book.root):.1f}"

    def _section(self, node: nodes.Element) -> str:
        return self.children(node)

    def _title(self, node: nodes.Element) -> str:
        section, title = node.parent, self.children(node)
        if section is self.page.sections[0].node:
            arguments = f"{self.page.number or 'none'}, {string(words_of(node))}"
            return f"#chapter({arguments})[{title}]{self.anchors(section, '')}\n\n"
        return f"#heading(depth: {section_depth(section)})[{title}]{self.anchors(section)}\n\n"

    def _paragraph(self, node: nodes.Element) -> str:
        text = self.anchors(node) + self.children(node)
        following = _block_after(node)
        is_lead_in = isinstance(following, nodes.math_block | nodes.table)
        # Or a box might hold only its title and a sentence, at the foot of a page.
        is_lead_in |= type(following).__name__ == "derivation" and node.parent.index(node) == 1
        is_lead_in |= "premises" in node["classes"]
        return f"#lead-in({self.lines(node)})[{text}\n\n]\n" if is_lead_in else f"{text}\n\n"

    def _inline(self, node: nodes.Element) -> str:
        text = self.children(node)
        return f"#number[{text}];" if "number" in node["classes"] else self.anchors(node) + text

    def _target(self, node: nodes.Element) -> str:
        return self.anchors(node) + self.children(node)

    def _transition(self, node: nodes.Element) -> str:
        return "#line(length: 100%)\n"

    def _literal(self, node: nodes.Element) -> str:
        if "download" in node["classes"]:
            return words.text(node.astext())
        return words.code(node.astext())

    def _literal_block(self, node: nodes.Element) -> str:
        if "output" in node["classes"]:
            return f"#output({code_lines(node.astext(), is_python=False)})\n"
        code = code_lines(node.astext(), is_python="python" in node.get("language", ""))
        if "cell_input" not in node.parent["classes"]:
            return f"#listing({code}, {self.lines(node)})\n"
        result = _block_after(node.parent)
        prints = isinstance(result, nodes.literal_block | nodes.math_block)
        return f"#cell({code}, {self.lines(node)}, sticky: {str(prints).lower()})\n"

    def _raw(self, node: nodes.Element) -> str:
        html = re.sub(r"<!--.*?-->", "", node.astext(), flags=re.DOTALL).strip()
        if node.get("format") == "latex" or not html:
            return ""
        if "cell_output" in node.parent["classes"]:
            advice = "end the cell with a DataFrame, a figure, a formula or print(…)"
            return self.refuse(node, f"a cell's HTML: {advice}")
        if html == "<br />":
            return "#linebreak();"
        return self.refuse(node, "raw HTML: write it in Markdown")

    def _footnote_reference(self, node: nodes.Element) -> str:
        if (note := self.footnotes.get(node.get("refid", ""))) is None:
            return ""  # MyST has reported it
        name = f"{self.docname}#note-{note['ids'][0]}"
        return f"#note({string(name)})[{self.children(note).strip()}];"

    def _container(self, node: nodes.Element) -> str:
        if "step" in node["classes"]:
            reason, formula = node.children
            assert isinstance(reason, nodes.Element) and isinstance(formula, nodes.Element)
            return f"#step([{self.children(reason)}])[{self._math(formula)}]\n"
        return self.anchors(node) + self.children(node)

    def _entries(self, node: nodes.Element) -> str:
        return words.text(
            "The website lists each of these statements, with its expression and value."
        )

    def _math(self, node: nodes.Element) -> str:
        try:
            return equation(node.astext())
        except ValueError as error:
            return self.refuse(node, f"${shorten(node.astext(), width=80)}$ ({error})")

    def _math_block(self, node: nodes.Element) -> str:
        tag = string(node["tag"]) if "tag" in node else "none"
        return f"{self.anchors(node)}#displayed({tag})[{self._math(node)}]\n"

    def _reference(self, node: nodes.Element) -> str:
        text = self.children(node)
        if (place := destination(node, self.docname)) is None:
            is_web = re.match("https?:|mailto:", node["refuri"])
            return f"#link({string(node['refuri'])})[{text}];" if is_web else text
        page, anchor = place
        self.markup.links.add(name := f"{page}#{anchor}")
        number = self.page.book.number_of(page)
        if number and not anchor and node.astext().startswith("Chapter"):
            wording = "chapter"
        elif number and re.search(rf"\b{number}\.\d", node.astext()):
            wording = "number"
        else:
            wording = "words"
        return f"#xref({string(name)}, {string(wording)})[{text}];"

    def _download_reference(self, node: nodes.Element) -> str:
        name = Path(node["reftarget"]).name
        aside = "" if name in node.astext() else words.text(f" ({name} on the website)")
        return self.children(node) + aside

    def _citation(self, node: nodes.Element) -> str:
        name = f"{self.docname}#{node['ids'][0]}"
        entry = f"#work[{self.anchors(node)}{self.children(node)}]\n"
        self.works[name] = entry
        return entry

    def _bullet_list(self, node: nodes.Element) -> str:
        if "premises" in node["classes"]:
            has_matrix = str("matrix}" in node.astext()).lower()
            return f"#premises({self.lines(node)}, has-matrix: {has_matrix}, {self._items(node)})\n"
        return f"#list({self._items(node)})\n"

    def _enumerated_list(self, node: nodes.Element) -> str:
        style = {"loweralpha": "a", "upperalpha": "A", "lowerroman": "i"}.get(
            node.get("enumtype", ""), "1"
        )
        return f'#enum(start: {node.get("start", 1)}, numbering: "{style}.", {self._items(node)})\n'

    def _items(self, node: nodes.Element) -> str:
        return ", ".join(f"[{self.children(item)}]" for item in node.children)  # type: ignore[arg-type]

    def _admonition(self, node: nodes.Element) -> str:
        has_title = isinstance(node.next_node(), nodes.title)
        kind = type(node).__name__
        title = self.children(node[0]) if has_title else words.text(kind.capitalize())  # type: ignore[arg-type]
        if level := node.get("level"):
            title += f"#level({string(level)});"
        style = node["classes"][0] if node["classes"] else kind
        body = self.children(node, skip=has_title)
        return f"#panel({string(style)}, {self.lines(node)})[{self.anchors(node)}{title}][{body}]\n"

    def _question(self, node: question) -> str:
        printed = "".join(map(self.write, as_printed(node)))
        return printed and f"#whole({self.lines(node)})[{printed}]\n"

    def _hint(self, node: nodes.Element) -> str:
        return self._admonition(node) if isinstance(node, nodes.hint) else ""

    def _aside(self, node: nodes.Element) -> str:
        has_title = isinstance(node.next_node(), nodes.title)
        title = f"#rubric[{self.children(node[0])}]" if has_title else ""  # type: ignore[arg-type]
        return f"#aside[{self.anchors(node)}{title}{self.children(node, skip=has_title)}]\n"

    def _exercise(self, node: nodes.Element) -> str:
        """Never as part of something else, which would print it unasked."""
        return self._admonition(node) if node is self._block else ""

    _solution = _exercise

    def _figure(self, node: nodes.Element) -> str:
        captions = [child for child in node.children if isinstance(child, nodes.caption)]
        body = "".join(self.write(child) for child in node.children if child not in captions)
        caption = "".join(map(self.children, captions))
        return f"#illustration[{self.anchors(node)}{body}][{caption}]\n"

    def _image(self, node: nodes.Element) -> str:
        path = Path(self.page.book.root, node["uri"])
        if not path.is_file():
            return self.refuse(
                node, f"{node['uri']}, which is not a file of the book: save it there"
            )
        if (content := as_svg(path)) is None:
            return self.refuse(node, f"{node['uri']}: use an SVG, PNG or JPEG file")
        self.markup.images[name := f"{digest(content)}.svg"] = content
        return f"#picture({string(name)}, {string(node.get('alt', ''))})"

    def _table(self, node: nodes.Element) -> str:
        rows = [list(row.findall(nodes.entry)) for row in node.findall(nodes.row)]
        if any("morecols" in cell or "morerows" in cell for row in rows for cell in row):
            return self.refuse(node, "cells that span rows or columns: repeat their text in each")
        has_header = any(node.findall(nodes.thead))
        columns = "".join(self._column(list(c), has_header) for c in zip(*rows, strict=True))
        entries = "".join(
            "(" + "".join(f"[{self.children(entry).strip()}], " for entry in row) + "), "
            for row in rows
        )
        caption = f"[{self.children(node[0])}]" if isinstance(node[0], nodes.title) else "none"
        arguments = f"{caption}, ({columns}), {str(has_header).lower()}, ({entries})"
        return f"{self.anchors(node)}#tabulated({arguments}, {self.lines(node)})\n"

    def _column(self, entries: list[nodes.entry], has_header: bool) -> str:
        """A column's alignment, and what decides how narrow it can be and how wide it need be."""
        side = "right" if "text-right" in entries[0]["classes"] else "left"
        pieces = [
            f"strong[{self.write(piece)}], " for piece in longest_pieces(entries[:has_header])
        ]
        pieces += [f"[{self.write(piece)}], " for piece in longest_pieces(entries[has_header:])]
        rows = "".join(f"{row}, " for row in longest_rows(entries))
        return f"(side: {side}, pieces: ({''.join(pieces)}), longest: ({rows})), "
