"""Put pages together as a handout or as the whole book."""

import json
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

import typst

from bookpress.errors import BookError
from bookpress.pdf.compiler import compile_pdf, lay_out
from bookpress.pdf.markup import string
from bookpress.printing.fragments import Markup, Piece
from bookpress.printing.index import add_index
from bookpress.printing.paper import Paper
from bookpress.printing.placement import placed
from bookpress.printing.pointers import Whereabouts, settled
from bookpress.printing.selection import Extract, Fragments, Request, Wanted, extracts
from bookpress.project import Project
from claimcheck.faults import Fault

_TEMPLATE = Path(__file__).with_name("template")
_OPENING = '#import "template.typ": *\n#show: pages\n'
_BOOK_IMPORT = '#import "book.typ": *\n'
_NEW_PAGE = Markup("#pagebreak(weak: true)\n")
_SOLUTIONS = Piece("heading", Markup("#heading(depth: 2)[Solutions]\n"), lines=2)
_one_book_at_a_time = threading.Lock()  # so that a rehearsal is finished, and not repeated


@dataclass(frozen=True)
class Options:
    """What the `handout` command can vary."""

    title: str | None = None
    paper: str = "either"
    solutions: bool = False
    code: bool = True
    font_size: float | None = None  # in points


def handout(project: Project, fragments: Fragments, request: Request, options: Options) -> bytes:
    """What is asked for as one PDF, with the works that it cites."""
    chosen = extracts(project, fragments, request)
    whereabouts = Whereabouts(project, fragments, chosen)
    parts: list[Markup] = []
    for extract in chosen:
        own = _parts(extract, options)
        if extract.is_partial:  # which it says below its title
            own.insert(1, Markup(f"#left-out({string(whereabouts.left_out(extract))})\n"))
        elif parts:
            parts.append(_NEW_PAGE)
        parts += own
    links = {link for markup in parts for link in markup.links}
    missing = links.difference(*(markup.anchors for markup in parts))
    works = {name: entry for page in fragments.values() for name, entry in page.works.items()}
    if cited := [name for name in works if name in missing]:
        entries = "".join(works[name] for name in cited)
        parts.append(Markup(f"#closing[References][{entries}]\n", anchors=set(cited)))
    if elsewhere := whereabouts.chapters(missing):
        parts.append(Markup(f"#closing[Elsewhere in the book][#{string(elsewhere)}]\n"))
    titles = "; ".join(fragments[extract.docname].title for extract in chosen)
    culprit = f"{chosen[0].docname}.md" if len(chosen) == 1 else "_toc.yml"
    return typeset(
        project, parts, options,
        title=options.title or titles, culprit=culprit, whereabouts=whereabouts,
    )  # fmt: skip


def page_pdf(project: Project, fragments: Fragments, docname: str) -> bytes:
    """One page as the site offers it."""
    return handout(project, fragments, Request(Wanted(frozenset([docname]))), Options())


def whole_book(project: Project, fragments: Fragments) -> bytes:
    """Every page, with solutions, between a cover and an index."""
    with _one_book_at_a_time:
        return _compile(*_book(project, fragments), culprit="_toc.yml")


def rehearse_book(project: Project, fragments: Fragments) -> None:
    """Lay the book out, so that this process can then print a revision of it quickly."""
    # The revision may mend an error, and reports it if not.
    with _one_book_at_a_time, suppress(typst.TypstError):
        lay_out(*_book(project, fragments))


def typeset(
    project: Project,
    parts: Sequence[Markup],
    options: Options,
    *,
    title: str,
    culprit: str,
    opening: str = _OPENING,
    files: Mapping[str, bytes] | None = None,
    whereabouts: Whereabouts | None = None,
) -> bytes:
    """Compile the parts after `opening`, which may import the template or any of `files`.

    Raises:
        BookError: If Typst refuses, with the fault laid on the file `culprit`.
    """
    source = opening + "\n".join(settled(parts, whereabouts))
    inputs = _inputs(project, parts, options, title, form="handout")
    return _compile(source, inputs | dict(files or {}), culprit=culprit)


def _book(project: Project, fragments: Fragments) -> tuple[str, dict[str, bytes]]:
    """Each page has a file of its own, so that an edit spoils what Typst remembers of no other."""
    options = Options(solutions=True)
    pages = extracts(project, fragments, Request(Wanted(frozenset(fragments))))
    index = add_index(project, fragments, pages)
    bodies = [_parts(page, options) for page in pages] + ([[index]] if index else [])
    parts = [part for body in bodies for part in body]
    inputs = _inputs(project, parts, options, project.title, form="book")
    sources = iter(settled(parts, Whereabouts(project, fragments, pages)))
    for place, body in enumerate(bodies):
        inputs[f"{place}.typ"] = (_BOOK_IMPORT + "\n".join(islice(sources, len(body)))).encode()
    part_of = {name: part.caption for part in project.parts for name in part.docnames}
    rows = [
        f"(part: {string(part_of.get(page.docname, ''))}, "
        f"sections: {len(fragments[page.docname].sections) + bool(page.solutions)}), "
        for page in pages
    ]
    rows += ['(part: "", sections: 0), '] if index else []
    return f"{_BOOK_IMPORT}#book(({''.join(rows)}))", inputs


def _inputs(
    project: Project, parts: Sequence[Markup], options: Options, title: str, *, form: str
) -> dict[str, bytes]:
    settings = Paper(options.paper, options.font_size).settings | {
        "form": form,
        "title": title,
        "has-own-title": bool(options.title),
        "book": project.title,
        "author": str(project.config.get("author", "")),
        "credit": project.credit,
        "notice": str(project.config.get("copyright", "")),
        "code": options.code,
    }
    inputs = {name: image for markup in parts for name, image in markup.images.items()}
    inputs |= {path.name: path.read_bytes() for path in _TEMPLATE.glob("*.typ")}
    return inputs | {"settings.json": json.dumps(settings).encode()}


def _compile(source: str, inputs: dict[str, bytes], *, culprit: str) -> bytes:
    try:
        return compile_pdf(source, inputs)
    except typst.TypstError as error:
        raise BookError([Fault(culprit, 0, f"cannot make the PDF: {error.message}")]) from None


def _parts(extract: Extract, options: Options) -> list[Markup]:
    pieces = extract.text
    if options.solutions and extract.solutions:
        pieces = [*pieces, _SOLUTIONS, *extract.solutions]
    if not options.code:
        pieces = list(map(_without_code, pieces))
    return placed(pieces, Paper(options.paper, options.font_size))


def _without_code(piece: Piece) -> Piece:
    """The template leaves out cells itself, since they may stand inside other pieces."""
    if piece.kind == "code":
        return replace(piece, lines=0)
    return replace(piece, markup=piece.without_code, lines=3) if piece.without_code else piece
