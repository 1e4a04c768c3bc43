"""Files of our own results that vouch for themselves: a damaged one reads as absent."""

import pickle
from pathlib import Path
from typing import Any

from bookpress.files import digest, write_whole
from bookpress.running.inputs import software


def save(path: Path, key: str, value: object) -> None:
    """Write a value, sealed to the key and to this very software."""
    content = pickle.dumps(value)
    write_whole(path, _seal(key, content) + b"\n" + content)


def load(path: Path, key: str) -> Any:
    """What was saved under this key by this very software, or None."""
    try:
        with path.open("rb") as file:
            seal, content = file.readline().rstrip(b"\n"), file.read()
    except OSError:
        return None
    return pickle.loads(content) if seal == _seal(key, content) else None


def _seal(key: str, content: bytes) -> bytes:
    return digest(software(), key, content).encode()
