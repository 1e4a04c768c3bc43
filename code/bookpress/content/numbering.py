"""Number sections, figures, tables, equations, derivations and exercises, and refer to them.

The numbers go into the tree as text, so the site, the PDFs and the notebooks cannot disagree.
Whatever has a number in its heading also has it, bare, in its attribute `number`: "2.3".
Sphinx's own `numfig` would reload every page on each build, and again for each reference.
"""

from collections import Counter
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.transforms import SphinxTransform
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util import logging
from sphinx.util.docutils import SphinxRole
from sphinx.util.nodes import make_refnode

from bookpress.checks.build import checks_of
from bookpress.checks.nodes import derivation
from bookpress.content.exercises import exercise, solution
from bookpress.content.page import book_of, section_depth
from bookpress.content.wording import words_of
from bookpress.project import page_name

_NAMES: dict[type, str] = {
    nodes.figure: "Figure",
    nodes.table: "Table",
    derivation: "Derivation",
    exercise: "Exercise",
}
logger = logging.getLogger(__name__)


class ChapterRole(SphinxRole):
    """{chapter}`heights` is a link that reads "Chapter 2"."""

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        """Make the link."""
        chapter = next((c for c in book_of(self.env).chapters if c.name == self.text), None)
        if chapter is None:
            logger.warning("no chapter is called %s", self.text, location=self.get_location())
            return [nodes.Text(self.text)], []
        link = addnodes.pending_xref(
            "", nodes.inline("", f"Chapter\N{NO-BREAK SPACE}{chapter.number}", classes=["chapter"]),
            refdoc=self.env.docname, refdomain="std", reftype="doc",
            reftarget=f"/{chapter.docname}", refexplicit=True, refwarn=True, is_generated=True,
        )  # fmt: skip
        self.set_source_info(link)
        return [link], []


class NumberPage(SphinxTransform):
    """Writes each number into its heading, and into the page's record for other pages."""

    default_priority = 720  # after the checks, which would ask where these numbers came from

    def apply(self, **kwargs: Any) -> None:
        """Number the page."""
        labels = checks_of(self.env).freshness.records[self.env.docname].labels
        chapter = book_of(self.env).number_of(self.env.docname)
        prefix = f"{chapter}." if chapter else ""
        counts: Counter[type] = Counter()
        for node in list(self.document.findall(nodes.Element)):
            kind = type(node)
            if kind is nodes.math_block and node.get("label"):
                counts[kind] += 1
                node["tag"] = f"({prefix}{counts[kind]})"
                labels[node["label"].lower()] = node["ids"][-1], node["tag"]
            elif kind in _NAMES and (heading := _heading(node)) is not None:
                counts[kind] += 1
                node["number"] = f"{prefix}{counts[kind]}"
                label = f"{_NAMES[kind]}\N{NO-BREAK SPACE}{node['number']}"
                _open_with(heading, label)
                labels.update(_labels_of(node, label, self.document))
            elif kind is solution and node["exercise"] in labels:
                node[0] = nodes.title("", f"Solution to {labels[node['exercise']][1]}")
            elif kind is solution:
                logger.warning("no exercise above is labelled %s", node["exercise"], location=node)


class NumberSections(SphinxTransform):
    """Numbers a chapter's top-level sections, which a syllabus can then set."""

    default_priority = 890  # after Sphinx has noted each heading's words, for links to show

    def apply(self, **kwargs: Any) -> None:
        """Number the sections, and label each by its address too, as `heights#exercises`."""
        docname = self.env.docname
        chapter = book_of(self.env).number_of(docname)
        if chapter is None:
            return
        labels = checks_of(self.env).freshness.records[docname].labels
        sections = [s for s in self.document.findall(nodes.section) if section_depth(s) == 2]
        for place, section in enumerate(sections, start=1):
            section["number"] = number = f"{chapter}.{place}"
            _open_with(next(section.findall(nodes.title)), number)
            anchor, label = section["ids"][0], f"Section\N{NO-BREAK SPACE}{number}"
            labels[f"{page_name(docname).lower()}#{anchor}"] = anchor, label
            labels.update(_labels_of(section, label, self.document))


class ResolveNumbers(SphinxPostTransform):
    """Turns {numref} and {eq} into links that show a number."""

    default_priority = 8  # before Sphinx's resolver, which reports whatever is left

    def run(self, **kwargs: Any) -> None:
        """Resolve them all."""
        records = checks_of(self.env).freshness.records
        for node in list(self.document.findall(addnodes.pending_xref)):
            if node["reftype"] not in ("numref", "eq"):
                continue
            name = node["reftarget"].lower()
            home = next((page for page, record in records.items() if name in record.labels), None)
            if home is None:
                logger.warning("nothing numbered is labelled %s", name, location=node)
                node.replace_self(nodes.Text(name))
                continue
            anchor, label = records[home].labels[name]
            if node.get("refexplicit"):
                number = label.split()[-1]
                label = node.astext().replace("%s", number).replace("{number}", number)
            text = nodes.inline("", label)
            node.replace_self(make_refnode(self.app.builder, self.env.docname, home, anchor, text))


def heading_words(node: nodes.Element) -> str:
    """The heading of a section, an exercise or the like, as plain words without its number."""
    heading = _heading(node) or nodes.title()
    number = words_of(heading[0]) if "number" in node.attributes else ""
    return words_of(heading).removeprefix(number).strip()


def _open_with(heading: nodes.Element, number: str) -> None:
    heading[:0] = [nodes.inline("", number, classes=["number"]), nodes.Text(" ")]


def _labels_of(
    node: nodes.Element, shown: str, document: nodes.document
) -> dict[str, tuple[str, str]]:
    """The labels that the author gave a node. Docutils also names a section after its heading."""
    names = [name for name in node["names"] if document.nametypes.get(name)]
    return {name: (anchor, shown) for name in names if (anchor := document.nameids.get(name))}


def _heading(node: nodes.Element) -> nodes.Element | None:
    return next((c for c in node.children if isinstance(c, nodes.caption | nodes.title)), None)
