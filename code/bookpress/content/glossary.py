"""Tie the glossary to the chapters: each entry to its definition, and a term's uses to its entry.

The glossary is the page with `glossary:` in its header. A chapter defines a term by setting it in
bold. An entry's other names stand in italics after the words "Also called".
"""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from docutils import nodes
from sphinx.transforms import SphinxTransform
from sphinx.util import logging

from bookpress.checks.build import checks_of
from bookpress.checks.nodes import derivation
from bookpress.checks.records import PageRecord, Term
from bookpress.content.lessons import is_in_lesson
from bookpress.content.links import destination
from bookpress.content.live import interactive
from bookpress.content.origins import spoiler_around
from bookpress.content.wording import words_of
from bookpress.trees import ancestors

_OTHER_NAMES = "also called"
_MOST_WORDS_IN_A_TERM = 6
_HEADER = "write glossary: {everyday: [...]}, listing the terms that are also common words"
#: A term is not offered for looking up inside these.
_NOT_PROSE = (nodes.table, nodes.block_quote, nodes.citation, derivation, interactive)
logger = logging.getLogger(__name__)


class NoteTerms(SphinxTransform):
    """Records a page's bold phrases or, on the glossary, its entries, and gives them anchors."""

    default_priority = 730

    def apply(self, **kwargs: Any) -> None:
        page = checks_of(self.env).reading.pages[self.env.docname]
        signposts, header = page.record.signposts, page.source.notebook.metadata
        if "glossary" not in header:
            signposts.definitions = self._definitions()
            return
        settings = header["glossary"] or {}
        everyday = settings.get("everyday", []) if isinstance(settings, dict) else None
        if not isinstance(everyday, list):
            page.record.fault(1, _HEADER)
            return
        unmet = {_key(str(word)) for word in everyday}
        for item in self.document.findall(nodes.definition_list_item):
            name = words_of(item[0])
            anchor = f"term-{nodes.make_id(name)}"
            if any(term.anchor == anchor for term in signposts.terms):
                logger.warning('"%s" has an entry already: merge the two', name, location=item[0])
            item[0]["ids"].insert(0, anchor)  # type: ignore[index]
            other_names = tuple(_other_names(item))
            signposts.terms.append(Term(anchor, name, other_names, _key(name) in unmet))
            unmet.discard(_key(name))
        for word in sorted(unmet):
            page.record.fault(1, f'"{word}" is listed as everyday, but has no entry: remove it')

    def _definitions(self) -> dict[str, str]:
        found: dict[str, str] = {}
        for bold in self.document.findall(nodes.strong):
            key = _key(words_of(bold))
            is_short = 0 < len(key.split()) <= _MOST_WORDS_IN_A_TERM
            if is_short and key not in found and not (spoiler_around(bold) or is_in_lesson(bold)):
                found[key] = f"defines-{key.replace(' ', '-')}"
                bold["ids"].append(found[key])
        return found


def link_terms(tree: nodes.document, docname: str, records: Mapping[str, PageRecord]) -> None:
    """On the glossary, lead each entry to its definition. Elsewhere, mark the uses of terms."""
    if terms := records[docname].signposts.terms:
        _link_entries(tree, docname, terms, records)
        return
    for home, record in sorted(records.items()):
        if record.signposts.terms:
            _mark_uses(tree, home, record.signposts.terms)


def _key(phrase: str) -> str:
    """What "The p-values." and "p value" have in common."""
    words = re.findall(r"[^\W_]+", re.sub("['’]", "", phrase.lower()))
    if len(words) > 1 and words[0] in ("the", "a", "an"):
        del words[0]
    key = " ".join(words)
    return key.removesuffix("s") if len(key) > 1 else key


def _other_names(item: nodes.Element) -> Iterator[str]:
    for paragraph in item.findall(nodes.paragraph):
        said = ""
        for child in paragraph.children:
            if isinstance(child, nodes.emphasis) and _OTHER_NAMES in " ".join(said.lower().split()):
                yield words_of(child)
            said += child.astext()


def _link_entries(
    tree: nodes.document, docname: str, terms: list[Term], records: Mapping[str, PageRecord]
) -> None:
    """A link gains the `passage` that defines its term, and the term lists them as `defined_at`."""
    headwords = {_key(term.name) for term in terms}
    for item, term in zip(tree.findall(nodes.definition_list_item), terms, strict=True):
        places = []
        for link in item.findall(nodes.reference):
            page, anchor = destination(link, docname) or ("", "")
            if page in records and not anchor:
                anchor = _definition_of(term, records[page].signposts.definitions, headwords)
                link["passage"] = anchor
            if page in records and anchor:
                places.append((page, anchor))
        item[0].attributes.update(term=term, defined_at=places)  # type: ignore[attr-defined]
        if not places:
            logger.warning(
                'no page that this entry links to defines "%s": set the term in bold there, '
                "or link to the very place with {ref} or {numref}",
                term.name,
                location=item[0],
            )


def _definition_of(term: Term, definitions: Mapping[str, str], headwords: set[str]) -> str:
    """The anchor of the bold name, or else of its bold opening, as "clustered" opens a term."""
    words = _key(term.name).split()
    openings = [" ".join(words[:length]) for length in range(len(words) - 1, 0, -1)]
    keys = [*map(_key, (term.name, *term.other_names))]
    keys += [opening for opening in map(_key, openings) if opening not in headwords]
    return next((definitions[key] for key in keys if key in definitions), "")


def _mark_uses(tree: nodes.document, home: str, terms: list[Term]) -> None:
    """Wrap each term's first use in a section, unless it is defined there, with `look_up`."""
    by_key = {_key(term.name): term for term in terms}
    longest_first = sorted((term.name for term in terms), key=len, reverse=True)
    spellings = (r"[-\s]".join(map(re.escape, re.split("[- ]", name))) for name in longest_first)
    uses = re.compile(rf"(?<![\w-])(?:{'|'.join(spellings)})s?(?![\w-])", re.IGNORECASE)
    met = {(_section_of(bold), _key(words_of(bold))) for bold in tree.findall(nodes.strong)}
    for paragraph in list(filter(_is_prose, tree.findall(nodes.paragraph))):
        section = _section_of(paragraph)
        for text in [child for child in paragraph.children if isinstance(child, nodes.Text)]:
            words, copied = text.astext(), 0
            pieces: list[nodes.Node] = []
            for use in uses.finditer(words):
                term = by_key.get(key := _key(use[0]))
                if term and not term.is_everyday and (section, key) not in met:
                    met.add((section, key))
                    pieces.append(nodes.Text(words[copied : use.start()]))
                    pieces.append(nodes.inline("", use[0], look_up=(home, term.anchor)))
                    copied = use.end()
            if pieces:
                # By identity, since two runs of text in a paragraph may be equal.
                place = next(n for n, child in enumerate(paragraph.children) if child is text)
                paragraph[place : place + 1] = [*pieces, nodes.Text(words[copied:])]


def _is_prose(paragraph: nodes.paragraph) -> bool:
    is_apart = any(isinstance(holder, _NOT_PROSE) for holder in ancestors(paragraph))
    return not (is_apart or spoiler_around(paragraph))


def _section_of(node: nodes.Element) -> nodes.section | None:
    return next((holder for holder in ancestors(node) if isinstance(holder, nodes.section)), None)
