"""Writing a set's files. Typst lets go of the interpreter, so it prints while the rest is done."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

from bookpress.files import write_whole
from bookpress.homework.bank import Problem
from bookpress.homework.documents import Layout, Printer
from bookpress.homework.fillable import PageMaker
from bookpress.homework.issued import LAYOUT_FILE, layout_json
from bookpress.homework.joining import join
from bookpress.homework.lms import Quiz, write_quizzes
from bookpress.homework.marking.key import WORKING_FILE, working_json
from bookpress.homework.naming import named
from bookpress.homework.roster import ROSTER_FILE, Roster, roster_csv
from bookpress.homework.spreadsheets import KEY_FILE, data_csv, key_csv
from bookpress.homework.variants import SEED_FILE, Variant, draw_variants, set_id, span_of
from bookpress.wording import counted

Progress = Callable[[float], None]

# Typst keeps its last ten documents in memory, at about 2 MB for a problem's worked key and a tenth
# of that for its cells in the grid. So those are printed this many problems at a time, and joined.
KEYS_PER_BATCH, GRID_PER_BATCH = 12, 240
_PRINTERS = 2


@dataclass(frozen=True)
class Homework:
    """All that decides a set's files."""

    problems: Sequence[Problem]
    seed: str
    count: int
    roster: Roster | None
    layout: Layout
    credit: str

    @cached_property
    def id(self) -> str:
        """The set's public name."""
        return set_id(self.seed, (problem.name for problem in self.problems))

    @property
    def subtitle(self) -> str:
        """The chapters that the problems come from, or else how many they are."""
        numbers = sorted({problem.chapter.number for problem in self.problems if problem.chapter})
        if not numbers:
            return counted(len(self.problems), "problem")
        *others, last = map(str, numbers)
        return f"Chapters {', '.join(others)} and {last}" if others else f"Chapter {last}"

    @property
    def printer(self) -> Printer:
        """What makes the PDFs."""
        return Printer(self.layout, self.subtitle, self.credit)

    def draw(self) -> Iterator[Variant]:
        """Yield the variants, with their students' names if there is a roster."""
        variants = draw_variants(self.problems, self.count, self.seed)
        return named(variants, self.roster) if self.roster else variants

    def quiz(self, variants: Sequence[Variant]) -> Quiz:
        """Return the set as a quiz."""
        return Quiz(self.layout.title, self.id, self.credit, variants)


def write_set(
    folder: Path,
    homework: Homework,
    variants: Iterable[Variant],
    lms: Sequence[str],
    progress: Progress,
) -> list[Variant]:
    """Fill an empty folder, printing each variant as soon as it is drawn, and return them all."""
    students, instructor = folder / "students", folder / "instructor"
    instructor.mkdir()
    # First, so that even a run that is killed leaves no key for Git to find.
    (instructor / ".gitignore").write_bytes(b"# Keys and seed stay out of Git.\n*\n")
    printer = homework.printer
    pages = PageMaker(homework.layout.title, homework.subtitle, homework.credit, homework.id)
    with _printing() as pool:
        to_print, to_keep = itertools.tee(variants)
        sheets = pool.map(printer.sheet, to_print)
        drawn = list(to_keep)
        key_batches, grid_batches = _batches(drawn, KEYS_PER_BATCH), _batches(drawn, GRID_PER_BATCH)
        documents = {
            "all-sheets": ("", map(partial(_handed_out, students, pages), drawn, sheets)),
            "keys": ("worked keys, ", pool.map(printer.keys, key_batches)),
            "marking-grid": ("marking grid, ", pool.map(printer.marking_grid, grid_batches)),
        }
        write_quizzes(homework.quiz(drawn), lms, instructor)
        _write_records(instructor, homework, drawn)
        shares = _shares(len(drawn) + len(key_batches) + len(grid_batches))
        for name, (kind, pdfs) in documents.items():
            with (instructor / f"{name}.pdf").open("wb") as file:
                title = f"{homework.layout.title}: {kind}{span_of(drawn)}"
                reported = _reported(pdfs, shares, progress)
                join(reported, file, title=title, fresh_leaves=name == "all-sheets")
    return drawn


def write_copies(
    folder: Path, printer: Printer, variants: Sequence[Variant], progress: Progress
) -> str:
    """Write another copy of each sheet, named for its size of type, and return a summary."""
    size = f"{printer.layout.font_size:g}"
    with _printing() as pool:
        pdfs = _reported(pool.map(printer.sheet, variants), _shares(len(variants)), progress)
        for variant, pdf in zip(variants, pdfs, strict=True):
            write_whole(folder / f"{variant.file_stem}-{size}pt.pdf", pdf)
    return f"Wrote each sheet at {size} points, with the same data and key, in {folder}"


@contextmanager
def _printing() -> Iterator[Executor]:
    pool = ThreadPoolExecutor(_PRINTERS)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


def _handed_out(students: Path, pages: PageMaker, variant: Variant, pdf: bytes) -> bytes:
    """Write a variant's PDF, page and data, and pass the PDF on.

    Not in the printing threads, which would wait for the interpreter after each call to the disk.
    """
    place = students / variant.file_stem if variant.owner else students
    place.mkdir(parents=True, exist_ok=True)
    (place / f"{variant.file_stem}.pdf").write_bytes(pdf)
    (place / f"{variant.file_stem}.html").write_bytes(pages.page(variant))
    for problem, sheet in variant.sheets:
        (place / variant.data_file(problem)).write_bytes(data_csv(sheet))
    return pdf


def _write_records(instructor: Path, homework: Homework, variants: Sequence[Variant]) -> None:
    title = f"{homework.layout.title}, {homework.subtitle}"
    records = {
        KEY_FILE: key_csv(variants),
        SEED_FILE: f"{homework.seed}\n".encode(),
        WORKING_FILE: working_json(homework.id, title, variants),
    }
    if homework.roster:
        records[ROSTER_FILE] = roster_csv(homework.roster)
        records[LAYOUT_FILE] = layout_json(homework.layout)
    for name, content in records.items():
        (instructor / name).write_bytes(content)


def _batches(variants: Sequence[Variant], problems: int) -> list[Sequence[Variant]]:
    size = max(1, problems // len(variants[0].sheets))
    return [variants[start : start + size] for start in range(0, len(variants), size)]


def _shares(steps: int) -> Iterator[float]:
    return (step / steps for step in range(1, steps + 1))


def _reported(pdfs: Iterable[bytes], shares: Iterator[float], report: Progress) -> Iterator[bytes]:
    for pdf in pdfs:
        report(next(shares))
        yield pdf
