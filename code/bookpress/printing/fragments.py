"""Pages as Typst source, in a form that loads without Sphinx."""

from dataclasses import dataclass, field
from typing import Literal

Kind = Literal[
    "heading", "text", "code", "formula", "derivation", "figure", "table", "exercise", "solution"
]


@dataclass
class Markup:
    """Typst source, with what it holds and what it needs."""

    source: str = ""
    anchors: set[str] = field(default_factory=set)
    links: set[str] = field(default_factory=set)
    images: dict[str, bytes] = field(default_factory=dict)


@dataclass(eq=False)
class Piece:
    """One block of a page: the least that a handout can take or leave."""

    kind: Kind
    markup: Markup
    lines: float  # a rough height: see `heights`
    section: int = 0  # its top-level section's place in the page, or 0 if it precedes them
    exercise: int = 0  # the place of the exercise that it is, or solves
    tallest_display: float = 0  # the height of the tallest derivation or table that it holds
    asks: bool = False  # whether it holds a question, which a figure below may answer
    without_code: Markup | None = None  # what stands in for it, if it needs a computer


@dataclass(frozen=True)
class Subject:
    """A term or a person, for the index."""

    heading: str
    anchors: tuple[str, ...]  # of the places that explain it
    mention: str = ""  # the words that show a passage to be about it, if any do
    other_names: tuple[str, ...] = ()
    forenames: tuple[str, ...] = ()  # which a term lacks
    chapters: tuple[str, ...] = ()  # the docnames of those that are known to speak of the person


@dataclass
class Fragment:
    """One page, ready to print."""

    title: str
    pieces: list[Piece] = field(default_factory=list)  # the first is its title
    exercise_sections: set[int] = field(default_factory=set)  # those headed "Exercises"
    works: dict[str, str] = field(default_factory=dict)  # its bibliography's entries, by anchor
    subjects: list[Subject] = field(default_factory=list)
    stands_alone: bool = True  # false for a list that is about the whole book

    @property
    def sections(self) -> range:
        """The places of its top-level sections."""
        return range(1, max((piece.section for piece in self.pieces), default=0) + 1)

    @property
    def exercises(self) -> range:
        """The places of its exercises."""
        return range(1, max((piece.exercise for piece in self.pieces), default=0) + 1)
