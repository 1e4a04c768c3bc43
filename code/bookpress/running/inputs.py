"""Things outside a page that its result depends on, identified by content.

A date never vouches for a file. It counts only as something that a page has read.
"""

import os
import stat
import sys
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from importlib.machinery import all_suffixes
from pathlib import Path
from typing import NamedTuple

import claimcheck
from bookpress.files import digest, digest_file, digest_tree
from bookpress.running.environment import WORKER_SETTINGS, worker_environment


class Input(NamedTuple):
    """Something outside a page, as last seen. `_state` says what each kind covers."""

    kind: str
    name: str
    state: str

    @classmethod
    def now(cls, kind: str, name: str) -> "Input":
        """The input as it stands."""
        return cls(kind, name, _state(kind, name))


@dataclass
class Footprint:
    """What one run of a page touched outside itself."""

    inputs: list[Input] = field(default_factory=list)
    #: Every file that each cell read.
    files_by_cell: dict[int, set[str]] = field(default_factory=dict)
    #: The same, by the cell and the line of it that was running.
    files_by_line: dict[tuple[int, int], set[str]] = field(default_factory=dict)
    #: How often the marks read each file.
    reads_by_marks: Counter[str] = field(default_factory=Counter)
    #: The real path of all that was written, moved or removed, with the first cell to do it.
    written: dict[str, int | None] = field(default_factory=dict)


#: Stands for what cannot be watched, such as another program. It is never current.
UNWATCHED = Input("unwatched", "", "never")


def outdated(inputs: Iterable[Input]) -> set[Input]:
    """Those that are no longer as they were last seen. Each is looked at once."""
    return {known for known in set(inputs) if known != Input.now(known.kind, known.name)}


def are_current(inputs: Iterable[Input]) -> bool:
    """Whether each is still as it was last seen."""
    return not outdated(inputs)


@cache
def software() -> str:
    """A hash of Python, of every installed package's install record, and of our own code."""
    records = sorted(
        (record.parent.name, record.stat().st_mtime_ns)
        for folder in set(sys.path)
        for record in Path(folder).glob("*.dist-info/RECORD")
    )
    ours = Path(__file__).parents[1], Path(claimcheck.__file__).parent
    return digest(sys.version, records, *map(digest_tree, ours))


def _state(kind: str, name: str) -> str:
    try:
        match kind:
            case "file":
                return digest_file(name)
            case "tree":
                return digest_tree(Path(name))
            case "listing":
                return digest(_listing(name))
            case "presence":
                return digest(_presence(name))
            case "status":
                return digest(_presence(name), _status(name, False), _status(name, True))
            case "module":  # whatever an import of this path would find
                endings = ["", f"{os.sep}__init__.py", *all_suffixes()]
                return digest([ending for ending in endings if os.path.exists(name + ending)])
            case "variable":
                return digest(WORKER_SETTINGS.get(name, os.environ.get(name)))
            case "environment":
                return digest(sorted(worker_environment().items()))
    except (OSError, ValueError):
        return "absent"
    return ""


def _listing(folder: str) -> list[tuple[str, bool, bool, bool]]:
    """Each entry's name, and what `os.scandir` tells of it for free."""
    with os.scandir(folder) as entries:
        found = [(e.name, e.is_dir(), e.is_file(), e.is_symlink()) for e in entries]
    return sorted(entry for entry in found if entry[0] != "__pycache__")


def _presence(path: str) -> list[object]:
    """Where a path leads, what is there, what may be done with it, and a file's size."""
    facts: list[object] = [os.path.realpath(path), os.path.islink(path) and os.readlink(path)]
    if os.path.exists(path):
        found = os.stat(path)
        facts += [found.st_mode, stat.S_ISREG(found.st_mode) and found.st_size]
        facts += [os.access(path, right) for right in (os.R_OK, os.W_OK, os.X_OK)]
    return facts


def _status(path: str, follow_links: bool) -> tuple[int, ...]:
    """The rest of `os.stat`, less the time of last access, which a build itself changes."""
    if follow_links and not os.path.exists(path):
        return ()
    found = os.stat(path, follow_symlinks=follow_links)
    return found.st_mtime_ns, found.st_ctime_ns, found.st_size, found.st_ino
