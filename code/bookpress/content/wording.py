"""Read a resolved tree as plain words, and find the sentence around a node."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from docutils import nodes

from bookpress.checks.nodes import mark
from bookpress.trees import ancestors
from claimcheck.formula.plain import plain_text
from claimcheck.formula.reading import parse

_BETWEEN_CELLS = " · "
_STOP = re.compile(r"""(?<!\w)(?P<word>\w*)[.!?]["”’)]*\s+""")
_ABBREVIATIONS = {"p", "pp", "ch", "vol", "fig", "figs", "cf", "mr", "mrs", "dr", "st", "vs", "al"}


@dataclass(frozen=True)
class Run:
    """Some words, or a formula, which then has its TeX too."""

    text: str
    tex: str = ""
    is_marked: bool = False


def words_of(node: nodes.Node) -> str:
    """The text on one line, with its formulas readable and a table's cells set apart."""
    return " ".join("".join(run.text for _, run in _runs(node)).split())


def sentence_around(node: nodes.Element) -> tuple[Run, ...]:
    """The whole sentence that holds a mark, a formula or an image. In a table, that is its row."""
    if isinstance(node, nodes.image):
        return (Run(node.get("alt", "")),)
    around = [node, *ancestors(node)]
    if row := next((holder for holder in around if isinstance(holder, nodes.row)), None):
        return tuple(run for _, run in _runs(row))
    block = next(holder for holder in around if not isinstance(holder, nodes.Inline))
    inside = set(map(id, node.findall()))
    sentence: list[Run] = []
    has_node = False
    for leaf, run, opens_sentence in _clauses(block):
        if opens_sentence and not (has_node and id(leaf) in inside):
            if has_node:
                break
            sentence = []
        sentence.append(run)
        has_node |= id(leaf) in inside
    return tuple(sentence)


@lru_cache(maxsize=1)  # a paragraph's marks ask one after another
def _clauses(block: nodes.Element) -> list[tuple[nodes.Node, Run, bool]]:
    """The runs, cut wherever a sentence starts, each with whether it starts one."""
    runs = list(_runs(block))
    # As digits, a formula may start a sentence, and is no initial or abbreviation.
    text = "".join("0" * len(run.text) if run.tex else run.text for _, run in runs)
    starts = {stop.end() for stop in _STOP.finditer(text) if _ends_a_sentence(stop)}
    clauses, offset = [], 0
    for leaf, run in runs:
        end = offset + len(run.text)
        cuts = sorted({offset, end, *(start for start in starts if offset < start < end)})
        for first, last in pairwise(cuts):
            part = Run(run.text[first - offset : last - offset], run.tex, run.is_marked)
            clauses.append((leaf, part, first in starts))
        offset = end
    return clauses


def _ends_a_sentence(stop: re.Match[str]) -> bool:
    word, following = stop["word"], stop.string[stop.end() : stop.end() + 1]
    is_initial = len(word) == 1 and word.isupper() and stop.string[: stop.start()][-1:] in " ("
    return not (is_initial or word.lower() in _ABBREVIATIONS or following.islower())


def _runs(node: nodes.Node, *, is_marked: bool = False) -> Iterator[tuple[nodes.Node, Run]]:
    if isinstance(node, nodes.Text):
        yield node, Run(node.astext().replace("\n", " "), is_marked=is_marked)
    elif isinstance(node, nodes.math | nodes.math_block):
        yield node, Run(_plain_formula(node), node.astext(), is_marked)
    elif isinstance(node, nodes.image):
        yield node, Run(node.get("alt", ""))
    elif not isinstance(node, nodes.raw | nodes.footnote_reference | nodes.system_message):
        is_row = isinstance(node, nodes.row)
        parts = [part for part in node.children if not is_row or part.astext().strip()]
        for place, child in enumerate(parts):
            if place and is_row:
                yield node, Run(_BETWEEN_CELLS)
            elif place and not isinstance(node, nodes.TextElement):
                yield node, Run(" ")
            yield from _runs(child, is_marked=is_marked or isinstance(node, mark))


def _plain_formula(node: nodes.Element) -> str:
    try:
        return plain_text(parse(node.astext(), isinstance(node, nodes.math_block)).row)
    except ValueError:  # the checks report it
        return node.astext()
