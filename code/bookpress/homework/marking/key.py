"""What a set is marked against: its key.csv, filled out from marking.json where there is one.

key.csv has the last word on answers, tolerances and points, so a correction made there counts.
"""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from bookpress.errors import UsageError
from bookpress.homework.parts import NumberPart, Part, WordsPart
from bookpress.homework.recipe import Operation, Step
from bookpress.homework.spreadsheets import KEY_COLUMNS, KEY_FILE
from bookpress.homework.tables import Row, read_table
from bookpress.homework.variants import SEED_FILE, Variant, set_id

WORKING_FILE = "marking.json"  # in a set's instructor folder

_FORMAT = 1


@dataclass(frozen=True)
class KeyProblem:
    """One variant of a problem. Without working, its parts have only what key.csv holds."""

    name: str
    title: str
    parts: Sequence[Part]
    has_working: bool = False


@dataclass(frozen=True)
class KeyVariant:
    """One student's homework."""

    number: int
    problems: Sequence[KeyProblem]

    @property
    def points(self) -> int:
        """The points for the whole homework."""
        return sum(part.points for problem in self.problems for part in problem.parts)


@dataclass(frozen=True)
class Key:
    """A whole set, with its variants by number. ``set_id`` is empty if the set does not say."""

    set_id: str
    title: str
    variants: Mapping[int, KeyVariant]


def working_json(identity: str, title: str, variants: Sequence[Variant]) -> bytes:
    """Return all that marking needs beyond key.csv, so that the problem files may change."""
    stored = {
        variant.number: {
            problem.name: {
                "title": problem.title,
                "parts": {part.letter: _working(part) for part in sheet.parts},
            }
            for problem, sheet in variant.sheets
        }
        for variant in variants
    }
    content = {"format": _FORMAT, "set": identity, "title": title, "variants": stored}
    return json.dumps(content, separators=(",", ":")).encode()


def _working(part: Part) -> dict[str, object]:
    names = ["prompt", "working"]
    if isinstance(part, NumberPart):
        names += ["places", "unit", "slips", "recipes"]
    else:
        names += ["guide", "choices"]
    return {name: getattr(part, name) for name in names}


def read_key(homework_set: Path) -> Key:
    """Read a set's key.

    Raises:
        UsageError: If the folder is no set, or its key is damaged.
    """
    folder = homework_set / "instructor"
    if not (folder / KEY_FILE).is_file():
        raise UsageError(
            f"{homework_set} has no instructor/key.csv: name first the folder that assign wrote"
        )
    variants = _read_variants(folder / KEY_FILE)
    path, seed = folder / WORKING_FILE, folder / SEED_FILE
    if not path.exists():
        names = (problem.name for problem in variants[0].problems)
        identity = set_id(seed.read_text("utf-8-sig").strip(), names) if seed.exists() else ""
        return Key(identity, "Homework", {variant.number: variant for variant in variants})
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] != _FORMAT:
            raise UsageError(f"{path} was written by a later edition of the book; mark with that")
        filled = {each.number: _filled_out(each, stored["variants"]) for each in variants}
        return Key(stored["set"], stored["title"], filled)
    except (ValueError, LookupError, TypeError):
        raise UsageError(
            f"{path} is damaged, or does not go with key.csv: "
            "restore both, or remove it to mark from key.csv alone"
        ) from None


def _read_variants(path: Path) -> list[KeyVariant]:
    parts: dict[int, dict[str, dict[str, Part]]] = defaultdict(lambda: defaultdict(dict))
    for row in read_table(path, KEY_COLUMNS).rows:
        try:
            problem, part = parts[int(row.cells["variant"])][row.cells["problem"]], _part(row)
        except ValueError:
            raise UsageError(
                f"{path}:{row.line}: the variant and points must be whole numbers, "
                "and a part with a tolerance must have numbers for that and its answer"
            ) from None
        if problem.setdefault(part.letter, part) is not part:
            raise UsageError(f"{path}:{row.line}: this part already has a row; keep one")
    if not parts:
        raise UsageError(f"{path} holds no answers")
    return [
        KeyVariant(
            number,
            [
                KeyProblem(name, name, [by_letter[letter] for letter in sorted(by_letter)])
                for name, by_letter in parts[number].items()
            ],
        )
        for number in sorted(parts)
    ]


def _part(row: Row) -> Part:
    letter, points = row.cells["part"], int(row.cells["points"])
    if not row.cells["tolerance"]:
        return WordsPart(letter, "", points, row.cells["answer"], working=(), guide=())
    answer, tolerance = (row.cells[name].replace(",", ".") for name in ("answer", "tolerance"))
    if row.overflows or not abs(float(answer)) + float(tolerance) < float("inf"):
        raise ValueError(answer)
    places = max(len(number.partition(".")[2]) for number in (answer, tolerance))
    return NumberPart(letter, "", points, answer, (), places, "", tolerance, slips={})


def _filled_out(variant: KeyVariant, stored: Any) -> KeyVariant:
    problems = []
    for problem in variant.problems:
        held = stored[str(variant.number)][problem.name]
        parts = [_with_working(part, held["parts"][part.letter]) for part in problem.parts]
        problems.append(KeyProblem(problem.name, held["title"], parts, has_working=True))
    return KeyVariant(variant.number, problems)


def _with_working(part: Part, working: dict[str, Any]) -> Part:
    if "recipes" in working:
        working["recipes"] = [
            tuple(Step(Operation(name), tuple(figures), letter) for name, figures, letter in steps)
            for steps in working["recipes"]
        ]
    return replace(part, **working)
