"""What `galton-book` does to be quick, and to show that it is busy, changes none of its files."""

import shutil
import subprocess
import sys

import pytest

from bookpress.running import processes
from bookpress.running.jobs import Cell, PageJob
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


def test_a_handout_is_never_printed_from_a_book_that_has_changed(book):
    book.passes()
    for file, good, bad in [
        ("book/first.md", "0.65 =", "0.66 ="),
        ("data/table_one.csv", "\n72.5,", "\n62.5,"),
        ("book/references.bib", "@book{galton", "@book{gallon"),
    ]:
        book.replace(file, good, bad)
        assert book.run("handout", "2", "-o", "two.pdf").status == 1
        book.replace(file, bad, good)
    assert book.run("handout", "2", "-o", "two.pdf").status == 0


def test_a_revised_book_is_the_same_as_one_built_afresh(book):
    python(book, "-m", "bookpress", "build")
    book.replace("book/first.md", "Galton saw", "Galton noticed")
    python(book, "-m", "bookpress", "build")
    revised = files_in(book.site)
    shutil.rmtree(book.root / "_build")
    book.passes()
    assert files_in(book.site) == revised


def run_keeping_compiled_modules_elsewhere(job, announce):
    from bookpress.running.page import run_page

    sys.pycache_prefix, sys.dont_write_bytecode = job.folder + "-compiled", False
    return run_page(job, announce)


def test_a_module_that_python_compiles_into_its_own_folder_is_not_the_page_s_file(tmp_path):
    (folder := tmp_path / "book").mkdir()
    job = PageJob(str(folder), str(folder), [Cell("import tabnanny")], [], [], {}, {})
    result = processes.call(f"{__name__}:run_keeping_compiled_modules_elsewhere", job, 60)
    assert list(tmp_path.rglob("tabnanny*.pyc"))
    assert result.finished and result.footprint.written == {}
