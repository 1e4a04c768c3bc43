"""Worksheets, and their keys.

A worksheet is a section. What follows its {worksheet} is the students' sheet, and what follows
its {worksheet-key} is the key. The sheet becomes a container and the key a fold, which the site
shows like any other.
"""

import posixpath
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, cast

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.domains.std import StandardDomain
from sphinx.environment import BuildEnvironment
from sphinx.transforms import SphinxTransform
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective, SphinxRole

from bookpress.content.boxes import fold
from bookpress.content.page import book_of

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Worksheet:
    """A sheet and its key, with the name of the chapter that they serve."""

    chapter: str
    section: nodes.section
    sheet: nodes.Element
    key: nodes.Element  # a fold, so its first child is a title


class _sheet_start(nodes.Element):
    pass


class _key_start(nodes.Element):
    pass


class WorksheetDirective(SphinxDirective):
    """{worksheet}, whose argument is a chapter's name."""

    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        chapter = self.arguments[0]
        if chapter not in (known.name for known in book_of(self.env).chapters):
            raise self.error(f"no chapter is called {chapter}: name the one that the sheet is for")
        words = f"For {{chapter}}`{chapter}`. To print: {{worksheet}}`{chapter}`."
        offer = nodes.paragraph("", "", *self.state.inline_text(words, self.lineno)[0])
        start = _sheet_start(chapter=chapter)
        self.set_source_info(offer)
        self.set_source_info(start)
        return [offer, start]


class KeyDirective(SphinxDirective):
    """{worksheet-key}, which ends a sheet and begins its key."""

    def run(self) -> list[nodes.Node]:
        node = _key_start()
        self.set_source_info(node)
        return [node]


class LinesDirective(SphinxDirective):
    """{lines}, whose argument is how many lines to rule for an answer on the printed sheet."""

    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        try:
            return [nodes.container(lines=directives.positive_int(self.arguments[0]))]
        except ValueError:
            raise self.error("{lines} takes the number of lines to rule, such as 2") from None


class WorksheetRole(SphinxRole):
    """{worksheet}`heights` reads "worksheet, key", with a link to the PDF of each."""

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        """Make the links."""
        node = links(self.text, self.env.docname)
        self.set_source_info(node)
        return [node], []


class GatherWorksheets(SphinxTransform):
    """Cells stand only at the top level, so a sheet and its key are gathered afterwards."""

    default_priority = 650  # before the checks

    def apply(self, **kwargs: Any) -> None:
        """Gather each worksheet, and require that it have a key."""
        for section in list(self.document.findall(nodes.section)):
            markers = [n for n in section.children if isinstance(n, _sheet_start | _key_start)]
            if [type(marker) for marker in markers] == [_sheet_start, _key_start]:
                self._gather(section, *markers)
        for stray in list(self.document.findall(lambda n: type(n) in (_sheet_start, _key_start))):
            message = "give each worksheet a heading, then one {worksheet} and one {worksheet-key}"
            logger.warning(message, location=stray)
            stray.parent.remove(stray)

    def _gather(self, section: nodes.section, start: nodes.Element, end: nodes.Element) -> None:
        chapter, first, last = start["chapter"], section.index(start), section.index(end)
        sheet = nodes.container("", *section.children[first + 1 : last], sheet_for=chapter)
        sheet.source, sheet.line = start.source, start.line
        key = fold("", nodes.title("", "Key"), *section.children[last + 1 :], classes=["fold"])
        key["key_for"] = chapter
        key.source, key.line = end.source, end.line
        section[first:] = [sheet, key]
        if label_of(chapter) in self.document.nameids:
            logger.warning("%s has a worksheet already", chapter, location=sheet)
            return
        target = nodes.target(names=[label_of(chapter)])
        self.document.note_explicit_target(target)
        section["names"] += target["names"]
        section["ids"] += target["ids"]
        self.document.ids[target["ids"][0]] = section


class CheckLinks(SphinxPostTransform):
    """Faults a link to a worksheet that no page holds."""

    default_priority = 400  # after whatever makes such links

    def run(self, **kwargs: Any) -> None:
        """Check every link."""
        for node in self.document.findall(nodes.inline):
            if (chapter := node.get("to_worksheet")) and not has_worksheet(self.env, chapter):
                logger.warning("there is no worksheet for %s", chapter, location=node)


def label_of(chapter: str) -> str:
    """The label of the section that holds a chapter's worksheet."""
    return f"worksheet-{chapter}"


def pdf_of(chapter: str, *, is_key: bool = False) -> str:
    """Where the site keeps a chapter's worksheet, or its key."""
    return f"pdf/{label_of(chapter)}{'-key' if is_key else ''}.pdf"


def has_worksheet(env: BuildEnvironment, chapter: str) -> bool:
    """Whether any page holds a worksheet for the chapter. Ask once every page has been read."""
    return label_of(chapter) in _labels(env)


def pages_of_worksheets(env: BuildEnvironment) -> set[str]:
    """The docnames of the pages that hold any. Ask once every page has been read."""
    labels = _labels(env)
    wanted = (label_of(chapter.name) for chapter in book_of(env).chapters)
    return {labels[label][0] for label in wanted if label in labels}


def _labels(env: BuildEnvironment) -> dict[str, tuple[str, str, str]]:
    """Each label's docname, anchor and words."""
    return cast("StandardDomain", env.get_domain("std")).labels


def links(chapter: str, docname: str) -> nodes.inline:
    """The words "worksheet, key", linked from a page to those two PDFs."""
    folder = posixpath.dirname(docname) or "."
    sheet, key = (
        nodes.reference("", words, refuri=posixpath.relpath(pdf_of(chapter, is_key=is_key), folder))
        for words, is_key in (("worksheet", False), ("key", True))
    )
    return nodes.inline("", "", sheet, nodes.Text(", "), key, to_worksheet=chapter)


def is_worksheet_key(node: nodes.Element) -> bool:
    """Whether a node is the fold that holds a worksheet's answers."""
    return "key_for" in node.attributes


def worksheets_in(tree: nodes.document) -> Iterator[Worksheet]:
    """A page's worksheets, in order."""
    for node in tree.findall(nodes.container):
        if "sheet_for" in node.attributes:
            section, key = node.parent, node.parent[-1]
            assert isinstance(section, nodes.section) and isinstance(key, fold)
            yield Worksheet(node["sheet_for"], section, node, key)


def connect(app: Sphinx) -> None:
    """Add the directives."""
    app.add_directive("worksheet", WorksheetDirective)
    app.add_directive("worksheet-key", KeyDirective)
    app.add_directive("lines", LinesDirective)
    app.add_role("worksheet", WorksheetRole())
    app.add_transform(GatherWorksheets)
    app.add_post_transform(CheckLinks)
