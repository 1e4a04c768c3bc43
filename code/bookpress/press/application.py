"""A Sphinx application set up as Jupyter Book's is, and kept for as many builds as wanted."""

# ruff: noqa: E402

import io
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bookpress.press import shortcuts

shortcuts.take()  # which must come before the imports below

from jupyter_book.config import get_final_config
from pybtex.exceptions import PybtexError
from sphinx.application import Sphinx
from sphinx.errors import ExtensionError, SphinxError

from bookpress.checks.build import checks_of
from bookpress.errors import BookError, UsageError
from bookpress.internals import docutils_isolated
from bookpress.press.outputs import outputs_of
from bookpress.press.progress import Progress
from bookpress.press.state import State
from bookpress.project import Project
from bookpress.site.builder import BookBuilder
from claimcheck.faults import Fault


class Press:
    """Builds the book, starting from what an earlier build handed on."""

    def __init__(self, app: Sphinx, state: State) -> None:
        if not isinstance(app.builder, BookBuilder):
            raise UsageError("_config.yml does not name bookpress.site: use jupyter-book build")
        self._app, self._checks, self._outputs = app, checks_of(app.env), outputs_of(app)
        self._checks.freshness, self._outputs.edition = state.freshness, state.edition
        self._progress = Progress(app)

    @property
    def state(self) -> State:
        """What to hand to the next build."""
        return State(self._checks.freshness, self._outputs.edition)

    def pdf(self, project: Project, address: str) -> bytes | None:
        """Make the PDF that belongs at an address on the site, if one does."""
        return self._outputs.pdf(project, address)

    def build(self) -> None:
        """Check and write whatever has changed, or raise `BookError`."""
        try:
            with self._progress.reported():
                self._app.build()
        except SphinxError as error:
            if isinstance(error, ExtensionError):  # a defect in code, which needs its traceback
                raise
            raise BookError([Fault("_toc.yml", 0, str(error))]) from None
        finally:
            self._checks.stop()


@contextmanager
def open_press(project: Project, folder: Path, state: State, pdfs: list[str]) -> Iterator[Press]:
    """The site is written to `folder`/html. `pdfs` may hold "book" and "pages"."""
    overrides = {
        "latex_individualpages": False,
        "external_toc_path": (project.root / "_toc.yml").as_posix(),
        "bookpress_cache": str(project.build_folder / "cache"),
        "bookpress_own_command": True,
        "bookpress_pdfs": pdfs,
    }
    config, _ = get_final_config(
        user_yaml=project.root / "_config.yml", cli_config=overrides, sourcedir=project.root
    )
    with docutils_isolated():
        try:
            # Warnings become faults, which the caller prints.
            app = Sphinx(
                project.root, None, folder / "html", folder / "doctrees", "html", config,
                status=None, warning=io.StringIO(), freshenv=not state.freshness.records,
            )  # fmt: skip
        except SphinxError as error:
            raise BookError([_fault_in_settings(project, error)]) from None
        logging.getLogger("sphinx").setLevel(logging.WARNING)  # debug lines cost time unprinted
        yield Press(app, state)


def _fault_in_settings(project: Project, error: SphinxError) -> Fault:
    if isinstance(cause := error.__cause__, PybtexError):
        bibliography = str(project.config["bibtex_bibfiles"][0])
        return Fault(bibliography, getattr(cause, "lineno", None) or 0, str(cause))
    return Fault("_toc.yml" if "[etoc]" in str(error) else "_config.yml", 0, str(error))
