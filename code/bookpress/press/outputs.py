"""Hand each checked page to the site, the PDFs and the notebooks, and write what they make."""

from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import cast

from sphinx.application import Sphinx

from bookpress import internals
from bookpress.checks.extension import EARLY
from bookpress.content.lessons import deck_of
from bookpress.content.page import CheckedPage, book_of
from bookpress.errors import BookError, DiskError
from bookpress.notebooks.export import notebook
from bookpress.press.state import Edition
from bookpress.printing.cutting import write_fragment
from bookpress.printing.documents import page_pdf, whole_book
from bookpress.printing.worksheets import Sheet, sheet_pdf, sheets_of
from bookpress.project import Project, page_name
from bookpress.running import processes
from bookpress.site import extension as site
from bookpress.site import saving
from bookpress.site.builder import BookBuilder
from claimcheck.faults import Fault

_WHOLE_BOOK = "pdf/book.pdf"
_MANY_PAGES = 10  # whose PDFs need the memory that running them took


class Outputs:
    """Collects pages as they are resolved, prints them once all pass, and writes the files."""

    def __init__(self) -> None:
        self.edition = Edition()
        self._passed_sheets: dict[str, list[Sheet]] = {}  # in any build of this process
        self._changed: list[str] = []
        self._notebooks: dict[str, bytes] = {}
        self._sheets: dict[str, list[Sheet]] = {}
        self._pdfs: dict[str, Future[bytes]] = {}

    def start(self, app: Sphinx, *details: object) -> None:
        """Forget the pages of a build that failed. Those that matter will come again."""
        self._changed, self._notebooks, self._sheets, self._pdfs = [], {}, {}, {}
        if isinstance(app.builder, BookBuilder):
            app.builder.start(self.edition.searchable)

    def take_page(self, app: Sphinx, page: CheckedPage) -> None:
        """Convert a page. What cannot be converted is logged, and so fails the build."""
        if not isinstance(app.builder, BookBuilder):
            return
        self._changed.append(page.docname)
        self._sheets[page.docname] = list(sheets_of(page))
        if self._sheets[page.docname]:
            # Its sheets are its PDFs, and its keys belong in neither the book nor a notebook.
            self.edition.fragments.pop(page.docname, None)
            app.builder.take_page(page, {})
            return
        fragment = self.edition.fragments[page.docname] = write_fragment(page)
        downloads = {}
        if page.docname == page.book.front_page:
            downloads["The whole book as a PDF"] = _WHOLE_BOOK
        elif fragment.stands_alone:
            downloads["PDF"] = _pdf_of(page.docname)
        if content := notebook(page, app.config.bookpress_notebook_packages):
            downloads["Notebook"] = _notebook_of(page.docname)
            self._notebooks[_notebook_of(page.docname)] = content
        if page.lesson:
            downloads["Slides"] = f"{deck_of(page.docname)}.html"
        app.builder.take_page(page, downloads)

    def start_printing(self, app: Sphinx) -> None:
        """Begin the PDFs of the pages that changed, and the whole book's if it is wanted."""
        book, wanted = book_of(app.env), app.config.bookpress_pdfs
        self.edition.keep_only(book.docnames)
        fragments = self.edition.fragments
        # Typst lets go of the interpreter, so this overlaps with writing the pages.
        pool = ThreadPoolExecutor(2)
        if "book" in wanted and len(self._changed) >= _MANY_PAGES:
            processes.stop_server()
        if "book" in wanted:
            self._pdfs[_WHOLE_BOOK] = pool.submit(whole_book, book, fragments)
        for name in self._changed if "pages" in wanted else ():
            if name in fragments and fragments[name].stands_alone:
                self._pdfs[_pdf_of(name)] = pool.submit(page_pdf, book, fragments, name)
            printed = self.edition.sheets.get(name, {})
            for sheet in self._sheets[name]:
                if printed.get(sheet.address) != sheet.fingerprint:
                    self._pdfs[sheet.address] = pool.submit(sheet_pdf, book, sheet)
        pool.shutdown(wait=False)
        if not app.config.bookpress_own_command:
            self._await_pdfs()  # Jupyter Book writes straight into the published site

    def write(self, app: Sphinx, error: Exception | None) -> None:
        """Put the PDFs and notebooks beside the site's pages, and remove those of no page."""
        if error:
            return
        out, docnames = Path(app.outdir), book_of(app.env).docnames
        files = self._await_pdfs() | self._notebooks
        unchanged = [name for name in docnames if name not in self._changed]
        wanted = {*files, _WHOLE_BOOK, *map(_pdf_of, unchanged), *map(_notebook_of, unchanged)}
        self._passed_sheets |= self._sheets
        for name, sheets in self._sheets.items():
            on_offer = sheets if "pages" in app.config.bookpress_pdfs else []
            self.edition.sheets[name] = {sheet.address: sheet.fingerprint for sheet in on_offer}
        wanted.update(*self.edition.sheets.values())
        for path in (*out.glob("pdf/*"), *out.glob("notebooks/*")):
            if path.relative_to(out).as_posix() not in wanted:
                path.unlink()
        try:
            for name, content in files.items():
                (out / name).parent.mkdir(exist_ok=True)
                (out / name).write_bytes(content)
            saving.write_scripts(out)
        except OSError as trouble:
            raise DiskError(trouble.strerror) from None
        for folder in (out / "pdf", out / "notebooks"):
            if folder.is_dir() and not any(folder.iterdir()):
                folder.rmdir()

    def pdf(self, project: Project, address: str) -> bytes | None:
        """One PDF, made on request, or None if the site has none at that address."""
        fragments = self.edition.fragments
        if address == _WHOLE_BOOK:
            return whole_book(project, fragments)
        for docname in project.docnames:
            if address == _pdf_of(docname) and docname in fragments:
                return page_pdf(project, fragments, docname)
            for sheet in self._passed_sheets.get(docname, ()):
                if address == sheet.address:
                    return sheet_pdf(project, sheet)
        return None

    def _await_pdfs(self) -> dict[str, bytes]:
        failures = [future.exception() for future in self._pdfs.values()]
        faults: list[Fault] = [f for e in failures if isinstance(e, BookError) for f in e.faults]
        if faults:  # the whole book's PDF fails with any page's, and names none
            raise BookError([fault for fault in faults if fault.file != "_toc.yml"] or faults)
        return {name: future.result() for name, future in self._pdfs.items()}


def connect(app: Sphinx) -> Outputs:
    """Add the content and every output to an application."""
    app.setup_extension("bookpress.content")
    site.connect(app)
    outputs = Outputs()
    app.add_config_value("bookpress_notebook_packages", [], "env")
    app.add_config_value("bookpress_pdfs", ["book", "pages"], "")
    app.connect("env-before-read-docs", outputs.start)
    app.connect("bookpress-page", outputs.take_page)
    app.connect("bookpress-passed", outputs.start_printing)
    app.connect("build-finished", outputs.write, priority=EARLY)
    return outputs


def outputs_of(app: Sphinx) -> Outputs:
    """The outputs of an application that has the press."""
    return cast("Outputs", internals.extension_state(app.env, "bookpress.press"))


def _pdf_of(docname: str) -> str:
    return f"pdf/{page_name(docname)}.pdf"


def _notebook_of(docname: str) -> str:
    return f"notebooks/{page_name(docname)}.ipynb"
