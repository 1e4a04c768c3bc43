"""Set slow work going on another core while Sphinx loads. A wrong guess here costs only time."""

import re
import threading

from bookpress.checks.page_size import size_fault
from bookpress.files import digest
from bookpress.press.state import State
from bookpress.project import Project
from bookpress.running import processes
from bookpress.running.inputs import outdated

_CODE = re.compile(rb"`[^`]*`|\$[^$]*\$")  # cells, marks, derivations and maths


def code_in(project: Project) -> str:
    """A rough hash of all in the pages that is not plain prose."""
    pages = project.page_files()
    texts = (page.read_bytes() for page in pages if page.is_file() and not size_fault(page))
    return digest(b"".join(code for text in texts for code in _CODE.findall(text)))


def begin(project: Project, last: State, *, prints_the_book: bool) -> None:
    """Load the workers' libraries if anything seems to need running, and lay out the last PDF."""
    pages = {str(project.root / record.file) for record in last.freshness.records.values()}
    changed = {known.name for known in outdated(last.freshness.inputs)}
    if changed - pages or last.code != code_in(project):
        processes.start_server()
    if prints_the_book and last.passed and len(changed) < len(pages) / 2:
        from bookpress.printing.documents import rehearse_book

        threading.Thread(target=rehearse_book, args=[project, dict(last.edition.fragments)]).start()
