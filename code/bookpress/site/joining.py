"""Put scripts and style sheets on the site with their parts written in.

A slow connection waits half a second for each round of requests, so a page should need few files.
A file names each part on a line of its own: `// @include common/card.js` in a script, which may
include a style sheet too, and `/* @include text.css */` in a style sheet.
"""

import json
import os
import re
from pathlib import Path

from bookpress.errors import BookError
from claimcheck.faults import Fault

_PART = re.compile(rb"^/[/*] @include (\S+).*", re.MULTILINE)
_ADD_STYLE = 'document.head.appendChild(document.createElement("style")).textContent = {};'
_JOINED = (".js", ".css")


def copy_joined(source: Path, destination: Path, *, parts_in: Path) -> set[Path]:
    """Copy all of a folder but hidden files, such as an editor's, and return the copies."""
    copies = set()
    for path in source.rglob("*"):
        name = path.relative_to(source)
        if path.is_file() and not any(part.startswith(".") for part in name.parts):
            copy = destination / name
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(
                _joined(path, parts_in) if path.suffix in _JOINED else path.read_bytes()
            )
            copies.add(copy)
    return copies


def _joined(path: Path, home: Path) -> bytes:
    """A part is taken as it stands: it has no parts of its own."""

    def part(line: re.Match[bytes]) -> bytes:
        name = line[1].decode()
        file = Path(os.path.normpath(path.parent / name))
        if not (file.is_file() and file.is_relative_to(home)):
            number = line.string.count(b"\n", 0, line.start()) + 1
            message = f"cannot include {name}: give the path from here to a file in {home.name}/"
            raise BookError([Fault(os.path.relpath(path), number, message)])
        if (path.suffix, file.suffix) == (".js", ".css"):
            return _ADD_STYLE.format(json.dumps(file.read_text(encoding="utf-8"))).encode()
        return file.read_bytes()

    return _PART.sub(part, path.read_bytes())
