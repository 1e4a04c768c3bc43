"""Write running text as Typst, so that no word of it can run off the page."""

import re

from bookpress.pdf.markup import string

#: What `text` writes, with the escaped text as its group. No string can hold a bare quotation mark.
TEXT = r'#"([^"]*)";'

_LONG_WORD = re.compile(r"([^ ]{31,})")  # about two thirds of a line of the largest type
_PART_OF_A_WORD = re.compile(r".{1,15}[_.,/(\[-]|.{1,16}")
_OPTION = re.compile(r"--.{1,20}")
_CHANCE_TO_BREAK = "#box();"  # unlike a zero-width space, it is not copied with the text


def text(words: str) -> str:
    """Plain words."""
    return _CHANCE_TO_BREAK.join(f"#{string(part)};" for part in unbreakable_parts(words))


def code(words: str) -> str:
    """Code within a line. An option, such as --paper, is not broken at its hyphens."""
    if _OPTION.fullmatch(words):
        return f"#box(raw({string(words)}));"
    return _CHANCE_TO_BREAK.join(f"#raw({string(part)});" for part in unbreakable_parts(words))


def unbreakable_parts(words: str) -> list[str]:
    """The text, cut within each very long word, after a mark of punctuation where there is one."""
    parts = [""]
    for place, stretch in enumerate(_LONG_WORD.split(words)):
        first, *others = _PART_OF_A_WORD.findall(stretch) if place % 2 else [stretch]
        parts[-1] += first
        parts += others
    return parts
