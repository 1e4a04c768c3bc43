"""The `assign` command: check what was asked for, then make a new set or add to one."""

import itertools
import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from bookpress.destinations import refuse_public_folders
from bookpress.errors import UsageError
from bookpress.files import staged_folder
from bookpress.homework.bank import choose_problems, load_problems
from bookpress.homework.documents import USUAL_FONT_SIZE, Layout
from bookpress.homework.issued import IssuedSet, read_issued_set
from bookpress.homework.late import plan_addition
from bookpress.homework.lms import write_quizzes
from bookpress.homework.naming import unprinted_names
from bookpress.homework.roster import Roster, read_roster
from bookpress.homework.variants import checked_seed, draw_sheets
from bookpress.homework.writing import Homework, Progress, write_copies, write_set
from bookpress.pdf.compiler import PAPERS, printable_title
from bookpress.project import Chapter, Project
from bookpress.wording import counted

MOST_VARIANTS = 1000


@dataclass(frozen=True)
class Request:
    """The options of `assign`. ``own`` holds the files named with --from."""

    chapters: Sequence[Chapter]
    output: Path
    variants: int | None = None
    roster: Path | None = None
    problems: Sequence[str] | None = None
    own: Sequence[Path] = ()
    title: str | None = None
    paper: str = "a4"
    font_size: float | None = None
    seed: str | None = None
    lms: Sequence[str] = ()


def list_problems(project: Project, chapters: Sequence[Chapter], own: Sequence[Path] = ()) -> str:
    """Return each file's problems, with their points and what they practise."""
    problems = load_problems(project, chapters, own)
    width = max((len(problem.name) for problem in problems), default=0)
    lines = []
    for (chapter, file), group in itertools.groupby(problems, lambda p: (p.chapter, p.file)):
        lines.append(f"{chapter.number} {chapter.name}" if chapter else file)
        for problem in group:
            points = next(draw_sheets(problem, seed="list")).points
            lines.append(f"  {problem.name:<{width}}  {points:>2} points  {problem.summary}")
    return "\n".join(lines)


def assign(project: Project, request: Request, progress: Progress) -> str:
    """Write `students/` and `instructor/` in the output folder, and return a summary.

    A set that is already there can gain a roster's late students, and large-print copies.

    Raises:
        UsageError: If an option is wrong, or the folder is public, in use or cannot be written.
        BookError: If a problem file is wrong.
    """
    if request.paper not in PAPERS:
        raise UsageError(f"--paper must be {' or '.join(PAPERS)}, not {request.paper!r}")
    title = printable_title(request.title)
    roster = read_roster(request.roster) if request.roster else None
    count = _count(request.variants, roster)
    seed = checked_seed(request.seed)
    refuse_public_folders(project, request.output)
    issued = read_issued_set(request.output) if roster or request.font_size else None
    if issued:
        issued.require_options(request.seed, title, request.variants)
    else:
        _refuse_if_in_use(request.output)
    problems = choose_problems(project, request.chapters, request.problems, request.own)
    layout = Layout(title or "Homework", request.paper, request.font_size or USUAL_FONT_SIZE)
    homework = Homework(problems, seed, count, roster, layout, project.credit)
    if issued:
        return _add_to_set(issued, homework, request, progress)
    return _make_set(homework, request, progress)


def _make_set(homework: Homework, request: Request, progress: Progress) -> str:
    output = request.output
    with staged_folder(output) as folder:
        drawn = write_set(folder, homework, homework.draw(), request.lms, progress)
    handed_out = "each student their folder from" if homework.roster else "out"
    lines = [
        f"Wrote {counted(homework.count, 'variant')} of "
        f"{counted(len(homework.problems), 'problem')} ({drawn[0].points} points): "
        f"hand {handed_out} {output / 'students'}, and keep {output / 'instructor'} private",
        *unprinted_names(drawn),
    ]
    if homework.layout.font_size > USUAL_FONT_SIZE and request.seed is None:
        lines.append(
            "These data are new. For large print of a set that you have made already, "
            "run its own command again, with the same folder, and add --font-size"
        )
    return "\n".join(lines)


def _add_to_set(issued: IssuedSet, homework: Homework, request: Request, progress: Progress) -> str:
    homework = replace(homework, seed=issued.seed, layout=issued.layout or homework.layout)
    addition = plan_addition(issued, homework.roster) if homework.roster else None
    if addition:
        homework = replace(homework, roster=addition.roster, count=_within_limit(addition.count))
    drawn = list(homework.draw())
    issued.require_same(drawn)
    lines = []
    if addition and addition.newcomers:
        with addition.staged() as folder:
            write_set(folder, homework, drawn, request.lms, progress)
    elif request.lms:
        write_quizzes(homework.quiz(drawn), request.lms, issued.folder / "instructor")
        lines.append(f"Wrote the quiz in {issued.folder / 'instructor'}")
    if request.font_size and not (addition and request.font_size == homework.layout.font_size):
        resized = replace(homework, layout=replace(homework.layout, font_size=request.font_size))
        lines.append(write_copies(issued.folder / "large-print", resized.printer, drawn, progress))
    if addition:
        lines = [*addition.summary(), *unprinted_names(drawn[issued.count :]), *lines]
    return "\n".join(lines)


def _count(variants: int | None, roster: Roster | None) -> int:
    if roster:
        if variants is not None:
            raise UsageError("--roster gives each student a variant, so leave out --variants")
        return _within_limit(len(roster.students))
    if variants is None or not 1 <= variants <= MOST_VARIANTS:
        raise UsageError(f"--variants must be from 1 to {MOST_VARIANTS:,}, not {variants}")
    return variants


def _within_limit(students: int) -> int:
    if students > MOST_VARIANTS:
        raise UsageError(
            f"a set has at most {MOST_VARIANTS:,} students, not {students:,}; "
            "make one for each section of the class"
        )
    return students


def _refuse_if_in_use(output: Path) -> None:
    try:
        in_use = os.path.lexists(output) and (not output.is_dir() or any(output.iterdir()))
    except OSError as error:
        raise UsageError(f"cannot write {output}: {error.strerror}") from None
    if in_use:
        raise UsageError(
            f"{output} already exists and is not an empty folder; "
            "name a new one, so that no earlier keys are lost"
        )
