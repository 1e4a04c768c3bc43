"""Cut a page into the pieces that a handout chooses among."""

from collections.abc import Iterator

from docutils import nodes

from bookpress.content.exercises import exercise, solution
from bookpress.content.ledger import entries
from bookpress.content.links import destination
from bookpress.content.page import CheckedPage, section_depth
from bookpress.content.questions import question
from bookpress.content.wording import words_of
from bookpress.printing.fragments import Fragment, Kind, Piece, Subject
from bookpress.printing.heights import lines_of
from bookpress.printing.writer import Writer
from bookpress.project import page_name

#: By the name of a node's class. Anything else is text.
_KINDS: dict[str, Kind] = {
    "title": "heading", "literal_block": "code", "math_block": "formula", "figure": "figure",
    "derivation": "derivation", "table": "table", "exercise": "exercise", "solution": "solution",
}  # fmt: skip
_PAGE_OF_PEOPLE = "timeline"  # whose entries have each person's name in bold
_LEFT_OUT = "Left out with the code: see the website."


def write_fragment(page: CheckedPage) -> Fragment:
    """The page as pieces of Typst source."""
    writer = Writer(page)
    fragment = Fragment(page.title, subjects=[*_terms(page), *_people(page)])
    places = {node["label"]: n for n, node in enumerate(page.tree.findall(exercise), start=1)}
    section, root = 0, page.book.root
    for node in _blocks(page.tree):
        if isinstance(node, nodes.title) and section_depth(node) == 2:
            section += 1
            if "exercise" in node.astext().lower():
                fragment.exercise_sections.add(section)
        piece = Piece(_kind(node), writer.markup_of(node), lines_of(node, root), section)
        displays = node.findall(lambda inner: _kind(inner) in ("derivation", "table"))
        piece.tallest_display = max((lines_of(display, root) for display in displays), default=0)
        piece.asks = "?" in node.astext() or node.next_node(question) is not None
        if _is_task(node):
            piece.exercise = places.get(node.get("label") or node["exercise"], 0)
        if "needs-computer" in node["classes"]:
            piece.without_code = writer.markup_of(_title_alone(node))
        if piece.markup.source:
            fragment.pieces.append(piece)
    fragment.works = writer.works
    fragment.stands_alone = not (writer.works or page.tree.next_node(entries))
    return fragment


def _kind(node: nodes.Node) -> Kind:
    return _KINDS.get(type(node).__name__, "text")


def _is_task(node: nodes.Node) -> bool:
    return isinstance(node, exercise | solution)


def _blocks(holder: nodes.Element) -> Iterator[nodes.Element]:
    """What sections and cells hold, in order. Exercises and solutions come out of any box."""
    for node in holder.children:
        assert isinstance(node, nodes.Element)
        is_wrapper = type(node) is nodes.container and "folded" not in node["classes"]
        if is_wrapper:
            yield nodes.target(ids=node["ids"])
        if is_wrapper or isinstance(node, nodes.section):
            yield from _blocks(node)
        else:
            yield node
            yield from filter(_is_task, node.findall(nodes.Element, include_self=False))


def _title_alone(box: nodes.Element) -> nodes.Element:
    emptied = box.copy()
    emptied += [box[0].deepcopy(), nodes.paragraph("", "", nodes.emphasis("", _LEFT_OUT))]
    return emptied


def _terms(page: CheckedPage) -> Iterator[Subject]:
    for headword in page.tree.findall(nodes.term):
        if term := headword.get("term"):
            anchors = tuple(f"{docname}#{anchor}" for docname, anchor in headword["defined_at"])
            mention = "" if term.is_everyday else term.name
            others = tuple(name.replace("'", "’") for name in term.other_names)
            yield Subject(words_of(headword), anchors, mention, others)


def _people(page: CheckedPage) -> Iterator[Subject]:
    if page_name(page.docname) != _PAGE_OF_PEOPLE:
        return
    for entry in page.tree.findall(nodes.definition):
        places = (destination(link, page.docname) for link in entry.findall(nodes.reference))
        chapters = tuple(place[0] for place in places if place)
        for bold in entry.findall(nodes.strong):
            forenames, _, surname = words_of(bold).rpartition(" ")
            if forenames and bold["ids"]:
                yield Subject(
                    f"{surname}, {forenames}", (f"{page.docname}#{bold['ids'][0]}",), surname,
                    forenames=tuple(forenames.split()), chapters=chapters,
                )  # fmt: skip
