"""What a slide takes from its page: a copy of one thing, cut down to what a class can take in."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from string import ascii_uppercase
from typing import Any, TypeVar

from docutils import nodes

from bookpress.checks.nodes import derivation
from bookpress.content.exercises import exercise
from bookpress.content.live import interactive
from bookpress.content.questions import hint, option, options_of, question
from bookpress.content.wording import words_of

#: The class of whatever waits for a press of the key.
LATER = "later"
_REMEMBER, _PREMISES = "remember", "premises"
_MOST_STEPS, _MOST_ROWS = 6, 14
_RANGE = re.compile(r"(\d+)(?:-(\d+))?")
_NOT_REAL = re.compile("simulat|invented|reconstruct", re.IGNORECASE)
_DECIMAL = re.compile(r"[−-]?\d+(\.\d+)?")
_CONTINUES = r"\qquad {}"  # opens a step that leaves out its left side
Part = TypeVar("Part")


class SlideError(Exception):
    """What is wrong with a slide, and what to write instead."""


@dataclass
class Exhibit:
    """Its `kind` is figure, live, table, derivation, formula, exercise, points, vote or reveal."""

    kind: str
    body: list[nodes.Node]
    #: Its number in the book, and whose data it shows.
    source: str = ""
    #: What the page says of it, for the speaker.
    notes: list[nodes.Node] = field(default_factory=list)
    #: What leads up to a vote, unless the slide has words of its own.
    setting: list[nodes.Node] = field(default_factory=list)


def labelled(tree: nodes.document, label: str) -> nodes.Element:
    """The thing on a page that has this label, or the box of points to remember."""
    candidates = (n for n in tree.findall(nodes.Element) if not isinstance(n, nodes.target))
    if label == _REMEMBER:
        boxes = (node for node in candidates if _REMEMBER in node["classes"])
    else:
        name = nodes.fully_normalize_name(label)
        boxes = (node for node in candidates if name in node["names"] or name == node.get("label"))
    if (found := next(boxes, None)) is None:
        raise SlideError(
            f"nothing on this page is labelled {label}: give the label of a figure, table, "
            "derivation, formula or exercise, or the :name: of a prediction"
        )
    return found


def shown(node: Any, only: str, columns: str, *, is_still: bool) -> Exhibit:
    """What :show: makes of a node."""
    if is_still and not any(node.findall(interactive)):
        raise SlideError(":still: is for a live figure: remove it")
    if isinstance(node, nodes.table):
        return _table(node, only, columns)
    if columns:
        raise SlideError(":columns: is for a table: remove it")
    if isinstance(node, derivation):
        return _derivation(node, only)
    if _REMEMBER in node["classes"]:
        points = _picked(next(node.findall(nodes.bullet_list), nodes.Element()).children, only)
        return Exhibit("points", [nodes.bullet_list("", *one_at_a_time(_copies(points)))])
    if only:
        raise SlideError(":only: picks steps, rows, points or a question: remove it")
    if isinstance(node, nodes.figure):
        return _figure(node, is_still=is_still)
    if isinstance(node, nodes.math_block):
        return Exhibit("formula", _copies([node]))
    if isinstance(node, exercise):
        return Exhibit("exercise", _copies(_wording(node.children)), _number(node))
    raise SlideError(
        ":show: takes a figure, table, derivation, formula or exercise, or the word remember; "
        "for a prediction, write :vote:"
    )


def question_in(box: nodes.Element, only: str) -> question:
    """The question that a :vote: or a :reveal: means."""
    questions = [child for child in box.children if isinstance(child, question)]
    if not questions:
        raise SlideError("a vote needs a prediction or an exercise with a {choice} or an {answer}")
    first, *others = _picked(questions, only)
    if others:
        raise SlideError(f"this has {len(questions)} questions: pick one, as in :only: 1")
    if first["kind"] == "compare":
        raise SlideError("a {compare} has no options to vote on: pick another question")
    return first


def ballot(asked: question, *, is_revealed: bool) -> Exhibit:
    """A question with lettered options. Until it is revealed, nothing in it tells the answer."""
    options = nodes.enumerated_list(classes=["options"], enumtype="upperalpha")
    choices = _candidates(asked)
    for letter, choice, label in zip(ascii_uppercase, choices, _labels(choices), strict=False):
        words = nodes.paragraph("", "", *label, classes=["option"])
        if unit := asked["unit"]:
            words += nodes.Text(f" {unit}")
        item = nodes.list_item("", nodes.paragraph("", letter, classes=["letter"]), words)
        if is_revealed:
            response = _copies(choice[1].children)
            if choice["is_right"]:
                item["classes"].append("right")
                response.insert(0, nodes.paragraph("", "Right.", classes=["ruling"]))
            item += nodes.container("", *response, classes=["why"])
        options += item
    box = asked.parent
    body: list[nodes.Node] = [nodes.paragraph("", "", *_copies(asked[0].children)), options]
    body[0]["classes"].append("prompt")  # type: ignore[index]
    if is_revealed:
        return Exhibit("reveal", body, _number(box))
    return Exhibit("vote", body, _number(box), setting=_copies(_wording(box[: box.index(asked)])))


def one_at_a_time(parts: list[Any]) -> list[Any]:
    """The same parts, with all but the first held back."""
    for part in parts[1:]:
        part["classes"].append(LATER)
    return parts


def _candidates(asked: question) -> list[option]:
    choices = options_of(asked)
    if asked["kind"] == "choice":
        return choices
    # Authors put the right number first, and add others that differ from it only by rounding.
    right = [choice for choice in choices if choice["is_right"]]
    slips = [choice for choice in choices if not choice["is_right"]]
    if not slips:
        raise SlideError("this {answer} has no wrong options to vote for: add a slip to it")
    return sorted([*right[:1], *slips], key=lambda choice: choice.get("value", 0))


def _labels(choices: list[option]) -> list[list[nodes.Node]]:
    """Plain numbers all get the same places, or the right one might stand out by having more."""
    texts = [choice[0].astext().strip() for choice in choices]
    if not (all("value" in choice for choice in choices) and all(map(_DECIMAL.fullmatch, texts))):
        return [_copies(choice[0].children) for choice in choices]
    places = max(len(text.partition(".")[2]) for text in texts)
    return [[nodes.Text(f"{c['value']:z.{places}f}".replace("-", "−"))] for c in choices]


def _figure(figure: nodes.figure, *, is_still: bool) -> Exhibit:
    scripts = [] if is_still else list(figure.findall(interactive))
    copy = nodes.figure("", *_copies([*scripts, *figure.findall(nodes.image)]))
    exhibit = _captioned("live" if scripts else "figure", copy, figure)
    exhibit.notes[:0] = _copies([script[0] for script in scripts])
    return exhibit


def _table(table: nodes.table, only: str, columns: str) -> Exhibit:
    copy = table.deepcopy()
    copy[:] = [part for part in copy.children if not isinstance(part, nodes.title)]
    body = next(copy.findall(nodes.tbody))
    body[:] = _picked(body.children, only)
    for row in copy.findall(nodes.row):
        row[:] = _picked(row.children, columns)
    if len(body) > _MOST_ROWS:
        raise SlideError(f"{len(body)} rows are too many: pick some, as in :only: 1-{_MOST_ROWS}")
    return _captioned("table", copy, table)


def _captioned(kind: str, copy: nodes.Element, original: nodes.Element) -> Exhibit:
    """A caption is too long to project, so the class sees its number and whose the data are."""
    captions = [part for part in original.children if isinstance(part, nodes.caption | nodes.title)]
    number = " ".join(_number(original).split())
    caption = " ".join(map(words_of, captions)).removeprefix(number)
    text, opening, credit = caption.strip().partition("Data:")
    warnings = [said for said in re.split(r"(?<=\.) (?=[A-Z])", text) if _NOT_REAL.search(said)]
    source = " · ".join(filter(None, [number, " ".join([*warnings, opening + credit])]))
    notes: list[nodes.Node] = [nodes.paragraph("", "", *_copies(c.children)) for c in captions]
    return Exhibit(kind, [copy], source, notes)


def _derivation(node: Any, only: str) -> Exhibit:
    picks = [pick.strip() for pick in only.split(",")]
    numbers = ",".join(pick for pick in picks if pick != _PREMISES)
    every_step = [part for part in node.children if "step" in part["classes"]]
    picked = _picked(every_step, numbers) if numbers or not only else []
    steps = _copies(picked)
    if len(steps) > _MOST_STEPS:
        raise SlideError(f"{len(steps)} steps are too many: pick some, as in :only: premises, 1-3")
    if steps and (formula := steps[0][1].astext()).startswith(_CONTINUES):
        left = _left_side(every_step[: every_step.index(picked[0])])
        steps[0][1][:] = [nodes.Text(f"{left} {formula.removeprefix(_CONTINUES)}")]
        steps[0]["classes"] = ["step"]  # it may no longer be short
    premises = [part for part in node.children if _PREMISES in part["classes"]]
    opening = [nodes.container("", *_copies(premises))] if not only or _PREMISES in picks else []
    body = one_at_a_time([*(opening if premises else []), *steps])
    return Exhibit("derivation", body, _number(node))


def _left_side(earlier_steps: list[Any]) -> str:
    """What the last chain of equal things began with, as TeX."""
    equations = (step[1].get("step", "") for step in reversed(earlier_steps))
    pieces = next(tex for tex in equations if not tex.startswith("=")).split(" = ")
    # A condition, as in E[Y | X = x], has an equals sign of its own inside brackets.
    openings = accumulate(pieces, lambda before, piece: f"{before} = {piece}")
    return str(next(t for t in openings if sum(map(t.count, "([{")) == sum(map(t.count, ")]}"))))


def _picked(parts: Sequence[Part], only: str) -> list[Part]:
    """The parts that "1-3, 5" names, or all of them if it is empty."""
    picked: list[Part] = []
    for pick in only.split(",") if only else ():
        match = _RANGE.fullmatch(pick.strip())
        first, last = (int(match[1]), int(match[2] or match[1])) if match else (0, 0)
        if not 1 <= first <= last <= len(parts):
            raise SlideError(f"cannot pick {pick.strip()}: write numbers from 1 to {len(parts)}")
        picked += parts[first - 1 : last]
    return picked or list(parts)


def _wording(parts: Sequence[nodes.Node]) -> list[nodes.Node]:
    return [part for part in parts if not isinstance(part, nodes.title | question | hint)]


def _number(node: nodes.Element) -> str:
    headings = (part for part in node.children if isinstance(part, nodes.caption | nodes.title))
    inlines = (inline for heading in headings for inline in heading.findall(nodes.inline))
    return next((inline.astext() for inline in inlines if "number" in inline["classes"]), "")


def _copies(parts: Sequence[Any]) -> list[Any]:
    return [part.deepcopy() for part in parts]
