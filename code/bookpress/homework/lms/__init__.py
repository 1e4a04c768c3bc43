"""A set as a quiz for a learning management system. See docs/lms.md.

`moodle` and `canvas` each write one importer's format, from the HTML and pictures in `quiz`.
"""

from collections.abc import Iterable
from pathlib import Path

from bookpress.files import write_whole
from bookpress.homework.lms.canvas import canvas_zip
from bookpress.homework.lms.moodle import moodle_xml
from bookpress.homework.lms.quiz import Quiz

__all__ = ["Quiz", "write_quizzes"]

_FILES = {"canvas": ("canvas.zip", canvas_zip), "moodle": ("moodle.xml", moodle_xml)}


def write_quizzes(quiz: Quiz, systems: Iterable[str], folder: Path) -> None:
    """Write the file that each of these systems imports. The files hold the answers."""
    for system in set(systems):
        name, make = _FILES[system]
        write_whole(folder / name, make(quiz))
