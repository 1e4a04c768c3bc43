"""The manual's recipe for adding a page and its data works as it is written."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from bookpress import cli
from books import ROOT, copy_real_book, run_in

pytestmark = pytest.mark.slow


def keep_only_the_last_two_pages(root):
    """The recipe adds to the end of the contents. Checking the other pages would only take time."""
    ending = (root / "_toc.yml").read_text().splitlines(keepends=True)[-2:]
    opening = "format: jb-book\nroot: book/index\nparts:\n  - chapters:\n"
    (root / "_toc.yml").write_text(opening + "".join(ending))
    for page in root.glob("book/*.md"):
        if not any(line.endswith(f"book/{page.stem}\n") for line in ending):
            page.unlink()
    (root / "book/index.md").write_text("# A book\n")


def test_a_page_and_its_data_are_added_by_the_recipe(tmp_path):
    manual = (ROOT / "docs/authoring.md").read_text(encoding="utf-8")
    recipe = manual.partition("## Add your own page and data")[2].partition("\n## ")[0]
    steps = re.findall(r"(?ms)^\d\. [^`]*`([^`]+)`.*?^   (`{3,})\w+\n(.*?)^   \2$", recipe)
    assert len(steps) == 4
    copy_real_book(tmp_path)
    for name, _, block in steps:
        with (tmp_path / name).open("a", encoding="utf-8") as file:
            file.write(re.sub(r"(?m)^   ", "", block))
    # The tests that know every data file must pass on the book as it now stands.
    shutil.copy(ROOT / "tests/galton/test_datasets.py", tmp_path)
    environment = {**os.environ, "PYTHONPATH": str(tmp_path / "code")}
    tests = [sys.executable, "-m", "pytest", "-q", "test_datasets.py"]
    subprocess.run(tests, cwd=tmp_path, env=environment, check=True, timeout=120)
    keep_only_the_last_two_pages(tmp_path)
    outcome = run_in(tmp_path, cli.main, ["check"])
    assert outcome.status == 0, outcome.output
    assert "trees.csv" in (tmp_path / "_build/work/html/notebooks/trees.ipynb").read_text("utf-8")
