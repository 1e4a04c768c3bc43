"""Find the numbers in prose that no mark accounts for."""

import re
from functools import lru_cache

from claimcheck.formula.digits import unmarked_in_maths
from claimcheck.not_results import without_non_results
from claimcheck.numbers import COUNTS, PARTS, SCALES, VULGAR

_SMALL = "|".join(word for word, count in COUNTS.items() if count <= 12)
_LARGE = "|".join([*(word for word, count in COUNTS.items() if count > 12), *SCALES])
_PARTS = "|".join(PARTS)
_NOT_INSIDE_A_WORD = r"(?<![^\W_])"
_DIGITS = rf"{_NOT_INSIDE_A_WORD}(?:\.?\d+(?:(?:[.,/]|\{{,\}})\d+)*[{VULGAR}]?%?|[{VULGAR}])"
_WORDS = (
    rf"\b(?:(?:(?:an?|{_SMALL}|{_LARGE})[-\s])+(?:{_PARTS})s?|half"
    rf"|(?:(?:{_SMALL})[-\s])?(?:{_LARGE})s?(?:[-\s](?:{_LARGE}|{_SMALL}))*)\b"
)
_NUMBER = re.compile(f"{_DIGITS}|(?i:{_WORDS})")


def unmarked_in_prose(text: str) -> list[str]:
    """The numbers in a passage whose marks have been taken out. Maths stands between `$`."""
    found: list[str] = []
    for index, part in enumerate(re.split(r"\$([^$]+)\$", text)):
        if index % 2:
            found += unmarked_in_maths(part, unmarked_in_prose)
        else:
            found += _numbers_in(part)
    return [" ".join(number.split()) for number in found]


@lru_cache(maxsize=8192)  # most of a page comes again, unchanged, with each edit
def _numbers_in(words: str) -> tuple[str, ...]:
    return tuple(_NUMBER.findall(without_non_results(words)))


def how_to_mark(number: str, *, in_maths: bool) -> str:
    """The message for an unmarked number."""
    result = rf"\val{{{number}}}{{expression}}" if in_maths else f"{{val}}`{number} = expression`"
    chosen = rf"\given{{{number}}}" if in_maths else f"{{given}}`{number}`"
    in_digits = re.search(r"\d", number)
    claim = "" if in_digits else ", {holds}`claim = test` for a rough claim"
    otherwise = "set it as `code` if it is a name" if in_digits else "reword it if it is no number"
    advice = f"write {result} for a result{claim}, or {chosen} for an input"
    return f"unmarked number {number}: {advice}" + ("" if in_maths else f"; {otherwise}")
