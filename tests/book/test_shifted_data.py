"""No data file of the real book can change without contradicting a page that reads it."""

import csv
import io
import re
import statistics
from contextlib import closing
from pathlib import Path

import pytest

from bookpress.checks.marks import PageMarks
from bookpress.checks.source import PageSource
from bookpress.press import workspace
from bookpress.running.runner import Runner
from books import REAL, ROOT, copy_real_book
from input_sweep import CONFIG

pytestmark = pytest.mark.slow

NUMBER = re.compile(r"-?\d+(\.\d+)?")


def rows_of(path):
    return list(csv.reader(io.StringIO(path.read_text(encoding="utf-8"))))


def numeric_columns(rows):
    columns = enumerate(zip(*rows[1:], strict=True))
    columns = [(n, cells) for n, cells in columns if not rows[0][n].endswith("_label")]
    return [
        n for n, cells in columns if sum(bool(NUMBER.fullmatch(c)) for c in cells) > len(cells) / 2
    ]


DATA = [path.name for path in sorted(ROOT.glob("data/*.csv")) if numeric_columns(rows_of(path))]


@pytest.fixture(scope="module")
def records(site):
    with workspace.locked(REAL):
        return workspace.checked(REAL).freshness.records.values()


def shift_half(path):
    name, rows = path.name, rows_of(path)
    column = 1 if name == "printed.csv" else numeric_columns(rows)[-1]
    values = [float(row[column]) for row in rows[1:] if NUMBER.fullmatch(row[column])]
    shift = 1 if name == "printed.csv" else max(1, round(statistics.stdev(values) / 2))
    for row in rows[1::2]:
        if NUMBER.fullmatch(value := row[column]):
            row[column] = str((float if "." in value else int)(value) + shift)
    shifted = io.StringIO()
    csv.writer(shifted, lineterminator="\n").writerows(rows)
    path.write_text(shifted.getvalue(), encoding="utf-8")


def is_contradicted(root, file):
    """Run one page and judge its marks, as a build does. A whole build would run every reader."""
    source = PageSource(root / file, (root / file).read_text(encoding="utf-8"), CONFIG, root)
    with closing(Runner(root / "cache", cell_seconds=120, step_seconds=30)) as runner:
        result = runner.run(file, source.job).result()
    return any(f.message.startswith("the text says") for f in PageMarks(source, result).faults())


@pytest.mark.parametrize("name", DATA)
def test_shifting_half_of_a_data_file_contradicts_the_text(tmp_path, records, name):
    path = ROOT / "data" / name
    readers = [r for r in records if any(Path(known.name) == path for known in r.inputs)]
    root = copy_real_book(tmp_path).root
    shift_half(root / "data" / name)
    shortest_first = sorted(readers, key=lambda record: len(record.statements))
    assert any(is_contradicted(root, record.file) for record in shortest_first)


def test_a_page_is_not_contradicted_by_its_own_data(tmp_path):
    assert not is_contradicted(copy_real_book(tmp_path).root, "book/heights.md")
