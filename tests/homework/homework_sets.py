"""What the tests of whole sets share."""

import csv
import io
from pathlib import Path

from bookpress.project import Project

BOOK = Project.find(Path(__file__).parent)


def ignore(share):
    """Stands in for the report of progress."""


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def rows(path):
    return list(csv.DictReader(io.StringIO(path.read_text("utf-8-sig"), newline="")))
