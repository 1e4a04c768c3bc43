"""Copies of the site's downloads inside scripts, for a site that is opened from disk.

There, a browser shows a linked file instead of saving it, and lets a page read nothing but
scripts. theme/scripts/saving.js loads one of these when its link is followed.
"""

import zlib
from base64 import b64encode
from pathlib import Path

from bookpress.files import digest
from bookpress.site.stills import DARK_SUFFIX

_FOLDER = "_saving"
_DOWNLOADS = ("_images/*", "_downloads/*/*", "notebooks/*")


def write_scripts(site: Path) -> None:
    """Bring the scripts up to date with the files that a reader can save."""
    files = (file for pattern in _DOWNLOADS for file in site.glob(pattern))
    scripts = {
        site / _FOLDER / f"{file.relative_to(site)}.js": file
        for file in files
        if not file.name.endswith(DARK_SUFFIX)
    }
    for script, file in scripts.items():
        _write_script(script, file.read_bytes())
    folder = site / _FOLDER
    for path in sorted([folder, *folder.rglob("*")], reverse=True):  # a folder after its files
        if path.is_file() and path not in scripts:
            path.unlink()
        elif path.is_dir() and not any(path.iterdir()):
            path.rmdir()


def _write_script(script: Path, content: bytes) -> None:
    heading = f"// {digest(content)}\n".encode()
    if script.exists() and script.read_bytes().startswith(heading):
        return
    script.parent.mkdir(parents=True, exist_ok=True)
    packed = b64encode(zlib.compress(content, zlib.Z_BEST_SPEED))
    script.write_bytes(heading + b'document.currentScript.packed = "' + packed + b'";\n')
