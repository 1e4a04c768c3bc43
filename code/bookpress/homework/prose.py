"""A problem's text, which is plain, with TeX between dollar signs."""

import re
from functools import lru_cache
from typing import NamedTuple

from claimcheck.formula.plain import plain_text
from claimcheck.formula.reading import parse

_DOLLAR = re.compile(r"\\?\$")
_FORMULA = re.compile(r"\$((?:\\.|[^$\\])+)\$", re.DOTALL)


class Piece(NamedTuple):
    """A run of words, or the TeX of one formula."""

    text: str
    is_maths: bool


@lru_cache(maxsize=4096)  # most of a problem's text is the same in every variant
def pieces(text: str) -> tuple[Piece, ...]:
    r"""Split text into words and formulas. A price, such as $40, and \$ are words.

    Raises:
        ValueError: If a dollar sign opens a formula that is never closed.
    """
    found: list[Piece] = []
    words, position = "", 0
    while dollar := _DOLLAR.search(text, position):
        words += text[position : dollar.start()]
        formula = _FORMULA.match(text, dollar.start())
        if dollar[0] != "$" or _is_price(text, dollar.end(), formula):
            words, position = f"{words}$", dollar.end()
        elif formula:
            found += [Piece(words, is_maths=False), Piece(formula[1], is_maths=True)]
            words, position = "", formula.end()
        else:
            raise ValueError(
                f"a dollar sign opens maths that is never closed: {text!r}. "
                r"For the sign itself, write \$ in a raw string"
            )
    found.append(Piece(words + text[position:], is_maths=False))
    return tuple(piece for piece in found if piece.text)


def typeset(words: str) -> str:
    """Return words with true minus signs and apostrophes."""
    return re.sub(r"(?<!\w)-(?=\d)", "−", words).replace("'", "’")


def without_markup(text: str) -> str:
    """Return text with each formula as plain characters, for places that cannot show maths."""
    return "".join(
        plain_text(parse(piece.text).row) if piece.is_maths else typeset(piece.text)
        for piece in pieces(text)
    )


def _is_price(text: str, start: int, formula: re.Match[str] | None) -> bool:
    """A digit follows the sign, and the next sign, if any, starts something of its own."""
    if not text[start : start + 1].isdigit():
        return False
    if formula is None:
        return True
    return formula[1][-1] in " (" or text[formula.end() : formula.end() + 1].isdigit()
