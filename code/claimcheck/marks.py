"""A mark, as the body of a role gives it, and as \\val and \\given do inside maths."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

KINDS = ("val", "holds", "given")

_MATHS_OR_SEPARATOR = re.compile(r"\$[^$]*\$|(?P<separator> = )")
_COMMAND_OR_COMMENT = re.compile(r"\\[a-zA-Z]+|\\.|%.*")
_BRACE = re.compile(r"[{}]")
_ARGUMENTS = {r"\val": 2, r"\given": 1}


@dataclass(frozen=True)
class Mark:
    """What the reader is shown, and the Python expression that must bear it out."""

    kind: str
    shown: str
    expression: str

    @classmethod
    def from_role(cls, kind: str, body: str) -> "Mark":
        """Split a role's body at the first " = " outside maths."""
        body = _one_line(body)
        for match in _MATHS_OR_SEPARATOR.finditer(body):
            if match["separator"]:
                return cls(kind, body[: match.start()], body[match.end() :])
        return cls(kind, body, "")


def find_marks(tex: str) -> Iterator[tuple[int, Mark]]:
    """Yield each mark in a formula with its line, counting from 1."""
    for start, _, mark in _spans(tex):
        yield 1 + tex.count("\n", 0, start), mark


def replace_marks(tex: str, replacement: Callable[[Mark], str]) -> str:
    """Replace each mark in a formula by what `replacement` makes of it."""
    parts, copied = [], 0
    for start, end, mark in _spans(tex):
        parts += [tex[copied:start], replacement(mark)]
        copied = end
    return "".join([*parts, tex[copied:]])


def shown_in_tex(mark: Mark) -> str:
    """The mark's number as TeX, where a bare comma or per cent sign would be misread."""
    tex = re.sub(r"(?<=\d),(?=\d)", "{,}", mark.shown.replace("−", "-"))
    return re.sub(r"(?<!\\)%", r"\\%", tex)


def _spans(tex: str) -> Iterator[tuple[int, int, Mark]]:
    """Marks hold Python, so they are lifted out before the rest is parsed as TeX."""
    position = 0
    while token := _COMMAND_OR_COMMENT.search(tex, position):
        position = token.end()
        if token[0] not in _ARGUMENTS:
            continue
        arguments = []
        for _ in range(_ARGUMENTS[token[0]]):
            argument, position = _group(tex, position)
            arguments.append(_one_line(argument))
        is_given = token[0] == r"\given"
        mark = Mark.from_role("given", *arguments) if is_given else Mark("val", *arguments)
        yield token.start(), position, mark


def _group(tex: str, position: int) -> tuple[str, int]:
    """What the next braces hold, and where they end. With no braces there, nothing."""
    opening = len(tex) - len(tex[position:].lstrip())
    if tex.startswith("{", opening):
        depth = 0
        for brace in _BRACE.finditer(tex, opening):
            depth += 1 if brace[0] == "{" else -1
            if depth == 0:
                return tex[opening + 1 : brace.start()], brace.end()
    return "", position


def _one_line(text: str) -> str:
    return " ".join(text.split())
