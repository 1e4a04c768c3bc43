"""Say what a build is doing every few seconds, so that a short one says nothing."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from sphinx.application import Sphinx

from bookpress.checks.extension import EARLY

_SECONDS_BETWEEN_LINES = 3


class Progress:
    """Follows an application's builds by their events."""

    def __init__(self, app: Sphinx) -> None:
        self._doing = ""
        self._docnames: list[str] = []
        app.connect("env-before-read-docs", self._note_pages)
        app.connect("source-read", self._note_page)
        app.connect("env-check-consistency", self._note_verdict, priority=EARLY)
        app.connect("bookpress-passed", self._note_writing, priority=EARLY)

    @contextmanager
    def reported(self) -> Iterator[None]:
        """Run one build in this block."""
        self._doing = "Reading the pages"
        finished = threading.Event()
        reporter = threading.Thread(target=self._report, args=[finished], daemon=True)
        reporter.start()
        try:
            yield
        finally:
            finished.set()
            reporter.join()

    def _report(self, finished: threading.Event) -> None:
        said = ""
        while not finished.wait(_SECONDS_BETWEEN_LINES):
            if self._doing != said:
                said = self._doing
                print(f"{said}…", file=sys.stderr, flush=True)

    def _note_pages(self, app: Sphinx, env: object, docnames: list[str]) -> None:
        self._docnames = docnames

    def _note_page(self, app: Sphinx, docname: str, source: object) -> None:
        if docname in self._docnames:
            place = f"{self._docnames.index(docname) + 1} of {len(self._docnames)}"
            self._doing = f"Running and checking {docname} ({place})"

    def _note_verdict(self, *details: object) -> None:
        self._doing = "Checking proofs and links"

    def _note_writing(self, app: Sphinx) -> None:
        self._doing = "Writing the site" + (" and its PDFs" if app.config.bookpress_pdfs else "")
