"""Write the document tree as HTML for our theme."""

import re
from html import escape
from typing import Any

from docutils import nodes
from sphinx.locale import admonitionlabels

from bookpress.content.live import interactive
from bookpress.content.questions import is_prediction
from bookpress.internals import table_row_counts
from bookpress.project import INTERACTIVE_FOLDER, page_name
from bookpress.site.finding import FindingTranslator
from bookpress.site.questions import QuestionTranslator
from bookpress.site.stills import FITTING_BUTTON, Still, saved_name
from claimcheck.formula.for_browsers import mathml

_FITS_A_PHONE = 18  # symbols
_FITS_A_SCREEN = 20  # rows of a table
_LONGEST_ROW_HEADING = 30  # characters; longer ones, kept in view, would cover a phone's screen
_FOLDED_PARTS = {"cell_input": "Show the code", "cell_output": "Show the output"}
_PUNCTUATION = re.compile(r"[.,;:?)]+")


class BookTranslator(FindingTranslator, QuestionTranslator):
    """Sphinx's translator, with a visit_ and a depart_ method for each node that we write anew."""

    _written_ahead = ""

    def _open(self, node: nodes.Element, tag: str, **attributes: Any) -> None:
        self.body.append(self.starttag(node, tag, "", **attributes))

    def add_secnumber(self, node: nodes.Element) -> None:
        """The theme shows the chapter's number above its title."""

    def add_fignumber(self, node: nodes.Element) -> None:
        """Numbers are in the tree already."""

    def add_permalink_ref(self, node: nodes.Element, title: str) -> None:
        """The list of sections links to each heading."""

    def visit_mark(self, node: nodes.Element) -> None:
        self._open(node, "span")

    def depart_mark(self, node: nodes.Element) -> None:
        self.body.append("</span>")

    def visit_math(self, node: nodes.Element, math_env: str = "") -> None:
        markup = mathml(node.astext(), display=False)
        # Browsers do not break a formula across lines, so a long one must scroll on a phone.
        is_long = len(re.sub(r"<[^>]*>|&\w+;", "", markup)) > _FITS_A_PHONE
        # They do break between a formula and its full stop, so the two share a box.
        following = node.next_node(descend=False, siblings=True)
        is_text = isinstance(following, nodes.Text) and following.parent is node.parent
        stop = _PUNCTUATION.match(following.astext()) if following and is_text else None
        self._written_ahead = stop[0] if stop else ""
        self.body.append('<span class="unbroken">')
        self._open(node, "span", CLASS="math scrolls" if is_long else "math")
        self.body.append(f"{markup}</span>{self._written_ahead}</span>")
        raise nodes.SkipNode

    def visit_Text(self, node: nodes.Text) -> None:
        ahead, self._written_ahead = self._written_ahead, ""
        super().visit_Text(nodes.Text(node.removeprefix(ahead)) if ahead else node)

    def visit_math_block(self, node: nodes.Element, math_env: str = "") -> None:
        self._open(node, "div", CLASS="equation")
        self.body.append(f'<div class="scrolls">{mathml(node.astext(), display=True)}</div>')
        if "tag" in node:
            self.body.append(f'<span class="tag">{node["tag"]}</span>')
        self.body.append("</div>\n")
        raise nodes.SkipNode

    def visit_image(self, node: nodes.Element) -> None:
        still: Still = node["still"]
        size = {side: node[side] for side in ("width", "height") if str(node.get(side)).isdigit()}
        shared = {"alt": node.get("alt", ""), "loading": "lazy", **size}
        if still.widths and len(size) == 2:
            # Its own ratio differs by rounding, and would move the page by a pixel as it loads.
            shared["style"] = f"aspect-ratio: {size['width']} / {size['height']}"
        light = {"src": self._image_address(still.name), **shared}
        if not isinstance(node.parent, nodes.figure):
            self._open(node, "img", **light)
            raise nodes.SkipNode
        # Links lead to the box, since either of its images may be hidden.
        box = nodes.Element(ids=node["ids"])
        image = nodes.Element(classes=node["classes"])
        self._open(box, "div", CLASS="still", **({"style": still.widths} if still.widths else {}))
        self.body.append('<div class="scrolls">')
        self._open(image, "img", CLASS="for-light" if still.dark_name else "", **light)
        if still.dark_name:
            self._open(
                image, "img", CLASS="for-dark", src=self._image_address(still.dark_name), **shared
            )
        self.body.append(f"</div>{FITTING_BUTTON}</div>")
        raise nodes.SkipNode

    def _image_address(self, name: str) -> str:
        return f"{self.builder.imgpath}/{name}"

    def visit_caption(self, node: nodes.Element) -> None:
        self.body.append("<figcaption><p>")

    def depart_caption(self, node: nodes.Element) -> None:
        for image in node.parent.findall(nodes.image):
            source = self._image_address(image["still"].name)
            page = page_name(self.builder.current_docname)
            name = f"{saved_name(node.parent, page)}.{source.rpartition('.')[2]}"
            link = f'<a class="save" href="{escape(source)}" download="{escape(name)}">'
            self.body.append(f" {link}Save figure</a>")
        self.body.append("</p>")

    def visit_interactive(self, node: interactive) -> None:
        # The scripts run here, before what follows is laid out, so nothing moves afterwards.
        data = node["json"].replace("<", r"\u003c")
        self.body.append(
            f'<div class="live" data-figure="{escape(node["script"])}" hidden>'
            f'<p class="instruction">{escape(node.astext())}</p>'
            f'<script type="application/json">{data}</script></div>'
            f'<script src="{INTERACTIVE_FOLDER}/{escape(node["script"])}.js"></script>'
        )
        raise nodes.SkipNode

    def visit_table(self, node: nodes.Element) -> None:
        self.body.append('<div class="table">')
        if isinstance(title := node[0], nodes.title):
            # Outside the scrolling box, so that a wide table's caption still wraps.
            self.body.append(f'<p class="caption" id="{node["ids"][0]}-caption">')
            for child in title.children:
                child.walkabout(self)
            self.body.append("</p>")
        self.body.append(f'<div class="{" ".join(_scrolling_classes(node))}">')
        if "row-headings" in node["classes"]:
            next(node.findall(nodes.colspec))["stub"] = True
        table_row_counts(self).append(0)
        named = {"aria-labelledby": f"{node['ids'][0]}-caption"} if title.tagname == "title" else {}  # type: ignore[attr-defined]
        self._open(node, "table", **named)

    def depart_table(self, node: nodes.Element) -> None:
        table_row_counts(self).pop()
        self.body.append("</table></div></div>\n")

    def visit_title(self, node: nodes.Element) -> None:
        if isinstance(node.parent, nodes.table):
            raise nodes.SkipNode
        if node.parent.tagname in ("fold", "solution") or _is_dropdown(node.parent):
            self.body.append("<summary>")
            self.context.append("</summary>")
        else:
            super().visit_title(node)
        if level := node.parent.get("level"):
            self.context[-1] = f' <span class="level">{level}</span>{self.context[-1]}'

    def visit_fold(self, node: nodes.Element) -> None:
        state = {"open": "open"} if node.get("starts_open") else {}
        self._open(node, "details", CLASS="fold", **state)

    def depart_fold(self, node: nodes.Element) -> None:
        self.body.append("</details>\n")

    def visit_inherited(self, node: nodes.Element) -> None:
        self._open(node, "details", CLASS="inherited")
        self.body.append("<summary>Show that notation</summary>")

    depart_inherited = depart_fold

    def visit_admonition(self, node: nodes.Element, name: str = "") -> None:
        if not _is_dropdown(node):
            super().visit_admonition(node, name)
            return
        node["starts_open"] = "toggle-shown" in node["classes"]
        self.visit_fold(node)
        if name:
            self.body.append(f"<summary>{admonitionlabels[name]}</summary>")

    def depart_admonition(self, node: nodes.Element | None = None) -> None:
        if node is not None and _is_dropdown(node):
            self.depart_fold(node)
        else:
            super().depart_admonition(node)
        if node is not None and is_prediction(node):
            self.veil_what_follows(node)

    def visit_footnote_reference(self, node: nodes.Element) -> None:
        self.body.append("<sup>")
        self._open(node, "a", href=f"#{node['refid']}", role="doc-noteref")

    def depart_footnote_reference(self, node: nodes.Element) -> None:
        self.body.append("</a></sup>")

    def visit_footnote(self, node: nodes.Element) -> None:
        self._open(node, "div", CLASS="footnote", role="note")
        number = escape(node[0].astext())
        back = f' href="#{node["backrefs"][0]}" role="doc-backlink"' if node["backrefs"] else ""
        self.body.append(f"<a{back}>{number}</a><div>")

    def depart_footnote(self, node: nodes.Element) -> None:
        self.body.append("</div></div>\n")

    def visit_notebook_code(self, node: nodes.Element) -> None:
        raise nodes.SkipNode

    def visit_container(self, node: nodes.Element) -> None:
        if "folded" in node["classes"] and (part := node["classes"][0]) in _FOLDED_PARTS:
            self.body.append(f'<details class="{part}"><summary>{_FOLDED_PARTS[part]}</summary>')
            self.context.append("</details>\n")
        else:
            self._open(node, "div")
            self.context.append("</div>\n")

    def depart_container(self, node: nodes.Element) -> None:
        self.body.append(self.context.pop())

    def visit_citation(self, node: nodes.Element) -> None:
        self._open(node, "div", CLASS="citation")

    def depart_citation(self, node: nodes.Element) -> None:
        self.body.append("</div>\n")

    def visit_label(self, node: nodes.Element) -> None:
        raise nodes.SkipNode  # works are cited by author and year


def _is_dropdown(node: nodes.Element) -> bool:
    return isinstance(node, nodes.Admonition) and bool({"dropdown", "toggle"} & {*node["classes"]})


def _scrolling_classes(table: nodes.Element) -> list[str]:
    """The classes that keep a table's headings in view as its box scrolls."""
    rows = list(table.findall(nodes.row))
    classes = ["scrolls"]
    if all(len(row[0].astext()) <= _LONGEST_ROW_HEADING for row in rows[1:]):
        classes.append("pins-first-column")
    if len(rows) > _FITS_A_SCREEN:
        classes.append("long")
    return classes
