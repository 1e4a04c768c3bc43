"""Sphinx never deletes, so an old page, figure or file would stay on the site."""

import os
import re
from pathlib import Path
from urllib.parse import unquote

from bookpress.project import INTERACTIVE_FOLDER

_LINKED_FOLDERS = ("_images", "_downloads")
_LINKED_FILE = re.compile(rb'_(?:images|downloads)/[^"#?]+')


def remove_leftovers(
    site: Path, pages: set[Path], scripts: set[Path], *, reads_links: bool
) -> None:
    """Remove other pages and scripts, and with `reads_links` the files that no page links to."""
    linked = _linked_files(site, pages) if reads_links else set()
    for parent, _, names in os.walk(site, topdown=False):
        folder = Path(parent)
        parts = folder.relative_to(site).parts
        files = set(map(folder.joinpath, names))
        if parts and parts[0] in _LINKED_FOLDERS:
            stale = files - linked if reads_links else set()
        elif INTERACTIVE_FOLDER in parts:
            stale = files - scripts - pages
        else:
            stale = {path for path in files if path.suffix == ".html"} - pages
        for path in stale:
            path.unlink()
        if not os.listdir(folder):
            folder.rmdir()


def _linked_files(site: Path, pages: set[Path]) -> set[Path]:
    addresses = {address for page in pages for address in _LINKED_FILE.findall(page.read_bytes())}
    return {site / unquote(address) for address in addresses}
