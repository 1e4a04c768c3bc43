"""Decide which figures may float, and which blocks must share a page with the next.

A figure that floats leaves no gap. It goes to the foot of its page or of the next, so it never
prints above its question, but it lands in the middle of whatever runs over that page. Short blocks
never run over, so a figure floats unless it might land in a long derivation, in a long table or
between that and its sentence.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bookpress.printing.fragments import Markup, Piece
from bookpress.printing.paper import Paper

_REACH = 1.1  # pages of text after which a float has surely landed, heights being estimates
_RESULTS = ("table", "formula")


def placed(pieces: Sequence[Piece], paper: Paper) -> list[Markup]:
    """The pieces' markup, with that of some wrapped in the template's `floating` or `with-next`."""
    passages = list(_passages(pieces))
    result: list[Markup] = []
    clear = 0.0  # how much follows, before what no float may enter
    for passage in reversed(passages):
        *leaders, last = passage
        lines = sum(piece.lines for piece in passage)
        is_short = lines <= paper.longest_whole
        if last.kind == "figure":
            floats = clear >= _REACH * paper.lines and not paper.is_large_print
            result.append(_wrapped("floating", last) if floats else last.markup)
            clear = clear + lines if floats else 0  # or an earlier figure might land after it
            continue
        result.append(last.markup)
        result += [_wrapped("with-next", p) if is_short else p.markup for p in reversed(leaders)]
        is_loose = last.kind == "table" and not is_short and bool(leaders)
        may_be_split = is_loose or last.tallest_display > paper.longest_display
        clear = 0 if may_be_split else clear + lines
    return result[::-1]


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
