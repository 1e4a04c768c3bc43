"""The folders of scripts for live figures, which go on the site whole."""

import json
import re
from pathlib import Path

from bookpress.errors import BookError
from bookpress.project import INTERACTIVE_FOLDER, Project
from claimcheck.faults import Fault

_INCLUDE = re.compile(rb"^// @include (\S+)", re.MULTILINE)
_ADD_STYLE = 'document.head.appendChild(document.createElement("style")).textContent = {};'


def copy_scripts(book: Project, site: Path) -> set[Path]:
    """Copy all but hidden files, such as an editor's, and return the copies."""
    copies = set()
    for folder in book.script_folders:
        for source in folder.rglob("*"):
            name = source.relative_to(book.root)
            if source.is_file() and not any(part.startswith(".") for part in name.parts):
                (site / name).parent.mkdir(parents=True, exist_ok=True)
                is_script = source.suffix == ".js"
                (site / name).write_bytes(
                    _joined(source, name) if is_script else source.read_bytes()
                )
                copies.add(site / name)
    return copies


def _joined(script: Path, name: Path) -> bytes:
    """A script, with a script or a style sheet in place of each line "// @include that/file"."""
    text = script.read_bytes()

    def included(line: re.Match[bytes]) -> bytes:
        part = script.parent / line[1].decode()
        if not part.is_file():
            message = f"cannot include {line[1].decode()}: give a file's path from this folder"
            number = text.count(b"\n", 0, line.start()) + 1
            raise BookError([Fault(name.as_posix(), number, message)])
        if part.suffix == ".css":
            return _ADD_STYLE.format(json.dumps(part.read_text(encoding="utf-8"))).encode()
        return part.read_bytes()

    return _INCLUDE.sub(included, text)


def scripts_on(site: Path) -> set[Path]:
    """Every script that this build or an earlier one put on the site."""
    return {path for path in site.glob(f"**/{INTERACTIVE_FOLDER}/**/*") if path.is_file()}
