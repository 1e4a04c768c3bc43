"""The book's index: where each term or person is explained, and where most is said of it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from bookpress.pdf.markup import string
from bookpress.printing import words
from bookpress.printing.fragments import Markup, Piece, Subject
from bookpress.printing.selection import Extract, Fragments
from bookpress.project import Project

_MOST_SECTIONS = 6  # listed for one subject
_FEWEST_USES = 2  # of a term, in a section that is listed for it
#: Running text, in the group, or else a link to a work, whose author's name is no mention.
_PROSE = re.compile(rf'#xref\("[^"]*#cite-[^"]*", "\w+"\)\[.*?\];|{words.TEXT}')
_WORD = re.compile(r"\w+")


def add_index(project: Project, fragments: Fragments, pages: list[Extract]) -> Markup | None:
    """Put anchors into the chapters' text, and return the index that lists their pages."""
    subjects = [subject for fragment in fragments.values() for subject in fragment.subjects]
    if not subjects:
        return None
    chapters = [_Chapter(page) for page in pages if project.number_of(page.docname)]
    index, entries = Markup(), {}
    for subject in subjects:
        anchors = list(_mark_mentions(subject, chapters))
        index.links.update(subject.anchors, anchors)
        main, others = (_array(names) for names in (subject.anchors, tuple(anchors)))
        entries[subject.heading] = f"#entry({string(subject.heading)}, {main}, {others})"
    for subject in subjects:
        for name in subject.other_names:
            heading = name[0].upper() + name[1:]
            entries.setdefault(heading, f"#see({string(heading)}, {string(subject.heading)})")
    letters: dict[str, str] = defaultdict(str)
    for heading in sorted(entries, key=_filed_under):
        letters[_filed_under(heading)[0][0]] += entries[heading]
    index.source = f"#index({', '.join(f'[{group}]' for group in letters.values())})\n"
    return index


class _Chapter:
    """A chapter's prose, section by section, into which anchors can be put."""

    def __init__(self, page: Extract) -> None:
        self.page = page
        self.sections: dict[int, str] = defaultdict(str)
        for piece in filter(_is_prose, page.text):
            self.sections[piece.section] += "".join(_PROSE.findall(piece.markup.source)) + "\n"
        self.folded = {section: prose.lower() for section, prose in self.sections.items()}

    def mark(self, section: int, mention: re.Pattern[str], anchor: str) -> bool:
        """Put an anchor just after the section's first mention, and say whether there was one."""
        for place, piece in enumerate(self.page.text):
            if piece.section != section or not _is_prose(piece):
                continue
            source = piece.markup.source
            for text in _PROSE.finditer(source):
                if text[1] and (found := mention.search(source, *text.span(1))):
                    end = found.end()
                    marked = f'{source[:end]}";#anchor({string(anchor)});#"{source[end:]}'
                    self.page.text[place] = replace(
                        piece, markup=replace(piece.markup, source=marked)
                    )
                    return True
        return False


def _is_prose(piece: Piece) -> bool:
    return piece.kind == "text"


def _mark_mentions(subject: Subject, chapters: list[_Chapter]) -> Iterator[str]:
    if not subject.mention:
        return
    mention, clue = _pattern(subject), max(_WORD.findall(subject.mention.lower()), key=len)
    candidates = [
        (uses, chapter, section)
        for chapter in chapters
        if _may_speak_of(subject, chapter)
        for section, prose in chapter.sections.items()
        if clue in chapter.folded[section]  # which is much quicker than the pattern
        and (uses := len(mention.findall(prose))) >= (1 if subject.forenames else _FEWEST_USES)
    ]
    candidates.sort(key=lambda candidate: -candidate[0])
    for place, (_, chapter, section) in enumerate(candidates[:_MOST_SECTIONS]):
        if chapter.mark(section, mention, anchor := f"index#{subject.heading} {place}"):
            yield anchor


def _pattern(subject: Subject) -> re.Pattern[str]:
    if subject.forenames:
        return re.compile(rf"\b{re.escape(subject.mention)}\b")
    spelling = "[- ]".join(map(re.escape, re.split("[- ]", subject.mention)))
    return re.compile(rf"(?<![\w-]){spelling}s?(?![\w-])", re.IGNORECASE)


def _may_speak_of(subject: Subject, chapter: _Chapter) -> bool:
    """A surname may be another's, unless the chapter gives it with a forename somewhere."""
    names = [f"{forename} {subject.mention}" for forename in subject.forenames]
    return not names or any(name in prose for prose in chapter.sections.values() for name in names)


def _filed_under(heading: str) -> list[str]:
    return _WORD.findall(heading.casefold()) or [heading]


def _array(names: tuple[str, ...]) -> str:
    return f"({''.join(f'{string(name)}, ' for name in names)})"
