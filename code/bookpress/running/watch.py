"""Record everything outside the page that the page's code looks at or changes."""

import ast
import os
import sys
import sysconfig
import threading
import traceback
from collections.abc import Callable
from importlib.machinery import SourceFileLoader
from typing import Any

import matplotlib

from bookpress.running import taps
from bookpress.running.inputs import UNWATCHED, Footprint, Input
from bookpress.running.preload import shell

_OPAQUE_EVENTS = {
    "os.exec", "os.fork", "os.forkpty", "os.posix_spawn", "os.spawn", "os.startfile", "os.system",
    "subprocess.Popen", "sqlite3.connect", "os.getxattr", "os.listxattr",
    "socket.connect", "socket.sendto", "socket.getaddrinfo", "socket.gethostbyname",
}  # fmt: skip
#: For each event that changes a path: the places of those paths among its arguments, and the
#: place of the open folder that they may be relative to.
_CHANGING_EVENTS = {
    "os.remove": ((0,), 1), "os.rmdir": ((0,), 1), "os.rename": ((0, 1), 2),
    "os.link": ((1,), 3), "os.symlink": ((1,), 2), "os.chmod": ((0,), 2),
    "os.utime": ((0,), 3), "os.truncate": ((0,), None),
}  # fmt: skip
_NO_FOLDER = -1  # how an audit event spells dir_fd=None
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT


class Watch:
    """Once made, it watches until the process ends."""

    def __init__(self, root: str) -> None:
        self.cell: int | None = None  # the cell that is running, or None while marks are evaluated
        self.footprint = Footprint()
        self._seen: set[tuple[str, str]] = set()
        self._root = _real(root)
        libraries = [sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")]
        libraries += [path for path in sys.path if path.endswith(("site-packages", ".zip"))]
        libraries += [sys.pycache_prefix] if sys.pycache_prefix else []  # their compiled forms
        # `software` stands for the libraries, unless the book itself is installed among them.
        self._installed = tuple(map(_real, [*libraries, matplotlib.get_cachedir()]))
        self._book_is_installed = self._root.startswith(self._installed)
        self._installed_paths: dict[str, bool] = {}
        self._deaf_threads: set[int] = set()
        sys.addaudithook(self._hear)
        taps.install(self)
        self._compile_local_modules_afresh()

    def note_named_files(self, code: ast.AST, cell: int) -> None:
        """A library written in C can open a file unheard, but the cell has still named it."""
        self.cell = cell
        for node in ast.walk(code):
            is_text = isinstance(node, ast.Constant) and isinstance(node.value, str)
            if is_text and "." in (text := ast.literal_eval(node)) and self.unheard(_is_file, text):
                self.note("file", text)

    def note(self, kind: str, path: Any) -> None:
        """The page looked at a path, in a way that `Input` has a kind for."""
        if self._is_listening() and (name := self._outside_libraries(path)):
            if kind == "file" and self.cell is None:
                self.footprint.reads_by_marks[name] += 1
            elif kind == "file" and self.cell is not None:
                self.footprint.files_by_cell.setdefault(self.cell, set()).add(name)
                self.footprint.files_by_line.setdefault((self.cell, _line()), set()).add(name)
            self._record(kind, name)

    def note_environment(self, variable: str | bytes | None) -> None:
        """The page read one variable, or else all of them."""
        if variable is None:
            self._record("environment", "")
        else:
            self._record("variable", os.fsdecode(variable))

    def note_unwatched(self) -> None:
        """The page did something whose outcome cannot be recorded, so it runs on every build."""
        if UNWATCHED not in self.footprint.inputs:
            self.footprint.inputs.append(UNWATCHED)

    def unheard(self, function: Callable[..., Any], /, *arguments: Any, **options: Any) -> Any:
        """Call a function, and take no note of what it looks at. Other threads are still heard."""
        if not self._is_listening():
            return function(*arguments, **options)
        self._deaf_threads.add(threading.get_ident())
        try:
            return function(*arguments, **options)
        finally:
            self._deaf_threads.discard(threading.get_ident())

    def _is_listening(self) -> bool:
        return threading.get_ident() not in self._deaf_threads

    def _record(self, kind: str, name: str) -> None:
        if self._is_listening() and (kind, name) not in self._seen:
            self._seen.add((kind, name))
            self.footprint.inputs.append(self.unheard(_input, kind, name))

    def _note_change(self, path: Any) -> None:
        if path != os.devnull and (name := self._outside_libraries(path)):
            self.footprint.written.setdefault(self.unheard(os.path.realpath, name), self.cell)
            self.note_unwatched()

    def _outside_libraries(self, path: Any) -> str | None:
        """The path in full, or None for an open file's number or a library's own file."""
        if isinstance(path, int):
            return None
        # Not abspath, which would cancel ".." against a link.
        name = os.path.join(os.getcwd(), os.fsdecode(path))
        return None if "\0" in name or self._is_installed(name) else name

    def _is_installed(self, path: str) -> bool:
        if path not in self._installed_paths:
            real = self.unheard(_real, path)
            in_book = self._book_is_installed and real.startswith(self._root)
            self._installed_paths[path] = not in_book and real.startswith(self._installed)
        return self._installed_paths[path]

    def _hear(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            path, _, flags = arguments
            if flags & _WRITING:
                self._note_change(path)
            if not flags & (os.O_WRONLY | os.O_TRUNC):
                self.note("file", path)
        elif event in ("os.listdir", "os.scandir"):
            # An import lists whole folders, but depends only on the module that it seeks.
            if not sys._getframe(1).f_globals.get("__name__", "").startswith("importlib._boot"):
                self.note("listing", arguments[0] or ".")
        elif event in ("os.chdir", "os.mkdir"):
            self.note("presence", arguments[0])
        elif event in _CHANGING_EVENTS:
            places, folder = _CHANGING_EVENTS[event]
            if folder is None or arguments[folder] == _NO_FOLDER:
                for place in places:
                    self._note_change(arguments[place])
        elif event in _OPAQUE_EVENTS:
            self.note_unwatched()

    def _compile_local_modules_afresh(self) -> None:
        """Python trusts a .pyc by size and date, so it can miss a quick one-digit edit."""
        usual = SourceFileLoader.get_code

        def get_code(loader: SourceFileLoader, fullname: str) -> Any:
            if self._is_installed(loader.path):
                return usual(loader, fullname)
            return loader.source_to_code(loader.get_data(loader.path), loader.path)

        SourceFileLoader.get_code = get_code  # type: ignore[method-assign,assignment]


def _line() -> int:
    """The line that is running at the top level of a cell, or 0."""
    for frame, line in traceback.walk_stack(None):
        if frame.f_code.co_name == "<module>" and frame.f_globals is shell.user_ns:
            return line
    return 0


def _input(kind: str, name: str) -> Input:
    """Reading a pipe or a device to hash it would consume it. An open folder hides what follows."""
    is_special = kind == "file" and os.path.exists(name) and not os.path.isfile(name)
    return UNWATCHED if is_special else Input.now(kind, name)


def _is_file(text: str) -> bool:
    return "\0" not in text and os.access(text, os.R_OK) and os.path.isfile(text)


def _real(path: str) -> str:
    """Ready to compare as a prefix. Some systems reach their libraries through a link."""
    return os.path.join(os.path.realpath(path), "")
