"""Trace each checked statement to its sentence, its code and its data, giving away no answer."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.transforms import SphinxTransform

from bookpress.checks.build import checks_of
from bookpress.checks.nodes import derivation, inherited
from bookpress.checks.records import LedgerEntry, PageRecord
from bookpress.content.exercises import exercise, solution
from bookpress.content.lessons import is_in_lesson
from bookpress.content.questions import hint, question
from bookpress.content.wording import Run, sentence_around, words_of
from bookpress.content.worksheets import is_worksheet_key
from bookpress.internals import cell_number, is_cell
from bookpress.trees import ancestors


@dataclass(frozen=True)
class Source:
    """Something on the same page that a value is made from."""

    kind: str  # "code", "given" or "derivation"
    text: str
    anchor: str


@dataclass(frozen=True)
class DataFile:
    """A file, and the place at which the book offers it."""

    path: str
    docname: str
    anchor: str


@dataclass(frozen=True)
class Trace:
    """A statement, with all that stands behind it."""

    entry: LedgerEntry
    anchor: str  # on its own page
    sentence: tuple[Run, ...]
    sources: tuple[Source, ...]
    data: tuple[DataFile, ...]
    hidden_code: str  # where the rest of its code is: "a solution", "the notebook" or ""
    spoiler: str  # the name of the solution, hint or question whose answer it may tell, or ""


class NoteSources(SphinxTransform):
    """Numbers the page's cells as its run does, and records the files that the page offers."""

    default_priority = 730

    def apply(self, **kwargs: Any) -> None:
        page = checks_of(self.env).reading.pages[self.env.docname]
        cells = page.source.notebook.cells
        code = [index for index, cell in enumerate(cells) if cell.cell_type == "code"]
        for cell in filter(is_cell, self.document.findall(nodes.container)):
            cell["place"] = code.index(cell_number(cell))
        downloads = page.record.signposts.downloads
        for link in self.document.findall(addnodes.download_reference):
            path = self.env.relfn2path(link["reftarget"], self.env.docname)[0]
            if path not in downloads and not (spoiler_around(link) or is_in_lesson(link)):
                downloads[path] = f"file-{nodes.make_id(path)}"
                link["ids"].append(downloads[path])


def spoiler_around(node: nodes.Element) -> nodes.Element | None:
    """The solution, key, hint or question that keeps a node from a reader who has yet to answer."""
    return next(filter(_is_spoiler, ancestors(node)), None)


def _is_spoiler(node: nodes.Element) -> bool:
    return isinstance(node, solution | hint | question) or is_worksheet_key(node)


def trace_statements(tree: nodes.document, records: Mapping[str, PageRecord]) -> None:
    """Give `traces` to each node that has ledger entries, and an `anchor` to each cell's code."""
    tracer = _Tracer(tree, records)
    for node in tree.findall(nodes.Element):
        if "entries" in node and not any(isinstance(a, inherited) for a in ancestors(node)):
            node["traces"] = [tracer.trace(node, entry) for entry in node["entries"]]


class _Tracer:
    def __init__(self, tree: nodes.document, records: Mapping[str, PageRecord]) -> None:
        self._cells = {c["place"]: c for c in tree.findall(nodes.container) if is_cell(c)}
        self._named: dict[str, tuple[nodes.Element, Source]] = {}
        for name, node, source in _named_in_the_text(tree):
            self._named.setdefault(name, (node, source))
        # A file that no page offers may be private, or a module, so it goes unnamed.
        self._data = {
            path: DataFile(path, docname, anchor)
            for docname, record in sorted(records.items(), reverse=True)
            for path, anchor in record.signposts.downloads.items()
        }

    def trace(self, node: nodes.Element, entry: LedgerEntry) -> Trace:
        sources, hidden_code = [], ""
        for holder, source in self._sources(entry):
            if _solution_around(holder) not in (None, _solution_around(node)):
                hidden_code = "a solution" if is_cell(holder) else hidden_code
            elif source is None:
                hidden_code = "the notebook"
            elif entry.kind != "given" or source.kind == "code":
                sources.append(source)
        data = tuple(self._data[path] for path in entry.basis.files if path in self._data)
        return Trace(
            entry, node["ids"][0], sentence_around(node), tuple(sources), data, hidden_code,
            _name_of(spoiler_around(node)),
        )  # fmt: skip

    def _sources(self, entry: LedgerEntry) -> Iterator[tuple[nodes.Element, Source | None]]:
        yield from (self._named[name] for name in entry.basis.other_names if name in self._named)
        for place, code in entry.basis.code:
            cell = self._cells[place]
            parts = (part for part in cell.children if isinstance(part, nodes.container))
            shown = next((part for part in parts if "cell_input" in part["classes"]), None)
            if shown is None:
                yield cell, None
            else:
                listing = next(shown.findall(nodes.literal_block))
                listing["anchor"] = f"cell-{place + 1}"
                yield cell, Source("code", code, listing["anchor"])


def _named_in_the_text(tree: nodes.document) -> Iterator[tuple[str, nodes.Element, Source]]:
    """The inputs and the derivations' functions, which marks may use though no cell makes them."""
    for node in tree.findall(nodes.Element):
        if isinstance(node, derivation) and "function" in node:
            name = node["function"].removeprefix("def ").partition("(")[0]
            node["anchor"] = node["ids"][0] if node["ids"] else f"function-{name}"
            yield name, node, Source("derivation", name, node["anchor"])
        entries: list[LedgerEntry] = node.get("entries", [])
        for entry in entries:
            if entry.kind == "given" and entry.expression.isidentifier() and node["ids"]:
                text = f"{entry.expression} = {entry.value}"
                yield entry.expression, node, Source("given", text, node["ids"][0])


def _solution_around(node: nodes.Element) -> solution | None:
    return next((holder for holder in ancestors(node) if isinstance(holder, solution)), None)


def _name_of(spoiler: nodes.Element | None) -> str:
    if spoiler is None:
        return ""
    if isinstance(spoiler, solution) or is_worksheet_key(spoiler):
        return words_of(spoiler[0])
    if isinstance(spoiler.parent, exercise):
        return f"Hints and answers for {words_of(spoiler.parent[0])}"
    return "Answers to a prediction"
