"""Check the document tree of one page against its scan and the results of its run."""

import re
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.transforms import SphinxTransform

from bookpress.checks.build import checks_of
from bookpress.checks.marks import JudgedMark, PageMarks
from bookpress.checks.nodes import derivation, mark
from bookpress.checks.open_page import OpenPage
from bookpress.checks.passages import Passage, passages
from bookpress.checks.restatements import surroundings
from bookpress.checks.scan import alt_text_pieces
from bookpress.checks.statements import Statements
from bookpress.internals import is_output
from bookpress.trees import ancestors
from claimcheck.equations import examine
from claimcheck.marks import Mark, find_marks, replace_marks, shown_in_tex
from claimcheck.passage import typed_references, unmarked_numbers
from claimcheck.prose_sums import examine_prose
from claimcheck.unmarked import how_to_mark

_FEWEST_WORDS_IN_ALT_TEXT = 3
_NUMBERED_PLAINLY: dict[str, type[nodes.Element]] = {"table": nodes.table, "figure": nodes.figure}
_LINKS = {"chapter": "{chapter}`name`", "equation": "{eq}`label`"}


class CheckPage(SphinxTransform):
    """Runs the checks on each page as it is read."""

    default_priority = 700  # after substitutions, and before quotation marks are curled

    def apply(self, **kwargs: Any) -> None:
        """Check the page, unless this is a fragment that Sphinx parses for itself."""
        if page := checks_of(self.env).reading.pages.get(self.env.docname):
            _PageCheck(self.document, page).run()


class _PageCheck:
    def __init__(self, document: nodes.document, page: OpenPage) -> None:
        self.document, self.page = document, page
        self.record, self.locator = page.record, page.locator
        self.result = page.result.result()
        self.marks = PageMarks(page.source, self.result)
        self.statements = Statements()
        self.marks_at: dict[nodes.Element, list[JudgedMark]] = {}

    def run(self) -> None:
        prose = list(passages(self.document))  # before formulas and alt text lose their marks
        functions = []
        for node in list(self.document.findall(nodes.Element)):
            if isinstance(node, mark):
                self._meet_marks(node, node["marks"])
            elif isinstance(node, nodes.math | nodes.math_block):
                self._check_maths(node)
            elif isinstance(node, nodes.image):
                if self.page.is_strict:
                    self._check_image(node)
                self._meet_marks_in_alt_text(node)
            elif isinstance(node, addnodes.pending_xref) and node.line:
                # So that Sphinx reports a broken reference on its own line.
                name = re.split(r"[{ \n]", node["reftarget"].rpartition("/")[2])[0]
                node.line = self.locator.find(name, self.locator.near(node)).line
            elif isinstance(node, derivation) and "function" in node:
                functions.append(node["function"])
        for passage in prose:
            self._check_sums(passage)
            if self.page.is_strict and not passage.is_quoted:
                self._check_words(passage)
        if functions != [source for _, source in self.page.source.job.functions]:
            self.record.fault(0, "a derivation's :result: must be written in the page itself")
        scan, reach = self.page.source.scan, self.marks.reach()
        self.record.faults += [*scan.mistyped, *self.marks.faults()]
        if self.page.is_strict or self.page.shows_our_run:
            self.record.faults += scan.suspect
        if self.result.finished:
            self.record.faults += reach.faults()
        self.record.statements = self.statements.entered({given.at for given in reach.idle()})

    def _meet_marks(self, node: nodes.Element, marks: list[Mark]) -> list[JudgedMark]:
        met = self.marks_at[node] = []
        for written in marks:
            if (judged := self.marks.meet(written)) is None:
                message = f'write the mark "{written.shown}" in Markdown, where it can be checked'
                self._fault_at(node, written.shown, message)
                continue
            if any(map(_is_heading, ancestors(node))):
                message = "a heading cannot hold a mark: move the number to the text"
                self.record.faults.append(judged.at.place.fault(message))
            self.statements.add_mark(node, judged)
            met.append(judged)
        return met

    def _check_maths(self, node: nodes.math | nodes.math_block) -> None:
        tex, role = node.astext(), node.get("role")
        if "step" in node:
            self.statements.add_formula(node, "step", node["step"])
        if role == "proved" or (is_output(node) and not isinstance(node.parent, nodes.title)):
            return
        marks = self._meet_marks(node, [written for _, written in find_marks(tex)])
        shown = replace_marks(tex, shown_in_tex)
        node[:] = [nodes.Text(shown)]
        if not (self.page.is_strict or marks or role):
            return
        found = examine(
            tex, _values(marks), displayed=isinstance(node, nodes.math_block), declared=bool(role)
        )
        for judged in marks:
            judged.is_summed |= judged.at.mark in found.summed
        if self.page.is_strict:
            self._report_unmarked(node, found.unmarked, in_maths=True)
            if not found.is_readable:
                node[:] = [nodes.Text("?")]  # or each output would report it again
        else:  # it may use the host's macros, and restate what no page here has proved
            found.identities, found.faults = [], found.faults if found.is_readable else []
        self.record.equalities |= found.equalities
        if role:
            self.statements.add_formula(node, role, shown)
        if found.faults or found.identities:
            place = self.locator.find(tex, self.locator.near(node))
            self.record.inline_identities += [
                (place, identity, surroundings(node)) for identity in found.identities
            ]
            self.record.faults += map(place.fault, found.faults)

    def _check_image(self, node: nodes.image) -> None:
        alt, place = node.get("alt", "").strip(), self.locator.near(node)
        figure = next((a for a in ancestors(node) if isinstance(a, nodes.figure)), None)
        if figure is None or not any(c.astext().strip() for c in figure.findall(nodes.caption)):
            self.record.faults.append(place.fault("the figure needs a caption"))
        if len(alt.split()) < _FEWEST_WORDS_IN_ALT_TEXT or alt == node["uri"]:
            self.record.faults.append(place.fault("the figure needs alt text that describes it"))

    def _meet_marks_in_alt_text(self, node: nodes.image) -> None:
        pieces = alt_text_pieces(node.get("alt", "").strip())
        if marks := [piece for piece in pieces if isinstance(piece, Mark)]:
            node["alt"] = "".join(p.shown if isinstance(p, Mark) else p for p in pieces)
            self._meet_marks(node, marks)

    def _check_sums(self, passage: Passage) -> None:
        holders = passage.node.findall(lambda node: node in self.marks_at)
        marks = [judged for node in holders for judged in self.marks_at[node]]  # type: ignore[index]
        if marks and (values := _values(marks)) is not None:
            found = examine_prose(passage.pieces, values)
            places = {judged.at.mark: judged.at.place for judged in marks}
            near = self.locator.near(passage.node)
            self.record.faults += [places.get(at, near).fault(why) for at, why in found.faults]
            for judged in marks:
                judged.is_summed |= judged.at.mark in found.summed

    def _check_words(self, passage: Passage) -> None:
        self._report_unmarked(passage.node, unmarked_numbers(passage.pieces), in_maths=False)
        for part, number in typed_references(passage.pieces):
            if self._might_be_ours(part.lower(), number):
                link = _LINKS.get(part.lower(), "{numref}`label`")
                place = self.locator.find_number(number, self.locator.near(passage.node))
                message = (
                    f"{part} {number} is typed, so nothing keeps it right: link to it with {link}, "
                    "or if it is another work's, cite that in the same sentence"
                )
                self.record.faults.append(place.fault(message))

    def _might_be_ours(self, part: str, number: str) -> bool:
        """A plain "Table 2" can only be this page's own second table."""
        kind = _NUMBERED_PLAINLY.get(part)
        if kind is None or not number.isdigit():
            return True
        return int(number) <= len(list(self.document.findall(kind)))

    def _report_unmarked(self, node: nodes.Element, numbers: list[str], *, in_maths: bool) -> None:
        for number in numbers:
            place = self.locator.find_number(number, self.locator.near(node))
            self.record.faults.append(place.fault(how_to_mark(number, in_maths=in_maths)))

    def _fault_at(self, node: nodes.Element, text: str, message: str) -> None:
        self.record.faults.append(self.locator.find(text, self.locator.near(node)).fault(message))


def _values(marks: list[JudgedMark]) -> dict[str, float] | None:
    """The marks' numbers by expression, unless one is wrong, which would make any sum wrong too."""
    if not all(judged.is_sound for judged in marks):
        return None
    return {m.at.mark.expression: m.value["number"] for m in marks if "number" in m.value}


def _is_heading(node: nodes.Element) -> bool:
    return isinstance(node, nodes.title) and isinstance(node.parent, nodes.section)
