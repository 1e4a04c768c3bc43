"""Put pages together as a handout or as the whole book."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import typst

from bookpress.errors import BookError
from bookpress.pdf.compiler import compile_pdf
from bookpress.pdf.markup import string
from bookpress.printing.fragments import Fragment, Markup
from bookpress.project import Project
from claimcheck.faults import Fault

Fragments = Mapping[str, Fragment]  # every page, in order, by docname

_TEMPLATE = Path(__file__).with_name("template.typ")
_TEXT_SIZE = 10.5  # points
#: In millimetres. "either" is as wide as A4 and as tall as Letter, so it prints on both unscaled.
_PAGES = {"a4": (210, 297), "letter": (215.9, 279.4), "either": (210, 279)}
_SOLUTIONS = Markup("#heading(level: 2)[Solutions]\n")


@dataclass(frozen=True)
class Options:
    """What the `handout` command can vary."""

    title: str | None = None
    paper: str = "either"
    solutions: bool = False
    code: bool = True
    font_size: float | None = None  # in points


def handout(
    project: Project, fragments: Fragments, docnames: Sequence[str], options: Options
) -> bytes:
    """These pages as one PDF, with the works that they cite."""
    parts = [part for name in docnames for part in _parts(fragments, name, options)]
    links = {link for markup in parts for link in markup.links}
    works = {name: entry for page in fragments.values() for name, entry in page.works.items()}
    if cited := [name for name in works if name in links]:
        entries = "".join(works[name] for name in cited)
        parts.append(Markup(f"#closing[References][{entries}]\n", anchors=set(cited)))
    elsewhere = "; ".join(
        f"Chapter {chapter.number}, {fragments[chapter.docname].title}"
        for chapter in project.chapters
        if f"{chapter.docname}#" in links and chapter.docname not in docnames
    )
    if elsewhere:
        parts.append(Markup(f"#closing[Elsewhere in the book][#{string(elsewhere)}]\n"))
    titles = "; ".join(fragments[name].title for name in docnames)
    culprit = f"{docnames[0]}.md" if len(docnames) == 1 else "_toc.yml"
    return _compile("handout", project, parts, options, options.title or titles, culprit)


def page_pdf(project: Project, fragments: Fragments, docname: str) -> bytes:
    """One page as the site offers it."""
    return handout(project, fragments, [docname], Options())


def whole_book(project: Project, fragments: Fragments) -> bytes:
    """Every page, with solutions."""
    options = Options(solutions=True)
    parts = [part for name in fragments for part in _parts(fragments, name, options)]
    return _compile("book", project, parts, options, project.title, "_toc.yml")


def _parts(fragments: Fragments, docname: str, options: Options) -> list[Markup]:
    fragment = fragments[docname]
    with_solutions = options.solutions and fragment.solutions.source
    return [fragment.text, _SOLUTIONS, fragment.solutions] if with_solutions else [fragment.text]


def _compile(
    form: str,
    project: Project,
    parts: list[Markup],
    options: Options,
    title: str,
    culprit: str,
    opening: str = '#import "template.typ": *\n#show: pages\n',
    templates: Mapping[str, bytes] | None = None,
) -> bytes:
    settings = {
        "form": form,
        "title": title,
        "has-own-title": bool(options.title),
        "book": project.title,
        "author": str(project.config.get("author", "")),
        "credit": project.credit,
        "notice": str(project.config.get("copyright", "")),
        "page": _PAGES[options.paper],
        "size": options.font_size or _TEXT_SIZE,
        "code": options.code,
        "anchors": {anchor: True for markup in parts for anchor in sorted(markup.anchors)},
    }
    files = {name: image for markup in parts for name, image in markup.images.items()}
    files |= {
        "template.typ": _TEMPLATE.read_bytes(),
        "settings.json": json.dumps(settings).encode(),
    }
    files |= templates or {}
    try:
        return compile_pdf(opening + "\n".join(markup.source for markup in parts), files)
    except typst.TypstError as error:
        raise BookError([Fault(culprit, 0, f"cannot make the PDF: {error.message}")]) from None
