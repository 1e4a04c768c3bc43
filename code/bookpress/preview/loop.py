"""`galton-book serve`: keep one Sphinx application alive, and recheck whatever a save touches."""

import sys
import tempfile
import threading
import time
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from bookpress.errors import BookError
from bookpress.press.last_pass import foundation
from bookpress.press.state import State
from bookpress.preview.saves import saves
from bookpress.preview.server import PreviewServer
from bookpress.project import Project
from bookpress.running import processes

if TYPE_CHECKING:
    from bookpress.press.application import Press


def serve(project: Project, port: int) -> None:
    """Serve the book until interrupted, building it in a temporary folder."""
    with tempfile.TemporaryDirectory(prefix="preview-") as scratch, ExitStack() as stack:
        folder = Path(scratch)
        server = stack.enter_context(PreviewServer(port, folder / "html"))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        stack.callback(server.shutdown)
        print(f"Serving at {server.address} (Ctrl-C stops it)", flush=True)
        processes.start_server()
        builds = stack.enter_context(_Builds(project, folder))
        for _ in saves(project.root):
            started = time.perf_counter()
            try:
                with server.updating:
                    project_now, press = builds.run()
                    server.make_pdf = partial(press.pdf, project_now)
            except BookError as error:
                server.announce([str(fault) for fault in error.faults])
                print(error.code, file=sys.stderr, flush=True)
            else:
                server.announce([])
                seconds = time.perf_counter() - started
                print(f"{press.state.totals} ({seconds:.2f} s)", flush=True)


class _Builds(ExitStack):
    def __init__(self, project: Project, folder: Path) -> None:
        super().__init__()
        self._root, self._build_folder, self._folder = project.root, project.build_folder, folder
        self._foundation = ""

    def run(self) -> tuple[Project, "Press"]:
        from bookpress.press.application import open_press

        project = Project(self._root, self._build_folder)  # its settings may have changed
        if (base := foundation(project)) != self._foundation:
            self.close()
            self._foundation = ""
            self._press = self.enter_context(open_press(project, self._folder, State(), pdfs=[]))
            self._foundation = base
        try:
            self._press.build()
        finally:
            if not self._press.state.freshness.records:
                self._foundation = ""  # it was cut short, in a state that cannot be trusted
        return project, self._press
