"""{reading}`2.1-2.4 --exercises 2.1 2.5 --title Week 3`: a checked link to a reading list.

It takes the words of `handout`. A label may stand for a number, and `first..last` for a range.
{reading}`words <>` leads to the empty form. Other outputs show a link's words alone.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import Any
from urllib.parse import urlencode

from docutils import nodes
from sphinx import addnodes
from sphinx.environment import BuildEnvironment
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util import logging
from sphinx.util.docutils import ReferenceRole

from bookpress.checks.build import checks_of
from bookpress.content.page import book_of
from bookpress.content.worksheets import pages_of_worksheets
from bookpress.project import page_name

_NUMBERED_RANGE = re.compile(r"((?:[\w-]+\.)?\d+)-((?:[\w-]+\.)?\d+)")  # 9-10, 2.1-2.4, lab.1-lab.3
logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Item:
    """Something to set: a page, a section, an exercise, or a range of them."""

    word: str  # in the address
    shown: str
    noun: str = ""  # before what is shown, if that is a number
    context: str = ""  # after it
    place: tuple[int, ...] = ()  # for the order of a range's ends
    is_range: bool = False


class ReadingRole(ReferenceRole):
    """{reading}`what is set`, or {reading}`words to show <what is set>`."""

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        link = addnodes.pending_xref(
            "", nodes.inline("", self.title), refdomain="", reftype="reading",
            reftarget=self.target, refexplicit=self.has_explicit_title,
        )  # fmt: skip
        self.set_source_info(link)
        return [link], []


class ResolveReadings(SphinxPostTransform):
    """Turns each {reading} into words, with the list's fragment in the attribute `reading_list`."""

    default_priority = 8  # before Sphinx's resolver

    def run(self, **kwargs: Any) -> None:
        for node in list(self.document.findall(addnodes.pending_xref)):
            if node["reftype"] != "reading":
                continue
            try:
                fragment, words = _resolve(node["reftarget"], self.env)
            except LookupError as error:
                logger.warning("%s", error, location=node)
                fragment, words = "", ""
            shown = node.astext() if node["refexplicit"] else words
            node.replace_self(nodes.inline("", shown, reading_list=fragment))


def _resolve(text: str, env: BuildEnvironment) -> tuple[str, str]:
    """The fragment of the list's address, and what it sets in words."""
    text, _, title = " ".join(text.split()).partition("--title ")
    reading, has_exercises, tasks = text.replace(",", " ").lower().partition("--exercises")
    sections, exercises = dict(_items("Section", env)), dict(_items("Exercise", env))
    read = [_find(word, sections, "section") for word in reading.split()]
    words = [] if tasks.split() == ["none"] else tasks.split()
    do = [_find(word, exercises, "exercise") for word in words]
    if text and not (read or do):
        raise LookupError("{reading} sets nothing: name a page, a section or an exercise")
    fields = {
        "read": ",".join(item.word for item in read),
        "do": has_exercises and (",".join(item.word for item in do) or "none"),
        "title": title,
    }
    fragment = urlencode({name: value for name, value in fields.items() if value}, safe=",")
    return fragment, "; ".join(_phrases([*read, *do]))


def _items(noun: str, env: BuildEnvironment) -> Iterator[tuple[str, _Item]]:
    """Each name of each section, or of each exercise, and of each page taken whole."""
    book, records = book_of(env), checks_of(env).freshness.records
    for place, docname in enumerate(book.docnames):
        if docname not in records or docname in pages_of_worksheets(env):
            continue
        name, chapter = page_name(docname).lower(), book.number_of(docname)
        title = f"“{env.titles[docname].astext()}”"
        labels = records[docname].labels
        numbers = {
            label: shown.split()[-1]
            for label, (_, shown) in labels.items()
            if shown.startswith(noun)
        }
        for label, number in numbers.items():
            word, context = (number, "") if chapter else (f"{name}.{number}", f" of {title}")
            item = _Item(word, number, noun, context, (place, *map(int, number.split("."))))
            yield from ((label, item), (word, item))
        word = str(chapter or name)
        whole = _Item(word, word, "Chapter", place=(place,)) if chapter else _Item(word, title)
        if noun == "Exercise":
            whole = _Item(word, f"the exercises of {f'Chapter {chapter}' if chapter else title}")
        if noun == "Section" or numbers:
            yield from ((name, whole), (word, whole))


def _find(word: str, items: Mapping[str, _Item], kind: str) -> _Item:
    if word in items:
        return items[word]
    numbered = _NUMBERED_RANGE.fullmatch(word)
    ends = numbered.groups() if numbered else word.split("..", 1)
    if missing := [end for end in ends if end not in items]:
        page = "page" if kind == "section" else "page with exercises"
        raise LookupError(f'{{reading}} finds no {kind} and no {page} called "{missing[0]}"')
    first, last = (items[end] for end in ends)
    is_alike = first.noun and (first.noun, first.context) == (last.noun, last.context)
    if not is_alike or first.place > last.place:
        raise LookupError(f'"{word}" is no range: write two numbers of one kind, the earlier first')
    shown = f"{first.shown} to {last.shown}"
    return _Item(f"{first.word}-{last.word}", shown, first.noun, first.context, is_range=True)


def _phrases(items: list[_Item]) -> Iterator[str]:
    """Neighbours of a kind share their noun: "Sections 2.1 to 2.4 and 2.6"."""
    for (noun, context), group in groupby(items, lambda item: (item.noun, item.context)):
        *others, last = group
        listed = ", ".join(item.shown for item in others) + " and " * bool(others) + last.shown
        plural = "s" if others or last.is_range else ""
        yield f"{noun}{plural}\N{NO-BREAK SPACE}{listed}{context}" if noun else listed
