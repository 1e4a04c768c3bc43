"""A set that may be in students' hands, read back so that whatever is added to it matches."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from bookpress.errors import UsageError
from bookpress.homework.documents import USUAL_FONT_SIZE, Layout
from bookpress.homework.roster import ROSTER_FILE, Roster, read_set_roster
from bookpress.homework.spreadsheets import KEY_COLUMNS, KEY_FILE, key_rows
from bookpress.homework.tables import read_table
from bookpress.homework.variants import SEED_FILE, Variant, checked_seed
from bookpress.pdf.compiler import PAPERS

LAYOUT_FILE = "layout.json"  # in the instructor folder of a set with a roster


@dataclass(frozen=True)
class IssuedSet:
    """A set with keys for ``count`` variants. Only one with a ``roster`` records its ``layout``."""

    folder: Path
    seed: str
    count: int
    key: Sequence[Sequence[str]]
    roster: Roster | None
    layout: Layout | None

    def require_options(self, seed: str | None, title: str, variants: int | None) -> None:
        """Raise UsageError if a command's options are not those that made this set."""
        if self.roster and variants:
            raise self._refusal("from a roster", "give --roster in place of --variants")
        if not self.roster and variants != self.count:
            raise self._refusal(f"with --variants {self.count}", "give that option again")
        if seed and seed.strip() != self.seed:
            raise self._refusal("with another --seed", "leave --seed out")
        if title and self.layout and title != self.layout.title:
            raise self._refusal("with another --title", "leave --title out")

    def require_same(self, drawn: Sequence[Variant]) -> None:
        """Raise UsageError unless the variants that are already out come out the same again."""
        before = list(dict.fromkeys(row[KEY_COLUMNS.index("problem")] for row in self.key))
        if before != [problem.name for problem, _ in drawn[0].sheets]:
            raise UsageError(
                f"{self.folder} holds other problems: {' '.join(before)}. To add to it, "
                "name the same chapters and problems as before; for new work, name a new folder"
            )
        if _comparable(self.key) != _comparable(key_rows(drawn[: self.count])):
            raise UsageError(
                f"{self.folder / 'instructor' / KEY_FILE} is not the key that these problems now "
                f"give, so nothing was changed. If it, {SEED_FILE} and the problems cannot be put "
                "back as they were, give these students a set of their own in a new folder"
            )

    def _refusal(self, how: str, remedy: str) -> UsageError:
        return UsageError(
            f"{self.folder} was made {how}. To add to it, {remedy}; for new work, name a new folder"
        )


def layout_json(layout: Layout) -> bytes:
    """Return what a late student's sheet needs to look like the others."""
    return json.dumps(asdict(layout)).encode()


def read_issued_set(folder: Path) -> IssuedSet | None:
    """Return the set in a folder, or None if it holds none.

    Raises:
        UsageError: If the set is damaged.
    """
    instructor = folder / "instructor"
    if not any((instructor / name).exists() for name in (KEY_FILE, ROSTER_FILE)):
        return None
    roster = read_set_roster(folder)
    rows = read_table(instructor / KEY_FILE, KEY_COLUMNS).rows
    try:
        seed = checked_seed((instructor / SEED_FILE).read_text(encoding="utf-8-sig"))
        count = max(int(row.cells["variant"]) for row in rows)
        layout = _read_layout(instructor / LAYOUT_FILE) if roster else None
    except (OSError, ValueError, LookupError, TypeError, UsageError):
        names = f"{SEED_FILE}{f', {LAYOUT_FILE}' if roster else ''} and {KEY_FILE}"
        raise UsageError(
            f"cannot add to {folder}: put back {names} in {instructor} as they were written, "
            "or name a new folder"
        ) from None
    key = [[row.cells[column] for column in KEY_COLUMNS] for row in rows]
    return IssuedSet(folder, seed, count, key, roster, layout)


def _read_layout(path: Path) -> Layout:
    stored = {"font_size": USUAL_FONT_SIZE, **json.loads(path.read_bytes())}
    if stored["paper"] not in PAPERS:
        raise ValueError(stored["paper"])
    return Layout(str(stored["title"]), stored["paper"], float(stored["font_size"]))


def _comparable(key: Sequence[Sequence[str]]) -> set[tuple[float | str, ...]]:
    """A spreadsheet may have sorted the rows, and saved 0.50 as 0.5 or 0,5."""

    def value(cell: str) -> float | str:
        try:
            return float(cell.replace(",", "."))
        except ValueError:
            return cell

    return {tuple(map(value, row)) for row in key}
