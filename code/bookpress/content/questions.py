"""Questions that the site marks: a number to type, a choice to make, or words to compare.

They stand in exercises and in prediction boxes. Print and notebooks show no answer or response.
"""

from collections.abc import Iterator
from itertools import combinations
from typing import Any, ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.transforms import SphinxTransform
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective, SphinxRole

from bookpress.checks.nodes import mark
from bookpress.content.exercises import exercise, solution
from bookpress.content.tolerances import band_around
from bookpress.files import digest
from bookpress.trees import ancestors
from claimcheck.numbers import Written, read_number

_RIGHT = "[x]"
_SPACE_TO_WRITE_IN = "…" * 4
_FORM = "list the options with -, put [x] before the right one, and give each response its own -"
logger = logging.getLogger(__name__)


class question(nodes.General, nodes.Element):
    """A prompt, then options or a list of points. Its `kind` is answer, choice or compare.

    `key` names it in the reader's saved work, and `task` names its exercise or prediction.
    """


class option(nodes.General, nodes.Element):
    """A paragraph and then a `response`. It `is_right` or not, and a number has a `band`."""


class response(nodes.General, nodes.Element):
    """What the reader is told on giving an option."""


class hint(nodes.General, nodes.Element):
    """An exercise's hint, which only the site shows."""


class misconception(nodes.Invisible, nodes.Inline, nodes.Element):
    """Its attribute `name` says which misconception lies behind a wrong option."""


class MisconceptionRole(SphinxRole):
    """{misconception}`name`, which shows nothing."""

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        return [misconception(name=self.text)], []


class QuestionDirective(SphinxDirective):
    """{answer}, {choice} and {compare}. The argument is the prompt, and the content a list."""

    optional_arguments = 1
    final_argument_whitespace = True
    has_content = True
    option_spec: ClassVar = {"unit": directives.unchanged_required}

    def run(self) -> list[nodes.Node]:
        node = question(kind=self.name, unit=self.options.get("unit", ""))
        self.set_source_info(node)
        prompt = self.arguments[0] if self.arguments else "Your answer"
        node += nodes.paragraph("", "", *self.state.inline_text(prompt, self.lineno)[0])
        body = nodes.Element()
        self.state.nested_parse(self.content, self.content_offset, body)
        if len(body) != 1 or not isinstance(items := body[0], nodes.bullet_list):
            raise self.error("list the points with -" if self.name == "compare" else _FORM)
        node += [items] if self.name == "compare" else list(map(self._option, items.children))
        return [node]

    def _option(self, item: Any) -> option:
        words, *rest = item.children or [None]
        is_responses = len(rest) <= 1 and all(isinstance(r, nodes.bullet_list) for r in rest)
        if not (isinstance(words, nodes.paragraph) and words.children and is_responses):
            raise self.error(_FORM)
        opening = words[0]
        is_right = isinstance(opening, nodes.Text) and opening.startswith(_RIGHT)
        if is_right:
            words[0] = nodes.Text(opening.astext().removeprefix(_RIGHT).lstrip())
        said = [part for items in rest for point in items.children for part in point.children]
        made = option("", words, response("", *said), is_right=is_right)
        made.source, made.line = words.source, words.line
        return made


class PrepareQuestions(SphinxTransform):
    """Names each question, works out what it accepts, and reports one that cannot be marked."""

    default_priority = 710  # after the checks, which give each mark its value

    def apply(self, **kwargs: Any) -> None:
        for box in list(self.document.findall(nodes.hint)):
            if isinstance(box.parent, exercise):
                box.replace_self(hint("", *box.children))
        for note in list(self.document.findall(misconception)):
            for holder in (above for above in ancestors(note) if isinstance(above, option)):
                holder["misconception"] = note["name"]
            note.parent.remove(note)
        for node in self.document.findall(question):
            for place, message in (*_name(node), *_settle(node)):
                logger.warning(message, location=place)


def is_prediction(node: nodes.Node) -> bool:
    """Whether this is a "Predict first" box that takes an answer."""
    is_box = isinstance(node, nodes.admonition) and "predict" in node["classes"]
    return is_box and any(isinstance(child, question) for child in node.children)


def options_of(node: question) -> list[option]:
    """A question's options, in the author's order."""
    return [child for child in node.children if isinstance(child, option)]


def shown_number(choice: option) -> Written:
    """How the number of an {answer}'s option is written."""
    return read_number(next(choice[0].findall(mark))["marks"][0].shown)


def as_printed(node: question) -> list[nodes.Element]:
    """What paper shows of a question: a choice's prompt and options, or a space for a guess."""
    prompt: Any = node[0].deepcopy()
    if node["kind"] != "choice":
        prompt += nodes.Text(f" {_SPACE_TO_WRITE_IN} {node['unit']}".rstrip())
        return [prompt] if is_prediction(node.parent) else []
    items = (nodes.list_item("", choice[0].deepcopy()) for choice in options_of(node))
    options = nodes.enumerated_list("", *items, enumtype="upperalpha")
    before = node.previous_sibling()
    has_just_been_asked = before is not None and _plainly(before).endswith(_plainly(prompt))
    return [nodes.container("", *([] if has_just_been_asked else [prompt]), options)]


def _plainly(node: nodes.Node) -> str:
    return " ".join(node.astext().split())


def _name(node: question) -> Iterator[tuple[nodes.Element, str]]:
    box = node.parent
    if isinstance(box, exercise):
        node["task"] = box["label"]
    elif is_prediction(box) and not any(isinstance(a, solution) for a in ancestors(box)):
        node["task"] = f"prediction-{digest(box[1].astext())[:8]}"
        if not isinstance(box.parent, nodes.section) or box.parent[-1] is box:
            yield node, "a prediction needs its answer below it, in the same section"
        if node["kind"] == "compare":
            yield node, "a prediction takes an {answer} or a {choice}"
    else:
        node["task"] = ""
        yield node, "a question must stand directly in an exercise, or in a box of class predict"
    earlier = [child for child in box[: box.index(node)] if isinstance(child, question)]
    node["key"] = f"{node['task']}-{len(earlier) + 1}"


def _settle(node: question) -> Iterator[tuple[nodes.Element, str]]:
    if node["kind"] == "compare":
        return
    choices = options_of(node)
    right = [choice for choice in choices if choice["is_right"]]
    for choice in choices:
        needs_response = not choice["is_right"] or (
            is_prediction(node.parent) and choice is right[0]
        )
        if needs_response and not choice[1].children:
            yield choice, "this option needs a response: write it below, after an indented -"
    if not right or (node["kind"] == "choice" and (len(right) > 1 or len(choices) == 1)):
        yield node, f"{_FORM}; a choice has one right option, and at least one wrong"
    elif node["kind"] == "answer":
        yield from _settle_numbers(choices, right)


def _settle_numbers(choices: list[option], right: list[option]) -> Iterator[tuple[option, str]]:
    values = {}
    for choice in choices:
        marks = list(choice[0].findall(mark))
        is_alone = len(marks) == 1 and choice[0].astext().strip() == marks[0].astext()
        if not (
            is_alone and marks[0]["marks"][0].kind != "holds" and marks[0]["marks"][0].expression
        ):
            yield choice, "each option of an {answer} is one {val} alone: give its unit as :unit:"
            return
        if "number" not in marks[0]:
            return  # the mark's own fault is reported
        values[choice] = shown_number(choice), marks[0]["number"]
    accepted = band_around([values[choice] for choice in right])
    for choice in choices:
        choice["band"] = accepted if choice["is_right"] else band_around([values[choice]])
        choice["value"] = values[choice][1]
    slips = [choice for choice in choices if not choice["is_right"]]
    for first, second in combinations([right[0], *slips], 2):
        if first["band"].overlaps(second["band"]):
            other = "the answer" if first["is_right"] else "another slip"
            shown = second[0].astext().strip()
            yield (
                second,
                f"the slip {shown} cannot be told from {other}: show more places, or drop it",
            )
