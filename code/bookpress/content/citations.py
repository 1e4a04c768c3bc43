"""Cite by author and year, in round brackets, and list works in the same order."""

import re
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any
from unicodedata import normalize

import pybtex.plugin
from docutils import nodes
from pybtex.style import template as t
from pybtex.style.formatting import BaseStyle
from sphinxcontrib.bibtex.plugin import register_plugin
from sphinxcontrib.bibtex.style.referencing import BracketStyle
from sphinxcontrib.bibtex.style.referencing.author_year import AuthorYearReferenceStyle

from bookpress.internals import remember_bibliography_plugins

STYLE = "author_year_round"  # the name of both styles
_formatted: dict[tuple[str, ...], Any] = {}


def _round() -> BracketStyle:
    return BracketStyle(left="(", right=")", sep="; ")


@dataclass
class _RoundStyle(AuthorYearReferenceStyle):
    bracket_textual: BracketStyle = field(default_factory=_round)
    bracket_parenthetical: BracketStyle = field(default_factory=_round)
    bracket_year: BracketStyle = field(default_factory=_round)


def _author_and_year(entry: Any) -> tuple[list[str], str]:
    # Braces keep a name such as {Filali Baba} whole, and must not send it to the end.
    people = entry.persons.get("author", [])
    names = [normalize("NFD", str(person)).lstrip("{").lower() for person in people]
    return names, entry.fields.get("year", "")


def keep_pages_with_their_numbers(tree: nodes.document) -> None:
    """Let no line break between "p." and its number."""
    for citation in tree.findall(nodes.inline):
        if "bibtex-citation" in citation["classes"]:
            for text in list(citation.findall(nodes.Text)):
                joined = text.astext().replace("p. ", "p.\N{NO-BREAK SPACE}")
                text.parent.replace(text, nodes.Text(joined))


class _ListStyle(BaseStyle):  # type: ignore[misc]
    """Galton, Francis (1886). Title. Where it appeared. One pattern serves every kind of work."""

    default_name_style = "lastfirst"

    def __init__(self) -> None:
        super().__init__()
        self.sort = partial(sorted, key=_author_and_year)

    def __getattr__(self, name: str) -> Any:
        if not re.fullmatch(r"get_\w+_template", name):
            raise AttributeError(name)
        return self._template

    def format_entry(self, label: str, entry: Any, bib_data: Any = None) -> Any:
        """Remembered, since each build under `serve` asks for every work."""
        key = label, entry.key, repr(entry)
        if key not in _formatted:
            _formatted[key] = super().format_entry(label, entry, bib_data)
        return _formatted[key]

    def _template(self, entry: Any) -> Any:
        authors = t.names("author", sep=", ", sep2=" and ", last_sep=" and ")
        title = t.tag("em")[t.field("title")] if entry.type == "book" else t.field("title")
        volume = t.join["vol.\N{NO-BREAK SPACE}", t.field("volume")]
        where = [t.tag("em")[t.field("journal")], volume, t.field("pages")]
        where += [t.field(name) for name in ("address", "publisher", "howpublished")]
        doi = t.join["https://doi.org/", t.field("doi", raw=True)]
        links = [t.optional[t.href(link)[link]] for link in (doi, t.field("url", raw=True))]
        return t.join(sep=" ")[
            t.join[authors, " (", t.field("year"), ")."],
            t.sentence[title],
            t.sentence[[t.optional[part] for part in where]],
            t.sentence[t.optional_field("note")],
            *links,
        ]


@cache
def register() -> None:
    """Make both styles known, once in a process."""
    register_plugin("sphinxcontrib.bibtex.style.referencing", STYLE, _RoundStyle)
    pybtex.plugin.register_plugin("pybtex.style.formatting", STYLE, _ListStyle)
    remember_bibliography_plugins()
