"""Lift a lesson out of its resolved page, as slides that hold all that they show."""

from dataclasses import dataclass
from typing import Any

from docutils import nodes
from sphinx.util import logging

from bookpress.content import exhibits
from bookpress.content.exhibits import Exhibit, SlideError
from bookpress.content.lessons import lesson_nodes, slide, stage
from bookpress.content.questions import question
from bookpress.content.wording import words_of

_LONGEST_HEADLINE = 72  # characters
#: How many words of its own a slide has room for, by what else it shows.
_MOST_OWN_WORDS = {
    "words": 60, "vote": 45, "formula": 40, "figure": 30, "table": 25, "derivation": 20,
    "exercise": 20, "points": 20, "reveal": 20, "live": 0,
}  # fmt: skip
#: And how many in all, where the rest is prose too.
_MOST_WORDS = {"vote": 100, "reveal": 130, "exercise": 90, "points": 70}
logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Slide:
    """One idea. Its nodes have no anchors and no links, and belong to no page."""

    stage: int  # counting from one
    kind: str  # its exhibit's, or "words"
    headline: nodes.Element
    words: nodes.Element
    exhibit: nodes.Element
    source: str
    notes: nodes.Element


def take_lesson(tree: nodes.document) -> list[Slide]:
    """Remove a page's stages and slides, and report any slide that cannot be made."""
    lesson = lesson_nodes(tree)
    maker, slides, stages = _Maker(tree), [], 0
    for node in lesson:
        if isinstance(node, stage):
            stages += 1
            continue
        try:
            slides.append(maker.make(node, stages))
        except SlideError as error:
            logger.warning(str(error), location=node)
    for node in maker.open_votes.values():
        logger.warning("this vote is never settled: add a slide with :reveal:", location=node)
    for node in lesson:
        node.parent.remove(node)
    return slides


class _Maker:
    """Makes one lesson's slides, in order."""

    def __init__(self, tree: nodes.document) -> None:
        self.open_votes: dict[question, slide] = {}
        self._tree = tree
        self._revealed: set[question] = set()
        self._live: set[nodes.Element] = set()

    def make(self, node: Any, stage_number: int) -> Slide:
        """The slide that a node asks for."""
        headline, words, notes = (part.deepcopy() for part in node.children)
        exhibit = self._exhibit(node)
        _check_room(headline, words, exhibit)
        if "gradually" in node:
            exhibits.one_at_a_time(_beats(words))
        if not words.children:
            words += exhibit.setting
        notes += nodes.container("", *exhibit.notes, classes=["from-the-page"])
        body = nodes.container("", *exhibit.body)
        for part in (headline, words, body, notes):
            _detach(part)
        return Slide(stage_number, exhibit.kind, headline, words, body, exhibit.source, notes)

    def _exhibit(self, node: slide) -> Exhibit:
        only = node.get("only", "")
        if label := node.get("vote") or node.get("reveal"):
            asked = exhibits.question_in(exhibits.labelled(self._tree, label), only)
            self._keep_order(node, asked)
            return exhibits.ballot(asked, is_revealed="reveal" in node)
        if "show" not in node:
            if {"only", "columns", "still"} & node.attributes.keys() or not node[1].children:
                raise SlideError("this slide shows nothing: give it :show:, or words of its own")
            return Exhibit("words", [])
        original = exhibits.labelled(self._tree, node["show"])
        exhibit = exhibits.shown(original, only, node.get("columns", ""), is_still="still" in node)
        if exhibit.kind == "live":
            if original in self._live:  # the two would share the names of their controls
                raise SlideError("a figure can be live only once in a lesson: add :still:")
            self._live.add(original)
        return exhibit

    def _keep_order(self, node: slide, asked: question) -> None:
        if asked in self._revealed:
            raise SlideError("this question's answer is revealed above: move this slide, or cut it")
        if "vote" in node:
            self.open_votes[asked] = node
        elif self.open_votes.pop(asked, None) is None:
            raise SlideError("the class has not voted on this: put a slide with :vote: above it")
        else:
            self._revealed.add(asked)


def _check_room(headline: nodes.Element, words: nodes.Element, exhibit: Exhibit) -> None:
    if (length := len(words_of(headline))) > _LONGEST_HEADLINE:
        raise SlideError(f"the headline has {length} characters: cut it to {_LONGEST_HEADLINE}")
    own, room = _count([words]), _MOST_OWN_WORDS[exhibit.kind]
    if own > room:
        raise SlideError(
            f"the slide has {own} words of its own, and room for {room}: move some to its notes"
        )
    total = (own or _count(exhibit.setting)) + _count(exhibit.body)
    if total > (room := _MOST_WORDS.get(exhibit.kind, total)):
        remedies = {"vote": "write a shorter lead-in on it", "points": "pick fewer with :only:"}
        remedy = remedies.get(exhibit.kind, "show something shorter")
        raise SlideError(f"the slide has {total} words, and room for {room}: {remedy}")


def _count(parts: list[Any]) -> int:
    """A formula counts as one word."""
    formulas = [f for part in parts for f in part.findall(_is_formula)]
    words = sum(len(words_of(part).split()) for part in parts)
    return words - sum(len(words_of(formula).split()) - 1 for formula in formulas)


def _is_formula(node: nodes.Node) -> bool:
    return isinstance(node, nodes.math | nodes.math_block)


def _beats(words: nodes.Element) -> list[nodes.Node]:
    """Each paragraph or the like, and each item of a list."""
    lists = (nodes.bullet_list, nodes.enumerated_list)
    return [beat for b in words.children for beat in (b.children if isinstance(b, lists) else [b])]


def _detach(part: nodes.Element) -> None:
    """A click on a slide turns it, so links become words. One thing may be on several slides."""
    for node in list(part.findall(nodes.Element)):
        node["ids"] = []
        if isinstance(node, nodes.reference):
            node.parent.replace(node, nodes.inline("", "", *node.children))
        elif isinstance(node, nodes.footnote_reference):
            node.parent.remove(node)
