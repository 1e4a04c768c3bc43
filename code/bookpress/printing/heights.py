"""Estimate how tall things will print, since having Typst measure them doubles its work.

A height is a number of lines of text in the usual type size. It decides only where pages may break.
"""

from functools import partial
from math import ceil
from pathlib import Path

from docutils import nodes

from bookpress.content.questions import as_printed, hint, question
from bookpress.printing.hidden import is_hidden
from bookpress.printing.images import height_in_points

_CHARACTERS_IN_A_LINE = 100
_POINTS_OF_PICTURE_IN_A_LINE = 16.5  # a line is 13.2 points, and a picture is shown at 80%
_GAP = 0.3  # between two paragraphs, beyond that between two lines
_FRAME = 1.5  # the space around a box, a figure or a table
_LINE_OF_CODE = 0.8
_ROW_OF_TABLE = 1.05
_LINE_OF_FORMULA, _LINE_WITH_FRACTION = 1.9, 2.7


def lines_of(node: nodes.Node, root: Path) -> float:
    """The height of a block, whose pictures are files under `root`."""
    each = partial(lines_of, root=root)
    if not isinstance(node, nodes.Element) or is_hidden(node):
        return 0
    match node:
        case question():
            return sum(map(each, as_printed(node)))
        case hint() | nodes.Invisible():
            return 0
        case nodes.math_block():
            tex = node.astext()
            is_tall = r"\frac" in tex or r"\sum" in tex
            return (1 + tex.count(r"\\")) * (_LINE_WITH_FRACTION if is_tall else _LINE_OF_FORMULA)
        case nodes.literal_block():
            return sum(map(_wrapped, node.astext().splitlines())) * _LINE_OF_CODE + 1
        case nodes.image():
            return height_in_points(node, root) / _POINTS_OF_PICTURE_IN_A_LINE
        case nodes.row():
            return _wrapped(node.astext()) * _ROW_OF_TABLE
        case nodes.TextElement():
            return _wrapped(node.astext()) + _GAP + sum(map(each, node.findall(nodes.image)))
        case nodes.container() if "step" in node["classes"]:  # its reason stands beside it
            return max(map(each, node.children))
    is_framed = isinstance(node, nodes.Admonition | nodes.figure | nodes.table)
    return sum(map(each, node.children)) + _FRAME * is_framed


def _wrapped(text: str) -> int:
    return ceil(len(text) / _CHARACTERS_IN_A_LINE) or 1
