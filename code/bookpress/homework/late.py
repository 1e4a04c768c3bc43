"""Adding late students to a set that was made from a roster, with no one else's work changed."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from bookpress.errors import UsageError
from bookpress.homework.enrolment import arrivals_and_absences
from bookpress.homework.issued import IssuedSet
from bookpress.homework.roster import ROSTER_FILE, Roster, Student
from bookpress.homework.spreadsheets import KEY_FILE

_MOST_NAMED = 10


@dataclass(frozen=True)
class Addition:
    """What a newer roster adds to a set.

    ``roster`` holds everyone, and ``absent`` those of them whom the newer roster leaves out.
    """

    issued: IssuedSet
    roster: Roster
    absent: Sequence[Student]

    @property
    def count(self) -> int:
        """How many variants the set needs."""
        return max(self.issued.count, self.roster.students[-1].variant)

    @property
    def newcomers(self) -> list[Student]:
        """The students for whom the set has no key yet."""
        return [student for student in self.roster.students if student.variant > self.issued.count]

    @contextmanager
    def staged(self) -> Iterator[Path]:
        """Yield a folder for the whole set, and on success take from it what the set lacks."""
        instructor = self.issued.folder / "instructor"
        try:
            # Within the instructor's folder, where no key can reach Git or a student.
            with tempfile.TemporaryDirectory(prefix=".partial-", dir=instructor) as scratch:
                yield Path(scratch)
                self._take_from(Path(scratch))
        except OSError as error:
            raise UsageError(
                f"cannot write {error.filename2 or self.issued.folder}: {error.strerror}. "
                "Close any of the set's files that are open, and run the command again"
            ) from None

    def summary(self) -> Iterator[str]:
        """Yield lines on who was added, and who stays though the newer roster leaves them out."""
        students = self.issued.folder / "students"
        if self.newcomers:
            yield "Added, with no one else's files changed. Hand out:"
            yield from (f"  {students / student.file_stem}" for student in self.newcomers)
        else:
            yield f"No one is new, so {students} is as it was"
        if self.absent:
            names = [student.name for student in self.absent[:_MOST_NAMED]]
            more = f" and {len(self.absent) - len(names):,} more" * (len(self.absent) > len(names))
            yield f"Not in this roster, but keeping their variants: {'; '.join(names)}{more}"

    def _take_from(self, whole: Path) -> None:
        # The roster goes first and the key last, so that the same command can finish a run that
        # stopped between them, and give each newcomer the same variant.
        roster, key = whole / "instructor" / ROSTER_FILE, whole / "instructor" / KEY_FILE
        folders = [whole / "students" / student.file_stem for student in self.newcomers]
        files = (path for folder in [*folders, whole / "instructor"] for path in folder.rglob("*"))
        between = [path for path in files if path.is_file() and path not in (roster, key)]
        for path in [roster, *between, key]:
            destination = self.issued.folder / path.relative_to(whole)
            destination.parent.mkdir(parents=True, exist_ok=True)
            path.replace(destination)


def plan_addition(issued: IssuedSet, newer: Roster) -> Addition:
    """Return what ``newer`` adds to a set that has a roster.

    Raises:
        UsageError: If the two rosters are of different kinds.
    """
    known = issued.roster
    assert known
    if known.gradebook != newer.gradebook:
        raise UsageError(
            f"{issued.folder} was made from {_kind(known)}, and this is {_kind(newer)}. To add to "
            f"it, give {_kind(known)} again, so that those who have a variant are recognised"
        )
    # A variant whose student was taken off the list is never given to another.
    first_free = max(issued.count, known.students[-1].variant) + 1
    arrivals, absent = arrivals_and_absences(newer.students, known.students)
    arrivals = [replace(student, variant=n) for n, student in enumerate(arrivals, first_free)]
    return Addition(issued, replace(known, students=[*known.students, *arrivals]), absent)


def _kind(roster: Roster) -> str:
    return (
        "a list of names" if roster.gradebook == "list" else f"a {roster.gradebook.title()} export"
    )
