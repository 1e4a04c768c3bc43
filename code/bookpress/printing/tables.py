"""Find the few things that decide a column's width, so that Typst measures only those."""

import re
from collections.abc import Iterator

from docutils import nodes

from bookpress.printing.words import unbreakable_parts

_CANDIDATES = 3  # the text with the most letters need not be the widest
_BROAD_LETTERS = re.compile("[A-Zmw%—]")


def longest_pieces(entries: list[nodes.entry]) -> list[nodes.Node]:
    """The few longest words, formulas and pieces of code in some entries of a column."""
    pieces = {piece.astext(): piece for entry in entries for piece in _pieces(entry)}
    return [pieces[text] for text in sorted(pieces, key=_breadth, reverse=True)[:_CANDIDATES]]


def longest_rows(entries: list[nodes.entry]) -> list[int]:
    """The rows that may hold a column's widest entry. Length says little of code or a formula."""
    rows = {entry.astext(): row for row, entry in enumerate(entries)}
    longest = {rows[text] for text in sorted(rows, key=_breadth, reverse=True)[:_CANDIDATES]}
    doubtful = {row for row, entry in enumerate(entries) if entry.next_node(_is_not_prose)}
    return sorted({0} | longest | doubtful)


def _breadth(text: str) -> float:
    return len(text) + len(_BROAD_LETTERS.findall(text)) / 2


def _is_not_prose(node: nodes.Node) -> bool:
    return isinstance(node, nodes.math | nodes.literal | nodes.image)


def _pieces(node: nodes.Node) -> Iterator[nodes.Node]:
    if isinstance(node, nodes.math):
        yield node
    elif isinstance(node, nodes.Text):
        is_code = isinstance(node.parent, nodes.literal)
        for word in re.split(r"[ \n]+", node.astext()):
            for text in unbreakable_parts(word):
                yield nodes.literal(text, text) if is_code else nodes.Text(text)
    else:
        for child in node.children:
            yield from _pieces(child)
