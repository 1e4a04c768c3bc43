"""Identify files by their contents, and write results whole or not at all."""

import hashlib
import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bookpress.errors import UsageError

_BLOCK = 2**16  # bytes


def digest(*parts: object) -> str:
    """A short hash of bytes, or of anything whose repr is the same in every process."""
    total = hashlib.sha256()
    for part in parts:
        data = part if isinstance(part, bytes) else repr(part).encode()
        total.update(len(data).to_bytes(8))
        total.update(data)
    return total.hexdigest()[:32]


def digest_file(path: str | Path) -> str:
    """The `digest` of a file's bytes, taken without holding them all in memory."""
    with open(path, "rb", buffering=0) as file:
        total = hashlib.sha256(os.path.getsize(path).to_bytes(8))
        while block := file.read(_BLOCK):
            total.update(block)
    return total.hexdigest()[:32]


def digest_tree(folder: Path) -> str:
    """A hash of the name and contents of every file under a folder."""
    digests: dict[str, str] = {}
    for parent, children, names in os.walk(folder):
        children[:] = [child for child in children if child != "__pycache__"]
        paths = filter(os.path.isfile, (os.path.join(parent, name) for name in names))
        digests |= {path.removeprefix(str(folder)): digest_file(path) for path in paths}
    return digest(sorted(digests.items()))


def copy_files(source: Path, destination: Path) -> None:
    """Copy a folder's files, without the permissions of an installation that may be read-only.

    Not `shutil.copytree`, which carries on past a full disk and then loses the cause.
    """
    for path in source.rglob("*"):
        if path.is_file():
            copy = destination / path.relative_to(source)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)


def require_writable(destination: Path) -> None:
    """Refuse a bad destination before the work rather than after it."""
    with _staging(destination) as staged:
        if destination.is_dir():
            raise UsageError(f"cannot write {destination}: it is a folder")
        staged.touch()


def write_whole(destination: Path, content: bytes) -> None:
    """Replace a file in one step, so that a failure leaves the old one."""
    with _staging(destination) as staged:
        staged.write_bytes(content)
        staged.replace(destination)


@contextmanager
def staged_folder(destination: Path) -> Iterator[Path]:
    """Yield a folder that becomes `destination`, which must be absent or empty, on success."""
    with _staging(destination) as staged:
        staged.mkdir()
        yield staged
        if destination.is_dir():  # perhaps the user's current folder, which must not be replaced
            for entry in sorted(staged.iterdir()):
                entry.rename(destination / entry.name)
        else:
            staged.rename(destination)


@contextmanager
def _staging(destination: Path) -> Iterator[Path]:
    # Not tempfile, whose files only their owner can read.
    staged = destination.absolute().parent / f".partial-{uuid.uuid4().hex}"
    try:
        staged.parent.mkdir(parents=True, exist_ok=True)
        yield staged
    except OSError as error:
        raise UsageError(f"cannot write {destination}: {error.strerror}") from None
    finally:
        if os.path.isdir(staged):
            shutil.rmtree(staged)
        elif os.path.exists(staged):
            staged.unlink()
