"""The book's index: where each term or person is explained, and where most is said of it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from bookpress.pdf.markup import string
from bookpress.printing import words
from bookpress.printing.fragments import Markup, Piece, Subject
from bookpress.printing.selection import Extract, Fragments
from bookpress.project import Project

_MOST_SECTIONS = 6  # listed for one subject
_LONGEST_NAME = 6  # words
#: Running text, in the group, or else a link to a work, whose author's name is no mention.
_PROSE = re.compile(rf'#xref\("[^"]*#cite-[^"]*", "\w+"\)\[.*?\];|{words.TEXT}')
_PHRASE = re.compile(r"\w+(?:[- ’]\w+)*")  # words with no punctuation between them
_WORD = re.compile(r"\w+")

_Key = tuple[str, ...]


@dataclass(frozen=True)
class _Mention:
    piece: Piece
    end: int  # in the piece's source
    word_before: str


def add_index(project: Project, fragments: Fragments, pages: list[Extract]) -> Markup | None:
    """Put anchors into the chapters' text, and return the index that lists their pages."""
    subjects = [subject for fragment in fragments.values() for subject in fragment.subjects]
    if not subjects:
        return None
    mentions = _mentions(subjects, [page for page in pages if project.number_of(page.docname)])
    index, entries = Markup(), {}
    marks: dict[Piece, dict[int, str]] = defaultdict(dict)
    for subject in subjects:
        anchors: list[str] = []
        for mention in _worth_listing(subject, mentions[subject]):
            anchors.append(f"index#{subject.heading} {len(anchors)}")
            marks[mention.piece][mention.end] = anchors[-1]
        index.links.update(subject.anchors, anchors)
        explained, mentioned = _array(subject.anchors), _array(tuple(anchors))
        entries[subject.heading] = f"#entry({string(subject.heading)}, {explained}, {mentioned})"
    for subject in subjects:
        for name in subject.other_names:
            heading = name[0].upper() + name[1:]
            entries.setdefault(heading, f"#see({string(heading)}, {string(subject.heading)})")
    for page in pages:
        page.text = [_marked(p, marks[p]) if p in marks else p for p in page.text]
    letters: dict[str, str] = defaultdict(str)
    for heading in sorted(entries, key=lambda heading: _WORD.findall(heading.lower())):
        letters[heading[0].lower()] += entries[heading]
    index.source = f"#index({', '.join(f'[{group}]' for group in letters.values())})\n"
    return index


def _key(name: str) -> _Key:
    """What "P-values" and "p value" have in common."""
    return tuple(word.lower().removesuffix("s") or word for word in _WORD.findall(name))


def _mentions(
    subjects: list[Subject], chapters: list[Extract]
) -> dict[Subject, dict[tuple[str, int], list[_Mention]]]:
    """Each subject's mentions, by page and section."""
    names = {_key(name): s for s in subjects if s.mention for name in s.other_names}
    names |= {_key(subject.mention): subject for subject in subjects if subject.mention}
    openings = {key[0] for key in names if key}
    found: dict[Subject, dict[tuple[str, int], list[_Mention]]] = {s: {} for s in subjects}
    for page in chapters:
        for piece in (piece for piece in page.text if piece.kind == "text"):
            for subject, mention in _mentions_in(piece, names, openings):
                found[subject].setdefault((page.docname, piece.section), []).append(mention)
    return found


def _mentions_in(
    piece: Piece, names: dict[_Key, Subject], openings: set[str]
) -> Iterator[tuple[Subject, _Mention]]:
    """The longest name wins, so that "standard deviation" is no mention of "deviation"."""
    for phrase in _phrases(piece.markup.source):
        keys, taken = _key(phrase[0]), 0
        for first in (place for place, key in enumerate(keys) if key in openings):
            ends = range(min(first + _LONGEST_NAME, len(keys)), first, -1)
            end = next((end for end in ends if keys[first:end] in names), None)
            if end is None or first < taken:
                continue
            subject, taken = names[keys[first:end]], end
            said = list(_WORD.finditer(phrase.string, *phrase.span()))
            if not subject.forenames or said[first][0] == subject.mention:
                before = said[first - 1][0] if first else ""
                yield subject, _Mention(piece, said[end - 1].end(), before)


def _phrases(source: str) -> Iterator[re.Match[str]]:
    for text in _PROSE.finditer(source):
        if text[1]:
            yield from _PHRASE.finditer(source, *text.span(1))


def _worth_listing(
    subject: Subject, sections: dict[tuple[str, int], list[_Mention]]
) -> list[_Mention]:
    """The first mention in each of the sections that have the most."""
    if subject.forenames:
        # A surname may be another's, unless the chapter gives a forename or the timeline cites it.
        pages = set(subject.chapters) | {
            docname
            for (docname, _), uses in sections.items()
            if any(use.word_before in subject.forenames for use in uses)
        }
        listed = [uses for (docname, _), uses in sections.items() if docname in pages]
    else:
        is_phrase = len(_key(subject.mention)) > 1  # which is seldom used in passing
        listed = [uses for uses in sections.values() if is_phrase or len(uses) > 1]
    return [uses[0] for uses in sorted(listed, key=len, reverse=True)[:_MOST_SECTIONS]]


def _marked(piece: Piece, anchors: dict[int, str]) -> Piece:
    """An anchor follows its words, since before them it might be left on the previous page."""
    source = piece.markup.source
    for end in sorted(anchors, reverse=True):
        source = f'{source[:end]}";#anchor({string(anchors[end])});#"{source[end:]}'
    return replace(piece, markup=replace(piece.markup, source=source))


def _array(names: tuple[str, ...]) -> str:
    return f"({''.join(f'{string(name)}, ' for name in names)})"
