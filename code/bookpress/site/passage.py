"""What search and reading lists keep of a page between builds. It loads without Sphinx."""

from dataclasses import dataclass

from bookpress.checks.records import Term


@dataclass(frozen=True)
class Settable:
    """What a reading list can set: a section, an exercise, or a page, which has no number."""

    number: str
    words: str
    level: str = ""  # of an exercise
    questions: tuple[str, ...] = ()  # the keys of an exercise's answers in the reader's work


@dataclass(frozen=True)
class Passage:
    """A heading, paragraph, figure, formula or row of a table."""

    anchor: str
    kind: str  # one of those that scripts/ranking.js gives a weight
    text: str
    bold: tuple[str, ...] = ()  # the phrases that it defines, and its label, as "Figure 2.1"
    targets: tuple[str, ...] = ()  # the anchors in it that a glossary entry may lead to
    term: Term | None = None  # for a glossary entry, with the places that define it
    defined_at: tuple[tuple[str, str], ...] = ()
    heads: Settable | None = None
