"""The passages of each page, for a search that runs in the browser and works from a folder."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path

from docutils import nodes
from sphinx.builders import Builder
from sphinx.search.en import SearchEnglish

from bookpress.checks.nodes import inherited
from bookpress.content.exercises import exercise
from bookpress.content.live import interactive
from bookpress.content.origins import spoiler_around
from bookpress.content.page import CheckedPage, book_of
from bookpress.content.questions import question
from bookpress.content.wording import words_of
from bookpress.site.passage import Passage
from bookpress.site.reading_list import settable
from bookpress.trees import ancestors

_UNSOUGHT = (interactive, inherited, question, nodes.system_message, nodes.substitution_definition)
_KINDS = {nodes.figure: "figure", nodes.math_block: "formula", nodes.row: "row"}


def passage_nodes(node: nodes.Node) -> Iterator[nodes.Element]:
    """The nodes that search can lead to, in order. A title stands for what it heads."""
    if not isinstance(node, nodes.Element) or isinstance(node, _UNSOUGHT):
        return
    if isinstance(node, (nodes.title, nodes.paragraph, nodes.term, *_KINDS)):
        yield node
    elif isinstance(node, nodes.definition_list_item) and "term" in _term_of(node).attributes:
        yield _term_of(node)
    else:
        for child in node.children:
            yield from passage_nodes(child)


def passage_anchors(tree: nodes.document) -> dict[nodes.Element, str]:
    """The anchor of each passage's element: its own if it has one, or else a new one."""
    holders = map(_holder, passage_nodes(tree))
    return {
        node: node["ids"][0] if node["ids"] else node.get("anchor", f"p{place}")
        for place, node in enumerate(holders)
    }


def searchable(page: CheckedPage) -> list[Passage]:
    """The page's passages, without its questions or its code."""
    anchors = passage_anchors(page.tree)
    passages = (_passage(node, anchors[_holder(node)]) for node in passage_nodes(page.tree))
    return [passage for passage in passages if passage.text]


def write_scripts(builder: Builder, pages: Mapping[str, list[Passage]]) -> None:
    """Write the index, the glossary and Sphinx's stemmer. A page from disk may not fetch JSON."""
    book, static = book_of(builder.env), Path(builder.outdir, "_static")
    index = [
        {
            "address": builder.get_target_uri(name),
            "title": book.numbered_title(name, builder.env.titles[name].astext()),
            "isChapter": book.number_of(name) is not None,
            "passages": [[p.anchor, p.kind, p.text, *p.bold] for p in pages[name]],
        }
        for name in book.docnames
    ]
    holders = {
        (name, target): f"{builder.get_target_uri(name)}#{passage.anchor}"
        for name in book.docnames
        for passage in reversed(pages[name])
        for target in (passage.anchor, *passage.targets)
    }
    glossary = {
        entry.anchor: {
            "names": [entry.term.name, *entry.term.other_names],
            "meaning": entry.text.removeprefix(f"{entry.term.name}: "),
            "definedAt": [holders[place] for place in entry.defined_at if place in holders],
        }
        for name in book.docnames
        for entry in pages[name]
        if entry.term
    }
    (static / "search-index.js").write_bytes(_script("SEARCH_INDEX", index))
    (static / "glossary.js").write_bytes(_script("GLOSSARY", glossary))
    (static / "stemmer.js").write_bytes(SearchEnglish.js_stemmer_code.encode())


def _script(name: str, value: object) -> bytes:
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return f"const {name} = {text};\n".encode()


def _term_of(item: nodes.definition_list_item) -> nodes.term:
    return next(item.findall(nodes.term))


def _holder(node: nodes.Element) -> nodes.Element:
    return node.parent if isinstance(node, nodes.title) else node


def _passage(node: nodes.Element, anchor: str) -> Passage:
    if "term" in node.attributes:
        text = f"{words_of(node)}: {' '.join(map(words_of, node.parent.children[1:]))}"
        return Passage(anchor, "entry", text, term=node["term"], defined_at=(*node["defined_at"],))
    parts: list[nodes.Node] = [node]
    if isinstance(node, nodes.figure):  # the caption first, and then what the picture shows
        parts = [*node.findall(nodes.caption), *node.findall(nodes.legend)]
        parts += node.findall(nodes.image)
    bold = [phrase for phrase in node.findall(nodes.strong) if phrase["ids"]]
    labels = [words_of(n) for n in node.findall(nodes.inline) if "number" in n["classes"]]
    kind, text = _kind(node), " ".join(map(words_of, parts))
    if kind == "heading" and labels:  # it shows a bare number, though an exercise has the same
        labels, text = [f"Section {labels[0]}"], f"Section {text}"
    return Passage(
        anchor,
        kind,
        text,
        bold=(*map(words_of, bold), *labels),
        targets=tuple(name for holder in (_holder(node), *bold) for name in holder["ids"]),
        heads=settable(node.parent) if isinstance(node, nodes.title) else None,
    )


def _kind(node: nodes.Element) -> str:
    if isinstance(node, nodes.title) and isinstance(node.parent, nodes.section):
        return "heading"
    if spoiler_around(node):
        return "solution"
    if any(isinstance(holder, exercise) for holder in ancestors(node)):
        return "exercise"
    if isinstance(node.parent, nodes.citation):
        return "reference"
    return _KINDS.get(type(node), "text")
