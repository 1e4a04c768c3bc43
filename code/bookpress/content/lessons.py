"""A chapter's lesson as its author writes it: a {stage}, then its {slide}s, and so on.

The lesson is read and checked as part of its page. `slides.take_lesson` then lifts it out.
"""

from collections.abc import Iterator
from typing import Any, ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.transforms import SphinxTransform
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective

from bookpress.checks.build import checks_of
from bookpress.checks.records import PageRecord, Stage
from bookpress.project import page_name
from bookpress.trees import ancestors

MEETING_MINUTES = 50
_NOTES = "Notes:"
_CHOICES = ("show", "vote", "reveal")
#: Anything else would take a number, or be an answer, on a page that does not show it.
_OWN_MATTER = (
    nodes.paragraph, nodes.bullet_list, nodes.enumerated_list, nodes.block_quote,
    nodes.math_block, nodes.table, nodes.literal_block, nodes.attribution, nodes.list_item,
    nodes.tgroup, nodes.colspec, nodes.thead, nodes.tbody, nodes.row, nodes.entry,
)  # fmt: skip
logger = logging.getLogger(__name__)


class stage(nodes.General, nodes.Element):
    """A description, with the attributes `minutes` and `worksheet`."""


class slide(nodes.General, nodes.Element):
    """A headline, a container of its own words, and one of notes. Its options are attributes."""


def deck_of(docname: str) -> str:
    """The name of the page that shows a page's slides."""
    return f"slides/{page_name(docname)}"


def stage_anchor(number: int) -> str:
    """The anchor of a stage's first slide. Stages count from one."""
    return f"stage-{number}"


def is_in_lesson(node: nodes.Element) -> bool:
    """Whether a node will be taken out of its page."""
    return any(isinstance(holder, stage | slide) for holder in ancestors(node))


def lesson_nodes(tree: nodes.document) -> list[stage | slide]:
    """A page's stages and slides, in order."""
    return [node for node in tree.findall(nodes.Element) if isinstance(node, stage | slide)]


class _LessonDirective(SphinxDirective):
    required_arguments = 1
    final_argument_whitespace = True

    def _fill(self, node: nodes.Element) -> nodes.Element:
        self.set_source_info(node)
        node += nodes.paragraph("", "", *self.state.inline_text(self.arguments[0], self.lineno)[0])
        return node


class StageDirective(_LessonDirective):
    """{stage}, whose argument is its line in the timed plan."""

    option_spec: ClassVar = {
        "minutes": directives.positive_int,
        "worksheet": directives.unchanged_required,
    }

    def run(self) -> list[nodes.Node]:
        if "minutes" not in self.options:
            raise self.error("a stage needs its length: write, say, :minutes: 10")
        worksheet = self.options.get("worksheet", "")
        return [self._fill(stage(minutes=self.options["minutes"], worksheet=worksheet))]


class SlideDirective(_LessonDirective):
    """{slide}, whose argument is its headline. Its notes run from "Notes:" to its end."""

    has_content = True
    option_spec: ClassVar = {
        **dict.fromkeys([*_CHOICES, "only", "columns"], directives.unchanged_required),
        **dict.fromkeys(["still", "gradually"], directives.flag),
    }

    def run(self) -> list[nodes.Node]:
        if len(self.options.keys() & _CHOICES) > 1:
            raise self.error("a slide has one idea: keep one of :show:, :vote: and :reveal:")
        body = nodes.Element()
        self.state.nested_parse(self.content, self.content_offset, body)
        blocks: list[Any] = [block for block in body if not isinstance(block, nodes.comment)]
        first_note = next((n for n, block in enumerate(blocks) if _opens_notes(block)), len(blocks))
        words, notes = blocks[:first_note], blocks[first_note:]
        if notes:
            notes[0][0] = nodes.Text(notes[0][0].astext().removeprefix(_NOTES).lstrip())
        if not any(note.astext().strip() for note in notes):
            raise self.error(f'a slide needs notes: end it with a paragraph that opens "{_NOTES}"')
        if not all(_may_stand_on_a_slide(part) for block in blocks for part in block.findall()):
            raise self.error(
                "a slide's own text may be paragraphs, lists, quotations, code, and formulas or "
                "tables without a label: put anything else in the chapter, and :show: it"
            )
        node = self._fill(slide(**self.options))
        node += [nodes.container("", *words), nodes.container("", *notes)]
        return [node]


def _opens_notes(block: nodes.Element) -> bool:
    is_prose = isinstance(block, nodes.paragraph) and isinstance(block.next_node(), nodes.Text)
    return is_prose and block[0].astext().startswith(_NOTES)


def _may_stand_on_a_slide(node: nodes.Node) -> bool:
    if not isinstance(node, nodes.Element):
        return True
    if isinstance(node, nodes.image | nodes.footnote_reference | nodes.target | nodes.raw):
        return node.astext().strip() == "<br />"  # a line that ends in a backslash
    is_labelled = node["names"] or node.get("label")
    return isinstance(node, (nodes.Inline, nodes.system_message, *_OWN_MATTER)) and not is_labelled


class NoteLesson(SphinxTransform):
    """Records the timed plan for other pages, and keeps the lesson's marks out of the ledger."""

    default_priority = 770  # once the page has its numbers, and quotation marks are curled

    def apply(self, **kwargs: Any) -> None:
        if not (lesson := lesson_nodes(self.document)):
            return
        record = checks_of(self.env).freshness.records[self.env.docname]
        for node, message in _faults_of_order(lesson):
            logger.warning(message, location=node)
        record.signposts.stages = [
            Stage(node["minutes"], tuple(_runs(node[0], record)), node["worksheet"])
            for node in lesson
            if isinstance(node, stage)
        ]
        # The ledger leads to each statement's place on the page, and these will have none.
        parts = (part for node in lesson for part in node.findall(nodes.Element))
        names = {entry.name for part in parts if "entries" in part for entry in part["entries"]}
        record.statements = [entry for entry in record.statements if entry.name not in names]


def _faults_of_order(lesson: list[stage | slide]) -> Iterator[tuple[nodes.Element, str]]:
    if not isinstance(lesson[0], stage):
        yield lesson[0], "a slide needs a {stage} above it"
    for node, following in zip(lesson, [*lesson[1:], None], strict=True):
        if not isinstance(node.parent, nodes.section):
            yield node, "a stage or a slide cannot stand inside anything: move it to the foot"
        if isinstance(node, stage) and not isinstance(following, slide):
            yield node, "a stage needs a {slide} below it"
    minutes = sum(node["minutes"] for node in lesson if isinstance(node, stage))
    if minutes != MEETING_MINUTES:
        yield lesson[0], f"the stages take {minutes} minutes: make them add up to {MEETING_MINUTES}"


def _runs(node: nodes.Node, record: PageRecord) -> Iterator[tuple[str, bool]]:
    """A description as plain words and TeX, which another page can show."""
    if isinstance(node, nodes.Text | nodes.math):
        yield node.astext(), isinstance(node, nodes.math)
    elif isinstance(node, addnodes.pending_xref) and not node.get("is_generated"):
        if label := record.labels.get(node["reftarget"].lower()):
            yield label[1], False
        else:
            message = "a stage may refer only to a {chapter}, or by {numref} to its own page"
            logger.warning(message, location=node)
    else:
        for child in node.children:
            yield from _runs(child, record)


def connect(app: Sphinx) -> None:
    """Add the directives."""
    app.add_directive("stage", StageDirective)
    app.add_directive("slide", SlideDirective)
    app.add_transform(NoteLesson)
