"""Our side of each comparison, and the larger inputs."""

import itertools
import json
import random
import re
import shutil
import subprocess
import sys
from functools import partial
from subprocess import PIPE, STDOUT
from urllib.request import urlopen

import yaml
from measure import BIN, run, seconds

from books import CHAPTERS, ROOT, copy_real_book, without_progress

EDITED = "heights"
CELL = "galton.use_style()"


def cold_build(folder):
    wipe = partial(shutil.rmtree, folder / "_build", ignore_errors=True)
    return seconds(lambda: run(folder, "galton-book", "build"), before=wipe, times=1)


def fresh_clone(folder):
    """The README's first command, on the last commit."""

    def clone_and_make():
        run(folder.parent, "git", "clone", str(ROOT), folder.name)
        run(folder, "make", "book", f"PYTHON={sys.executable}")

    return seconds(clone_and_make, times=1)


def editor(folder, *, code):
    """Each call saves a new edit to one chapter, and returns a word that the page must now show."""
    page, turns = folder / "book" / f"{EDITED}.md", itertools.count()

    def edit():
        word = f"edit{'x' * next(turns)}{'c' if code else 'p'}z"
        old, new = (CELL, f"{word} = None\n{CELL}") if code else ("\n## ", f"\n{word}\n\n## ")
        page.write_text(page.read_text(encoding="utf-8").replace(old, new, 1), encoding="utf-8")
        return word

    return edit


def edits_under_serve(folder):
    """Seconds from saving to holding the rechecked page: for prose, then for a cell."""
    command = [BIN / "galton-book", "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=folder, stdout=PIPE, stderr=STDOUT, text=True) as server:
        try:
            address = server.stdout.readline().split()[2]
            assert "Checked" in next(filter(without_progress, server.stdout))
            news = json.load(urlopen(f"{address}_news"))

            def save_and_see(edit):
                word, page = edit(), ""
                while word not in page:
                    news.update(json.load(urlopen(f"{address}_news?{news['build']}")))
                    assert not news["faults"], news
                    page = urlopen(f"{address}book/{EDITED}.html").read().decode()

            return [
                seconds(partial(save_and_see, editor(folder, code=code)), times=5)
                for code in (False, True)
            ]
        finally:
            server.terminate()


def longer_book(folder, copies):
    """The book with each chapter repeated, under new labels and with proofs of its own."""
    copy_real_book(folder)
    toc = yaml.safe_load((folder / "_toc.yml").read_text())
    names = []
    for copy, chapter in itertools.product(range(1, copies), CHAPTERS):
        text = (folder / "book" / f"{chapter}.md").read_text(encoding="utf-8")
        text = re.sub(r"\b(fig|tab|ex|der|eq|misconception)-(?=\w)", rf"\1-v{copy}-", text)
        # Other labels are dropped, so that links to them lead to the first copy.
        text = re.sub(rf"^\((?!\w+-v{copy}-)[\w-]+\)=\n", "", text, flags=re.MULTILINE)
        text = re.sub(r"(\{derivation\}.*\n(?::.*\n)*\n)", partial(_declare_new, copy), text)
        names.append(f"book/{chapter}-{copy}")
        (folder / f"{names[-1]}.md").write_text(text, encoding="utf-8")
    toc["parts"].insert(-1, {"numbered": 1, "chapters": [{"file": name} for name in names]})
    (folder / "_toc.yml").write_text(yaml.safe_dump(toc))
    return folder


def _declare_new(copy, opening):
    # An identical derivation would be proved only once.
    return f"{opening[1]}real {'w' * copy}_{opening.start()}\n"


def read_lab_file(folder, rows):
    draw = random.Random(rows)
    lines = (
        f"{draw.gauss(177, 6):.1f},{draw.gauss(164, 6):.1f},{draw.gauss(171, 8):.1f},{sex}"
        for sex in draw.choices("MF", k=rows)
    )
    (folder / "class.csv").write_text("\n".join(["father,mother,child,sex", *lines]))
    program = (
        "import timeit; from galton import read_families;"
        "print(min(timeit.repeat(lambda: read_families('class.csv'), number=1, repeat=3)))"
    )
    return float(subprocess.check_output([sys.executable, "-c", program], cwd=folder))
