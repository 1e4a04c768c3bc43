"""Measure the book's commands beside the stock tools, for docs/performance.md."""

import compileall
import os
import platform
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1]))

import homework_times
import in_browser
import ours
import stock
from measure import peak_gigabytes, run, seconds

from books import CHAPTERS, ROOT, copy_real_book

HANDOUT = ["ellipse", "product-moment"]
CLASS = 120


def row(*cells):
    print("| " + " | ".join(cells) + " |", flush=True)


def heading(*cells):
    print()
    row(*cells)
    row(*["---"] * len(cells))


def compare(job, our_time, their_time, target):
    ratio = their_time / our_time
    verdict = "met" if ratio >= target else "**missed**"
    row(job, f"{our_time:.2f} s", f"{their_time:.2f} s", f"{ratio:.1f}", f"{target}: {verdict}")


def site_of(folder):
    return folder / "_build" / "html"


def main(scratch):
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
    compileall.compile_dir(ROOT / "code", quiet=1)  # as installing would
    book = copy_real_book(scratch / "ours").root
    memory = peak_gigabytes(book, "galton-book", "build")
    notebooks = shutil.copytree(site_of(book) / "notebooks", scratch / "notebooks")
    theirs = stock.make_book(scratch / "stock", notebooks)

    def command(*words, **options):
        return seconds(lambda: run(book, *words), **options)

    heading("Job", "Ours", "Stock", "Ratio", "Target")
    turns = [(ours.cold_build(book), stock.cold_build(theirs)) for _ in range(3)]
    cold, their_cold = map(statistics.median, zip(*turns, strict=True))
    compare("Cold build", cold, their_cold, 4)
    their_prose = stock.rebuild(theirs, code=False)
    edit = ours.editor(book, code=False)
    for name, target in [("build", 1), ("check", 2)]:
        taken = command("galton-book", name, before=edit)
        compare(f"`{name}` after a prose edit", taken, their_prose, target)
    prose, code = ours.edits_under_serve(book)
    compare("Prose edit under `serve`", prose, their_prose, 5)
    compare("Cell edit under `serve`", code, stock.rebuild(theirs, code=True), 5)
    run(book, "galton-book", "build")
    handout = command("galton-book", "handout", *HANDOUT, "-o", "handout.pdf")
    if shutil.which("quarto"):
        compare("Handout of two chapters", handout, stock.quarto_handout(theirs, HANDOUT), 10)
    else:
        row("Handout of two chapters", f"{handout:.2f} s", "Quarto is not on PATH", "", "")
    clones = ours.fresh_clone(scratch / "clone"), stock.fresh_start(scratch / "fresh", notebooks)
    compare("Fresh clone to finished site", *clones, 1.5)
    phones = in_browser.chapter(site_of(book), site_of(theirs))
    compare("A chapter readable on a slow phone", *(loading.readable for loading in phones), 3)
    setting, marking = homework_times.assign(book, CLASS), homework_times.mark(book, CLASS)
    compare(f"`assign` for {CLASS}, with an LMS file", setting, their_cold, 5)
    compare(f"`mark` for {CLASS}", marking, their_cold, 5)

    heading("Job", "Ours")
    row("Peak memory of a cold build (target: under 1 GB)", f"{memory:.2f} GB")
    row("`check`, nothing changed", f"{command('galton-book', 'check'):.2f} s")
    ready, query = in_browser.search(site_of(book))
    row("Search on a slow phone: first load", f"{ready:.2f} s")
    row("Search on a slow phone: each query", f"{query:.2f} s")

    heading("Ten times the work", "Small", "Large", "Growth")
    tenth = CLASS // 10
    for job, small, large in [
        (f"Cold build: {len(CHAPTERS)} chapters, then {10 * len(CHAPTERS)}", cold,
         ours.cold_build(ours.longer_book(scratch / "long", 10))),
        (f"`assign`: {tenth} students, then {CLASS}", homework_times.assign(book, tenth), setting),
        (f"`mark`: {tenth} students, then {CLASS}", homework_times.mark(book, tenth), marking),
        ("Lab in the page, on a slow phone: 1,000 rows, then 10,000",
         *in_browser.lab(site_of(book))),
        ("Lab file in Python: 1,000 rows, then 10,000",
         *(ours.read_lab_file(book, n) for n in (1000, 10000))),
    ]:  # fmt: skip
        row(job, f"{small:.3g} s", f"{large:.3g} s", f"{large / small:.1f}")


if __name__ == "__main__":
    os.environ["PIP_NO_CACHE_DIR"] = "1"  # or the second to install would have the first's files
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
