"""What the words of a `handout` command ask for, and the pieces of the book that answer them."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from bookpress.errors import UsageError
from bookpress.printing.fragments import Fragment, Piece
from bookpress.project import Project

Fragments = Mapping[str, Fragment]  # every page, in order, by docname

_NO_EXERCISES = "none"
_PLACE = r"([^.]+)\.([0-9]{1,9})"  # 2.1, or lab.1
#: An exercise that links to one of these cannot be done without it.
_MATERIALS = ("figure", "table", "derivation", "formula")


@dataclass(frozen=True)
class Place:
    """A page's nth section or exercise."""

    docname: str
    place: int


@dataclass(frozen=True)
class Span:
    """A run of sections or exercises, as it was typed."""

    word: str
    first: Place
    last: Place


@dataclass(frozen=True)
class Wanted:
    """Some pages' every section or exercise, and some runs of them."""

    pages: frozenset[str] = frozenset()
    spans: tuple[Span, ...] = ()


@dataclass(frozen=True)
class Request:
    """What to print. Without `exercises`, it has those that stand in the reading."""

    reading: Wanted
    exercises: Wanted | None = None

    @classmethod
    def read(
        cls, project: Project, reading: Sequence[str], exercises: Sequence[str] | None
    ) -> "Request":
        """Understand a command's words, as far as can be done before the book is built."""
        tasks = _words(exercises or [])
        if _NO_EXERCISES in tasks and len(tasks) > 1:
            raise UsageError(
                f'"{_NO_EXERCISES}" must stand alone after --exercises: name pages before that'
            )
        tasks = [word for word in tasks if word != _NO_EXERCISES]
        if not _words(reading) and not tasks:
            raise UsageError(
                "name at least one chapter, section (2.1), page or exercise (--exercises 2.1): "
                f"{project.choices(any_page=True)}"
            )
        wanted = _wanted(project, _words(reading))
        return cls(wanted, None if exercises is None else _wanted(project, tasks))


@dataclass
class Extract:
    """What is printed of one page."""

    docname: str
    text: list[Piece]
    solutions: list[Piece]
    sections_left_out: list[int]
    exercises_left_out: list[int]

    @property
    def is_partial(self) -> bool:
        """Whether anything of the page is left out."""
        return bool(self.sections_left_out or self.exercises_left_out)


def extracts(project: Project, fragments: Fragments, request: Request) -> list[Extract]:
    """The pieces that are asked for, page by page in the book's order."""
    sections = set(_places(project, fragments, request.reading, "section"))
    # A page's opening leads into its first section.
    sections |= {Place(s.docname, 0) for s in sections if s.place == 1}
    sections |= {Place(docname, 0) for docname in request.reading.pages}
    if request.exercises is None:
        exercises = {
            Place(docname, piece.exercise)
            for docname, fragment in fragments.items()
            for piece in fragment.pieces
            if piece.kind == "exercise" and Place(docname, piece.section) in sections
        }
    else:
        exercises = set(_places(project, fragments, request.exercises, "exercise"))
    chosen = [
        _extract(docname, fragment, _on(docname, sections), _on(docname, exercises))
        for docname, fragment in fragments.items()
        if _on(docname, sections | exercises)
    ]
    _add_materials(chosen, fragments)
    return chosen


def _words(typed: Iterable[str]) -> list[str]:
    words = (word.strip() for text in typed for word in text.lower().split(","))
    return [word for word in words if word]


def _wanted(project: Project, words: list[str]) -> Wanted:
    pages: set[str] = set()
    spans = []
    for word in words:
        if project.page_called(word) or not re.search(_PLACE, word):
            pages.update(project.pages(word))
        else:
            spans.append(_span(project, word))
    return Wanted(frozenset(pages), tuple(spans))


def _span(project: Project, word: str) -> Span:
    ends = re.fullmatch(rf"{_PLACE}(?:[-–]{_PLACE})?", word)
    pages = [project.pages(name) for name in (ends[1], ends[3] or ends[1])] if ends else []
    if ends is None or any(len(named) != 1 for named in pages):
        raise UsageError(f'cannot read "{word}": write 2.1, or both ends of a range, as in 2.1-2.4')
    first, last = Place(pages[0][0], int(ends[2])), Place(pages[1][0], int(ends[4] or ends[2]))
    if _order(project, first) > _order(project, last):
        raise UsageError(f'"{word}" runs backwards: write {ends[3]}.{ends[4]}-{ends[1]}.{ends[2]}')
    return Span(word, first, last)


def _order(project: Project, place: Place) -> tuple[int, int]:
    return project.docnames.index(place.docname), place.place


def _places(project: Project, fragments: Fragments, wanted: Wanted, what: str) -> Iterator[Place]:
    """Each section, or each exercise, that is wanted."""
    every = [
        Place(docname, place)
        for docname, fragment in fragments.items()
        for place in (fragment.exercises if what == "exercise" else fragment.sections)
    ]
    yield from (place for place in every if place.docname in wanted.pages)
    for docname in sorted(wanted.pages):
        if docname not in fragments:
            name = project.name_of(docname)
            raise UsageError(
                f'cannot print "{name}": each sheet is a PDF, linked from that page of the site'
            )
        if what == "exercise" and not fragments[docname].exercises:
            raise UsageError(f"{project.name_of(docname)} has no exercises")
    for span in wanted.spans:
        for end in (span.first, span.last):
            if what == "section" and not project.number_of(end.docname):
                name = project.name_of(end.docname)
                raise UsageError(f'no section "{span.word}": {name} can be printed only whole')
            if end not in every:
                raise UsageError(f'no {what} "{span.word}": {_has(project, every, end, what)}')
        yield from every[every.index(span.first) : every.index(span.last) + 1]


def _has(project: Project, every: list[Place], missing: Place, what: str) -> str:
    count = len(_on(missing.docname, every))
    prefix = project.number_of(missing.docname) or project.name_of(missing.docname)
    held = {0: f"no {what}s", 1: f"only {prefix}.1"}.get(count, f"{prefix}.1 to {prefix}.{count}")
    return f"{project.name_of(missing.docname)} has {held}"


def _on(docname: str, places: Iterable[Place]) -> set[int]:
    return {place.place for place in places if place.docname == docname}


def _extract(docname: str, fragment: Fragment, sections: set[int], exercises: set[int]) -> Extract:
    tasks = [piece for piece in fragment.pieces if piece.kind == "exercise"]
    homes = {piece.section for piece in tasks if piece.exercise in exercises}
    # What opens a section of exercises is for those exercises, and goes where they go.
    of_exercises = fragment.exercise_sections & {piece.section for piece in tasks}
    sections = (sections - of_exercises) | (homes & of_exercises)
    text: list[Piece] = []
    met = set()
    for piece in fragment.pieces:
        is_its_heading = piece.section not in met and piece.section in {0, *homes}
        met.add(piece.section)
        is_wanted = piece.exercise in exercises if piece.exercise else piece.section in sections
        if piece.kind != "solution" and (is_wanted or is_its_heading):
            text.append(piece)
    return Extract(
        docname,
        text,
        [p for p in fragment.pieces if p.kind == "solution" and p.exercise in exercises],
        [section for section in (0, *fragment.sections) if section not in sections],
        [exercise for exercise in fragment.exercises if exercise not in exercises],
    )


def _add_materials(chosen: list[Extract], fragments: Fragments) -> None:
    """In part of a page, follow each exercise with what it needs, unless that is printed anyway."""
    printed = {piece for extract in chosen for piece in extract.text}
    materials = [p for page in fragments.values() for p in page.pieces if p.kind in _MATERIALS]
    for extract in (extract for extract in chosen if extract.is_partial):
        for task in [piece for piece in extract.text if piece.kind == "exercise"]:
            links = task.markup.links
            needed = [p for p in materials if p not in printed and p.markup.anchors & links]
            printed.update(needed)
            after = extract.text.index(task) + 1
            extract.text[after:after] = needed
