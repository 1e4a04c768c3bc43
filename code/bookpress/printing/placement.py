"""Decide which figures may float, and which blocks must share a page with the next.

A figure that floats leaves no gap, but it lands in the middle of whatever runs over a page. Short
blocks never run over, so a figure floats unless it might land in a long derivation, in a long
table or between that and its sentence. It may rise to the head of a page, unless it might then
print above its question, its chapter's title or an earlier figure.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bookpress.printing.fragments import Markup, Piece
from bookpress.printing.paper import Paper

_REACH = 1.1  # pages of text after which a float has surely landed, heights being estimates
_RISE = 0.65  # pages: Typst lifts a figure only from the upper half of one
_RESULTS = ("table", "formula")


def placed(pieces: Sequence[Piece], paper: Paper) -> list[Markup]:
    """The pieces' markup, with that of some wrapped in the template's functions for placing it."""
    passages = list(_passages(pieces))
    result: list[Markup] = []
    clear = 0.0  # how much follows, before what no float may enter
    may_rise = _free_to_rise(pieces, paper)
    for passage in reversed(passages):
        *leaders, last = passage
        lines = sum(piece.lines for piece in passage)
        is_short = lines <= paper.longest_whole
        if last.kind == "figure":
            floats = clear >= _REACH * paper.lines and not paper.is_large_print
            how = "floating" if last in may_rise else "sinking"
            result.append(_wrapped(how, last) if floats else last.markup)
            clear = clear + lines if floats else 0  # or an earlier figure might land after it
            continue
        result.append(last.markup)
        result += [_wrapped("with-next", p) if is_short else p.markup for p in reversed(leaders)]
        is_loose = last.kind == "table" and not is_short and bool(leaders)
        may_be_split = is_loose or last.tallest_display > paper.longest_display
        clear = 0 if may_be_split else clear + lines
    return result[::-1]


def _free_to_rise(pieces: Sequence[Piece], paper: Paper) -> set[Piece]:
    """The figures that follow enough text that they could rise above nothing else."""
    free = set()
    clear = 0.0
    for piece in pieces:
        if piece.kind == "figure" and clear >= _RISE * paper.lines:
            free.add(piece)
        elif piece.kind == "figure" or piece.asks or piece.tallest_display > paper.longest_display:
            clear = -piece.lines  # a figure that sinks is lower than its place in the text
        else:
            clear += piece.lines
    return free


def _passages(pieces: Sequence[Piece]) -> Iterator[list[Piece]]:
    """Each piece alone, but a table or formula with the sentence and code that lead to it."""
    start = 0
    for end, piece in enumerate(pieces):
        if piece.kind not in _RESULTS:
            continue
        lead = end
        while lead > start and (pieces[lead - 1].kind == "code" or not pieces[lead - 1].lines):
            lead -= 1
        if lead > start and pieces[lead - 1].kind == "text":
            lead -= 1
        yield from ([alone] for alone in pieces[start:lead])
        yield list(pieces[lead : end + 1])
        start = end + 1
    yield from ([alone] for alone in pieces[start:])


def _wrapped(function: str, piece: Piece) -> Markup:
    return replace(piece.markup, source=f"#{function}[{piece.markup.source}]\n")
