"""The CSV files of a set."""

from collections.abc import Sequence

from bookpress.homework.parts import NumberPart
from bookpress.homework.sheet import Sheet
from bookpress.homework.tables import table_csv
from bookpress.homework.variants import Variant

KEY_FILE = "key.csv"  # in a set's instructor folder
KEY_COLUMNS = ["variant", "problem", "part", "points", "answer", "tolerance"]


def data_csv(sheet: Sheet) -> bytes:
    """Return a problem's data, digit for digit as the sheet prints them."""
    rows = zip(*(column.cells for column in sheet.columns), strict=True)
    return table_csv([column.name for column in sheet.columns], rows)


def key_csv(variants: Sequence[Variant]) -> bytes:
    """Return the key as a file."""
    return table_csv(KEY_COLUMNS, key_rows(variants))


def key_rows(variants: Sequence[Variant]) -> list[list[str]]:
    """Return a row for each part of each variant. A part answered in words has no tolerance."""
    return [
        [
            str(variant.number),
            problem.name,
            part.letter,
            str(part.points),
            part.answer,
            part.tolerance if isinstance(part, NumberPart) else "",
        ]
        for variant in variants
        for problem, sheet in variant.sheets
        for part in sheet.parts
    ]
