"""Drawing each student's data from the set's seed."""

import hashlib
import itertools
import re
import secrets
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from bookpress.errors import BookError, UsageError
from bookpress.homework.bank import Problem, describe
from bookpress.homework.redraw import Redraw, require
from bookpress.homework.sheet import Sheet
from bookpress.homework.simulate import Chance
from bookpress.homework.verdicts import card_dealt

SEED_FILE = "seed.txt"  # in a set's instructor folder
_SEED_BITS = 128
_MOST_ATTEMPTS = 2000
_ID_BYTES, _ID_ROUNDS = 6, 200_000


@dataclass(frozen=True)
class Owner:
    """A variant's student: their name, what a PDF shows of it, and what their files are called."""

    name: str
    printed: str
    file_stem: str


@dataclass(frozen=True)
class Variant:
    """One student's homework. ``label`` is its number, padded so that file names sort."""

    number: int
    label: str
    sheets: Sequence[tuple[Problem, Sheet]]
    owner: Owner | None = None

    @property
    def file_stem(self) -> str:
        """The name of this variant's PDF and page, without the ending."""
        return self.owner.file_stem if self.owner else f"variant-{self.label}"

    @property
    def points(self) -> int:
        """The points for the whole homework."""
        return sum(sheet.points for _, sheet in self.sheets)

    def data_file(self, problem: Problem) -> str:
        """Return the name of the CSV file with this variant's data for a problem."""
        return f"variant-{self.label}-{problem.name}.csv"


def span_of(variants: Sequence[Variant]) -> str:
    """Return words for a run of variants, such as "variants 01–30"."""
    first, last = variants[0].label, variants[-1].label
    return f"variant {first}" if first == last else f"variants {first}–{last}"


def checked_seed(seed: str | None) -> str:
    """Return the seed asked for, or a new random one."""
    if seed is None:
        return secrets.token_hex(_SEED_BITS // 8)
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_.-]*", seed.strip()):
        raise UsageError(
            "--seed takes letters and digits, with '-', '_' or '.' between them, "
            "such as the line in a set's instructor/seed.txt"
        )
    return seed.strip()


def set_id(seed: str, problem_names: Iterable[str]) -> str:
    """Return the public name of a set, which a student's saved answers carry.

    Adding variants or reordering the problems keeps it. The hash is slow on purpose: trying a
    guessed seed against it costs more than drawing a sheet from that seed. Call it once for a set.
    """
    salt = "/".join(["set", *sorted(problem_names)])
    return hashlib.pbkdf2_hmac("sha256", seed.encode(), salt.encode(), _ID_ROUNDS, _ID_BYTES).hex()


def draw_variants(problems: Sequence[Problem], count: int, seed: str) -> Iterator[Variant]:
    """Yield the variants in order. Neither the count nor the other problems affect a problem."""
    width = max(2, len(str(count)))
    series = [draw_sheets(problem, seed) for problem in problems]
    for number in range(1, count + 1):
        sheets = [(problem, next(each)) for problem, each in zip(problems, series, strict=True)]
        yield Variant(number, f"{number:0{width}}", sheets)


def draw_sheets(problem: Problem, seed: str) -> Iterator[Sheet]:
    """Yield one problem's sheets for variants 1, 2 and so on, no two with the same data.

    Raises:
        BookError: If the problem raises, keeps turning its data down or changes its parts.
    """
    used: set[tuple[str, ...]] = set()
    outlines = set()
    for number in itertools.count(1):
        # Hashed, so that working back from one student's data gives no one else's, nor the seed.
        chance = Chance(hashlib.sha256(f"{seed}/{problem.name}/{number}".encode()).digest())
        sheet = _draw_sheet(problem, chance, used, seed, number)
        outlines.add(tuple((type(part), part.points) for part in sheet.parts))
        if len(outlines) > 1:
            raise BookError([problem.fault("its parts or points differ between variants")])
        yield sheet


def _draw_sheet(
    problem: Problem, chance: Chance, used: set[tuple[str, ...]], seed: str, number: int
) -> Sheet:
    refusals: Counter[str] = Counter()
    for _ in range(_MOST_ATTEMPTS):
        sheet = Sheet()
        try:
            problem.write(sheet, chance)
            sheet.check_finished()
            _require_verdicts_due(sheet, f"{seed}/{problem.name}", number)
            data = tuple(cell for column in sheet.columns for cell in column.cells)
            require(data not in used, "an earlier variant had the same data")
        except Redraw as refusal:
            refusals[str(refusal)] += 1
        except Exception as error:
            raise BookError([problem.fault(describe(error), error)]) from error
        else:
            used.add(data)
            return sheet
    reason = refusals.most_common(1)[0][0]
    message = f"no usable data in {_MOST_ATTEMPTS} draws, most often because {reason}"
    raise BookError([problem.fault(message)])


def _require_verdicts_due(sheet: Sheet, secret: str, number: int) -> None:
    for part in sheet.parts:
        if pack := sheet.packs.get(part.letter):
            due = pack[card_dealt(f"{secret}/{part.letter}", number)]
            require(
                part.answer == due,
                f"part ({part.letter}) did not come out as {due!r}; "
                "if that is never right, move it from choices to decoys",
            )
