"""Books to test with: a small one to break, and copies of the real one."""

import contextlib
import io
import re
import shutil
import signal
from dataclasses import dataclass
from pathlib import Path

from bookpress import cli
from bookpress.project import Project, page_name

ROOT = Path(__file__).parents[1]
REAL = Project.find(ROOT)
PAGES = [page_name(docname) for docname in REAL.docnames]
CHAPTERS = [chapter.name for chapter in REAL.chapters]

HEADER = "---\nfile_format: mystnb\nkernelspec:\n  name: python3\n---\n\n"
TOC = """\
format: jb-book
root: book/index
parts:
  - numbered: 1
    chapters: [{file: book/first}, {file: book/second}]
  - chapters: [{file: book/references}, {file: book/ledger}]
"""
BIBLIOGRAPHY = """\
@book{galton, author={Galton, Francis}, year={1889}, title={Inheritance}, publisher={Macmillan}}
@book{pearson, author={Pearson, Karl}, year={1930}, title={Labours}, publisher={Cambridge}}
"""
FIRST = """\
# Heights

```{code-cell} ipython3
import galton

heights = galton.heights()
fit = galton.fit_line(heights.midparent, heights.child)
```

The slope is {val}`0.65 = fit.slope`, so {holds}`children regress = fit.slope < 1`.
Galton saw it {cite:p}`galton{p. 97}`.

```{derivation} A square
:label: square

real a, b
(a - b)**2 = a**2 - 2*a*b + b**2  # Multiply out.
```
"""
SECOND = """\
# Pictures

```{code-cell} ipython3
---
mystnb:
  figure: {name: fig-counts, caption: The children cluster.}
  image: {alt: A broad oval of dots.}
---
import galton

heights = galton.heights()
galton.scatter_counts(galton.axes("Parent", "Child"), heights.midparent, heights.child);
```

See {numref}`fig-counts`, {numref}`square` and {chapter}`first` {cite:p}`pearson`.

:::{exercise} Count them
:label: ex-count
:level: warm-up

How many children are there?
:::

:::{solution} ex-count
Precisely {val}`928 = len(heights)`.
:::
"""


def cell(source, header=""):
    options = f"---\n{header}\n---\n" if header else ""
    return f"\n```{{code-cell}} ipython3\n{options}{source}\n```\n"


def files_in(folder):
    paths = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def copy_real_book(folder):
    for name in ("book", "data", "code/galton"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("_config.yml", "_toc.yml"):
        shutil.copy(ROOT / name, folder / name)
    return Project.find(folder)


@dataclass
class Outcome:
    status: int
    output: str


def run_in(folder, main, arguments):
    """Run a command in this process, which spares each build the wait for its imports."""
    output, status = io.StringIO(), 0
    on_terminate = signal.getsignal(signal.SIGTERM)
    with (
        contextlib.chdir(folder),
        contextlib.redirect_stdout(output),
        contextlib.redirect_stderr(output),
    ):
        try:
            main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = 1 if isinstance(stop.code, str) else stop.code or 0
            print(stop.code)
        finally:
            signal.signal(signal.SIGTERM, on_terminate)
    return Outcome(status, without_progress(output.getvalue()))


def without_progress(output):
    """On a busy machine, even a small book takes long enough to say what it is doing."""
    return re.sub(r"(?m)^(?:Reading|Running|Checking|Writing) .*…\n", "", output)


class SmallBook:
    def __init__(self, root):
        self.root, self.site = root, root / "_build" / "html"
        shutil.copytree(ROOT / "code" / "galton", root / "code" / "galton")
        self.write("data/table_one.csv", (ROOT / "data" / "table_one.csv").read_text())
        self.write("_config.yml", (ROOT / "_config.yml").read_text(encoding="utf-8"))
        self.write("_toc.yml", TOC)
        self.write("book/references.bib", BIBLIOGRAPHY)
        self.write("book/index.md", "# A small book\n")
        self.write("book/first.md", HEADER + FIRST)
        self.write("book/second.md", HEADER + SECOND)
        self.write("book/references.md", "# References\n\n```{bibliography}\n```\n")
        self.write("book/ledger.md", "# Ledger\n\n```{ledger}\n```\n")

    def read(self, name):
        return (self.root / name).read_text(encoding="utf-8")

    def write(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text, encoding="utf-8")

    def append(self, name, text):
        self.write(name, self.read(name) + text)

    def replace(self, name, old, new):
        assert old in self.read(name)
        self.write(name, self.read(name).replace(old, new))

    def place_of(self, name, text):
        """`file:line:` for the first line that holds the text."""
        lines = self.read(name).splitlines()
        return f"{name}:{next(n for n, line in enumerate(lines, 1) if text in line)}:"

    def page(self, name):
        return self.read(f"_build/html/book/{name}.html")

    def run(self, *arguments):
        return run_in(self.root, cli.main, arguments)

    def build(self):
        return self.run("build")

    def build_with_jupyter_book(self):
        from jupyter_book.cli.main import main

        return run_in(self.root, main, ["build", "."])

    def passes(self):
        outcome = self.build()
        assert outcome.status == 0, outcome.output
        return outcome.output

    def fails(self):
        outcome = self.build()
        assert outcome.status == 1, outcome.output
        return outcome.output
