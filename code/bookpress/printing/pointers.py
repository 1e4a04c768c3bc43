"""Settle what depends on which pieces are printed: links, their anchors, and shared footnotes.

The writer leaves a call for each, which is rewritten here. No string can hold a bare quotation
mark, so an author's text is never taken for such a call.
"""

import re
from collections.abc import Iterable, Sequence

from bookpress.pdf.markup import string
from bookpress.printing.fragments import Markup, Piece
from bookpress.printing.selection import Extract, Fragments
from bookpress.project import Project

_LINK = re.compile(r'#xref\(("[^"]*"), "(\w+)"\)')
_ANCHOR = re.compile(r'#anchor\(("[^"]*")\);')
_NOTE = re.compile(r'#note\(("[^"]*")\)')


class Whereabouts:
    """Says where to find what a handout leaves out, and says nothing twice."""

    def __init__(self, project: Project, fragments: Fragments, chosen: Sequence[Extract]) -> None:
        self._project, self._fragments = project, fragments
        self._pages = {extract.docname for extract in chosen}
        self._chosen = {piece for extract in chosen for piece in extract.text}
        self._told: set[str] = set()
        self._has_explained_numbers = False

    def aside(self, target: str, wording: str) -> str:
        """What follows a link that leads to nothing printed, given how the link is worded."""
        if target in self._told or wording == "chapter":
            return ""
        self._told.add(target)
        docname, _, anchor = target.partition("#")
        pieces = self._fragments[docname].pieces if docname in self._fragments else []
        home = next((piece for piece in pieces if target in piece.markup.anchors), None)
        if home is None or home in self._chosen:  # folded away, or left out with the code
            return " (on the website)"
        if docname in self._pages and home.kind == "solution":
            return " (in the solutions)"
        if docname in self._pages and home.kind == "exercise":
            return " (in the book)"
        chapter = self._project.number_of(docname)
        if chapter is None:
            title = self._fragments[docname].title
            return f" (in “{title}” in the book)" if anchor else " (in the book)"
        if wording == "words" or (docname in self._pages and home.kind != "heading"):
            return f" (in {_place_of(home, chapter)})"
        if self._has_explained_numbers:
            return ""
        self._has_explained_numbers = True
        return f" (in Chapter {chapter} of the book)"

    def left_out(self, extract: Extract) -> str:
        """A note on what is missing from part of a page."""
        chapter = self._project.number_of(extract.docname)
        sections = [section for section in extract.sections_left_out if section]
        missing = ["the opening"] if 0 in extract.sections_left_out else []
        if not chapter:
            missing = ["the text"] if missing else []
        elif sections:
            missing.append(f"Section{'s' * (len(sections) > 1)} {_runs(chapter, sections)}")
        if extract.exercises_left_out:
            missing.append("the other exercises" if extract.solutions else "the exercises")
        whole = f"Chapter {chapter}" if chapter else "this page"
        return f"Left out: {_listed(missing)}. All of {whole} is in the book, and on its website."

    def chapters(self, links: set[str]) -> str:
        """The other chapters that these links lead into."""
        pages = {link.partition("#")[0] for link in links} - self._pages
        return "; ".join(
            f"Chapter {chapter.number}, {self._fragments[chapter.docname].title}"
            for chapter in self._project.chapters
            if chapter.docname in pages
        )


def settled(parts: Sequence[Markup], whereabouts: Whereabouts | None) -> list[str]:
    """Each part's source, in which every link leads somewhere."""
    links = {string(link): link for markup in parts for link in markup.links}
    anchors = {anchor for markup in parts for anchor in markup.anchors}
    noted: set[str] = set()

    def link(call: re.Match[str]) -> str:
        if (target := links[call[1]]) in anchors:
            return f"#link-to({call[1]})"
        return f"#followed-by({string(whereabouts.aside(target, call[2]) if whereabouts else '')})"

    def note(call: re.Match[str]) -> str:
        is_first = call[1] not in noted
        noted.add(call[1])
        return call[0] if is_first else f"#same-note({call[1]})"

    def anchor(call: re.Match[str]) -> str:
        return call[0] if call[1] in links else ""  # each costs Typst time

    return [_NOTE.sub(note, _LINK.sub(link, _ANCHOR.sub(anchor, part.source))) for part in parts]


def _place_of(piece: Piece, chapter: int) -> str:
    return (
        f"Section\N{NO-BREAK SPACE}{chapter}.{piece.section}"
        if piece.section
        else (f"Chapter\N{NO-BREAK SPACE}{chapter}")
    )


def _runs(chapter: int, places: Iterable[int]) -> str:
    """Such as "2.1, 2.4 to 2.6"."""
    runs: list[list[int]] = []
    for place in places:
        if runs and runs[-1][-1] == place - 1:
            runs[-1][1:] = [place]
        else:
            runs.append([place])
    return ", ".join(" to ".join(f"{chapter}.{place}" for place in run) for run in runs)


def _listed(things: list[str]) -> str:
    *others, last = things
    return f"{'; '.join(others)}; and {last}" if len(others) > 1 else " and ".join(things)
