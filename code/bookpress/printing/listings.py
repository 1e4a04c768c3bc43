"""Colour code with Pygments: Typst's own highlighter adds a third to a handout's time."""

from itertools import groupby

from pygments.lexers.python import PythonLexer
from pygments.token import Comment, Keyword, Number, Operator, String

from bookpress.pdf.markup import string

#: The template's name for each kind of token that it sets apart.
_STYLES = {
    Keyword: "keyword", Operator.Word: "keyword", String: "string", Number: "number",
    Comment: "comment",
}  # fmt: skip


def code_lines(code: str, *, is_python: bool) -> str:
    """A Typst array of lines, each an array of pairs: a style, and the text that has it."""
    code = code.rstrip().expandtabs()
    runs = _python_runs(code) if is_python else [("plain", code)]
    lines = [""]
    for style, text in runs:
        for place, part in enumerate(text.split("\n")):
            if place > 0:
                lines.append("")
            lines[-1] += f"({string(style)}, {string(part)}), " if part else ""
    return f"({''.join(f'({line}), ' for line in lines)})"


def _python_runs(code: str) -> list[tuple[str, str]]:
    tokens = [
        (next((style for group, style in _STYLES.items() if kind in group), "plain"), text)
        for _, kind, text in PythonLexer().get_tokens_unprocessed(code)
    ]
    by_style = groupby(tokens, key=lambda token: token[0])
    return [(style, "".join(text for _, text in run)) for style, run in by_style]
