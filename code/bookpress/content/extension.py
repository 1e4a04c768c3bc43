"""Connect the content to Sphinx. The event `bookpress-page` gives each changed `CheckedPage`."""

from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util import logging

from bookpress.checks.build import checks_of
from bookpress.checks.extension import EARLY
from bookpress.content import (
    asides,
    boxes,
    cells,
    citations,
    exercises,
    glossary,
    ledger,
    lessons,
    live,
    numbering,
    origins,
    plans,
    questions,
    slides,
    worksheets,
)
from bookpress.content.page import CheckedPage, book_of
from bookpress.content.unsolved import check_without_solutions
from bookpress.project import Project

logger = logging.getLogger(__name__)


def connect(app: Sphinx) -> Project:
    """Add the directives and transforms, and return the book."""
    app.setup_extension("bookpress")
    app.setup_extension("sphinxcontrib.bibtex")
    citations.register()
    app.add_event("bookpress-page")
    app.add_role("chapter", numbering.ChapterRole())
    app.add_directive("exercise", exercises.ExerciseDirective)
    app.add_directive("solution", exercises.SolutionDirective)
    app.add_directive("solution-start", exercises.SolutionDirective)
    app.add_directive("solution-end", exercises.SolutionEndDirective)
    for name in ("answer", "choice", "compare"):
        app.add_directive(name, questions.QuestionDirective)
    app.add_role("misconception", questions.MisconceptionRole())
    app.add_directive("fold", boxes.FoldDirective)
    app.add_directive("ledger", ledger.LedgerDirective)
    for name in ("margin", "sidebar"):
        app.add_directive(name, asides.AsideDirective, override=True)
    for name in ("dropdown", "toggle"):
        app.add_directive(name, asides.DropdownDirective, override=True)
    lessons.connect(app)
    plans.connect(app)
    worksheets.connect(app)
    app.add_transform(exercises.GatherSolutions)
    app.add_transform(live.AddLiveFigures)
    app.add_transform(cells.ArrangeCells)
    app.add_transform(asides.PlaceFootnotes)
    app.add_transform(questions.PrepareQuestions)
    app.add_transform(numbering.NumberPage)
    app.add_transform(numbering.NumberSections)
    app.add_transform(glossary.NoteTerms)
    app.add_transform(origins.NoteSources)
    app.add_post_transform(numbering.ResolveNumbers)
    app.connect("config-inited", _configure, priority=EARLY)
    app.connect("builder-inited", _own_the_book)
    app.connect("source-read", cells.keep_removed_code)
    app.connect("bookpress-resolved", _finish_page)
    return Project(Path(app.srcdir), Path(app.outdir).parent)


def _configure(app: Sphinx, config: Config) -> None:
    config.numfig = False
    config.bibtex_reference_style = config.bibtex_default_style = citations.STYLE
    config.bibtex_cite_id, config.bibtex_tooltips = "cite-{key}", False
    # A table that comes both as Markdown and as HTML can be printed only from the first.
    config.nb_mime_priority_overrides = [("html", "text/markdown", 0)]


def _own_the_book(app: Sphinx) -> None:
    checks_of(app.env).owns_the_book = True


def _finish_page(app: Sphinx, docname: str, tree: nodes.document) -> None:
    book, checks = book_of(app.env), checks_of(app.env)
    records = checks.freshness.records
    titles = {name: title.astext() for name, title in app.env.titles.items()}
    if docname not in book.docnames:
        logger.warning("list this page among the chapters in _toc.yml", location=docname)
    if page := checks.reading.pages.get(docname):
        if not any(worksheets.worksheets_in(tree)):  # a page of those has no notebook
            check_without_solutions(page, tree, checks.reading.runner)
        if docname == book.front_page:  # reading any page again copies the scripts again
            page.record.inputs += live.script_inputs(book)
    ledger.fill(tree, book, titles, records)
    citations.keep_pages_with_their_numbers(tree)
    lesson = slides.take_lesson(tree)
    glossary.link_terms(tree, docname, records)
    origins.trace_statements(tree, records)
    files = records[docname].notebook_files
    app.emit("bookpress-page", CheckedPage(docname, tree, book, titles, files, lesson))
