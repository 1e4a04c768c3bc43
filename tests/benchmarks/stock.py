"""The baselines: stock Jupyter Book and Quarto, on our exported notebooks.

The notebooks have no solutions, proofs or checks, so the stock tools do less work than we do.
"""

import itertools
import shutil
from functools import partial

import nbformat
from measure import run, seconds
from ours import CELL, EDITED

from books import ROOT

PACKAGES = ["jupyter-book", "matplotlib", "pandas", "scipy", "sympy"]
# Its cache is the stock tool's fastest way to rebuild.
CONFIG = "title: Stock\nexecute: {execute_notebooks: cache, timeout: 300}\n"


def make_book(folder, notebooks):
    shutil.copytree(notebooks, folder)
    chapters = "".join(f"- file: {path.stem}\n" for path in sorted(folder.iterdir()))
    (folder / "index.md").write_text("# Stock\n")
    (folder / "_toc.yml").write_text(f"format: jb-book\nroot: index\nchapters:\n{chapters}")
    (folder / "_config.yml").write_text(CONFIG)
    return folder


def build(folder):
    run(folder, "jupyter-book", "build", ".")
    assert not list(folder.glob("_build/html/reports/*")), "a notebook failed to run"


def cold_build(folder):
    wipe = partial(shutil.rmtree, folder / "_build", ignore_errors=True)
    return seconds(lambda: build(folder), before=wipe, times=1)


def fresh_start(folder, notebooks):
    """Install Jupyter Book and the notebooks' libraries, at our versions, and build."""
    make_book(folder, notebooks)
    environment = folder.with_name("stock-environment")
    pins = ["--constraint", str(ROOT / "requirements.txt")]

    def install_and_build():
        run(folder, "python", "-m", "venv", str(environment))
        run(folder, str(environment / "bin" / "pip"), "install", *pins, *PACKAGES)
        run(folder, str(environment / "bin" / "jupyter-book"), "build", ".")

    taken = seconds(install_and_build, times=1)
    assert not list(folder.glob("_build/html/reports/*")), "a notebook failed to run"
    return taken


def rebuild(folder, *, code):
    path, turns = folder / f"{EDITED}.ipynb", itertools.count()

    def edit():
        notebook = nbformat.read(path, as_version=4)
        cell = next(c for c in notebook.cells[1:] if (CELL in c.source) == code)
        cell.source += f"\nedit{next(turns)} = None"
        nbformat.write(notebook, path)

    build(folder)
    return seconds(lambda: build(folder), before=edit)


def quarto_handout(folder, chapters):
    """Quarto with Typst, on one notebook that holds the chapters and their stored results."""
    executed = folder / "_build" / "jupyter_execute"
    first, *rest = (nbformat.read(executed / f"{name}.ipynb", as_version=4) for name in chapters)
    first.cells = [cell for notebook in (first, *rest) for cell in notebook.cells[1:]]
    for number, cell in enumerate(first.cells):
        cell.id = f"cell-{number}"
    nbformat.write(first, folder / "_build" / "handout.ipynb")
    command = ["quarto", "render", "handout.ipynb", "--to", "typst", "--no-execute"]
    return seconds(lambda: run(folder / "_build", *command))
