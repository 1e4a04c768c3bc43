"""What `galton-book` does to be quick, and to show that it is busy, changes none of its files."""

import shutil
import subprocess
import sys

import pytest

from books import cell, files_in

pytestmark = pytest.mark.slow

JUPYTER_BOOK = "from jupyter_book.cli.main import main; main(['build', '.'])"


def python(book, *arguments):
    command = [sys.executable, *arguments]
    return subprocess.run(command, cwd=book.root, capture_output=True, text=True, check=True)


def test_a_slow_build_names_its_page_and_gives_the_same_files_as_jupyter_book(book):
    book.append("book/second.md", '\nIt\'s "slow".\n' + cell("import time\ntime.sleep(6)"))
    said = python(book, "-m", "bookpress", "build").stderr
    assert "Running and checking book/second (" in said
    ours = files_in(book.site)
    shutil.rmtree(book.site)
    python(book, "-c", JUPYTER_BOOK)
    assert files_in(book.site) == ours
