"""The `mark` command: read the set and the answers, then write the results."""

import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from bookpress.destinations import refuse_public_folders
from bookpress.errors import UsageError
from bookpress.files import digest, write_whole
from bookpress.homework.marking.answer_table import read_answer_table
from bookpress.homework.marking.answers import HandIn
from bookpress.homework.marking.folder import ResultsFolder
from bookpress.homework.marking.key import Key, read_key
from bookpress.homework.marking.marks import gradebook_csv, marks_csv, reports_csv
from bookpress.homework.marking.pages import feedback_page, summary_page
from bookpress.homework.marking.papers import Paper, Sorter, reports_on
from bookpress.homework.marking.reasons import Reasons
from bookpress.homework.marking.reports import Report, Trouble, in_order
from bookpress.homework.marking.saved_files import TABLE_SUFFIXES, read_saved
from bookpress.homework.roster import Roster, read_set_roster
from bookpress.project import Project
from bookpress.wording import counted

_MOST_REPORTS_SHOWN = 15
_SCORING_SHARE = 0.25  # of the time; the rest goes on feedback


def mark(
    project: Project,
    homework_set: Path,
    answers: Sequence[Path],
    *,
    output: Path,
    progress: Callable[[float], None],
) -> str:
    """Write the marks, feedback, summary and reasons into ``output``, and return what to say.

    Raises:
        UsageError: If the set, the folder or the points entered are wrong, or no work is found.
    """
    _check_places(project, homework_set, answers, output)
    key, roster = read_key(homework_set), read_set_roster(homework_set)
    folder = ResultsFolder(output, key.set_id or _first_answers(key))
    reports: list[Report] = []
    names = {student.variant: student.name for student in roster.students} if roster else {}
    sorter = Sorter(key, names, reports)
    for found in _read_all(answers, key, output):
        if isinstance(found, Report):
            reports.append(found)
        else:
            sorter.add(found)
    papers = []
    for variant in key.variants.values():
        papers.append(sorter.paper(variant))
        progress(_SCORING_SHARE * len(papers) / len(key.variants))
    if not any(paper.marks for paper in papers):
        raise UsageError("\n".join(["found no work to mark", *_first_few(in_order(reports))]))

    # Read and written back at once, so that points saved during a long run are not lost.
    reasons = Reasons(output / "reasons.csv")
    papers = [reasons.applied_to(paper) for paper in papers]
    folder.claim()
    write_whole(output / "reasons.csv", reasons.csv(papers))

    reports += [*reasons.reports(), *(report for paper in papers for report in reports_on(paper))]
    tables = {"marks.csv": marks_csv(papers, in_order(reports))}
    if roster:
        tables["gradebook.csv"] = gradebook_csv(key, roster, papers)
        reports += _not_on(roster, papers)
    for name, content in tables.items():
        if kept := folder.write_marks(name, content):
            message = f"your edits are kept in {kept.name}; only points in reasons.csv are counted"
            reports.append(Report(Trouble.EDITED, name, message))
    reports = in_order(reports)
    write_whole(output / "reports.csv", reports_csv(reports))
    write_whole(output / "summary.html", summary_page(key.title, papers, reports))
    _write_feedback(folder, key, roster, papers, progress)
    return "\n".join([*_first_few(reports), _closing_words(papers, reports, output, roster)])


def _check_places(
    project: Project, homework_set: Path, answers: Sequence[Path], output: Path
) -> None:
    refuse_public_folders(project, output)
    if output.resolve().is_relative_to((homework_set / "students").resolve()):
        raise UsageError(f"cannot write {output}: students are given that folder; choose another")
    for path in answers:
        if not os.path.exists(path):
            raise UsageError(f"cannot read {path}: there is no such file or folder")


def _first_answers(key: Key) -> str:
    """What tells one set from another when nothing is left of it but key.csv."""
    problems = next(iter(key.variants.values())).problems
    return digest([(problem.name, problem.parts[0].answer) for problem in problems])


def _read_all(answers: Sequence[Path], key: Key, output: Path) -> Iterator[HandIn | Report]:
    for path in dict.fromkeys(answers):
        # Never a table inside a folder or zip: a student's could speak for the whole class.
        if path.suffix.lower() in TABLE_SUFFIXES and path.is_file():
            yield from read_answer_table(path)
        else:
            yield from read_saved(path, key, skip=output)


def _not_on(roster: Roster, papers: Sequence[Paper]) -> Iterator[Report]:
    listed = {student.variant for student in roster.students}
    for paper in papers:
        if paper.marks and paper.variant.number not in listed:
            message = "marked, but left out of gradebook.csv: nobody on the roster has this variant"
            yield Report(Trouble.NAME, paper.heading, message, paper.variant.number)


def _write_feedback(
    folder: ResultsFolder,
    key: Key,
    roster: Roster | None,
    papers: Sequence[Paper],
    progress: Callable[[float], None],
) -> None:
    stems = {student.variant: student.file_stem for student in roster.students} if roster else {}
    width = max(2, len(str(max(key.variants))))
    pages = {
        stems.get(paper.variant.number, f"variant-{paper.variant.number:0{width}}") + ".html": paper
        for paper in papers
        if paper.marks
    }
    folder.drop_feedback_except(pages)
    for done, (name, paper) in enumerate(pages.items(), start=1):
        write_whole(folder.path / "feedback" / name, feedback_page(key.title, paper))
        progress(_SCORING_SHARE + (1 - _SCORING_SHARE) * done / len(pages))


def _first_few(reports: Sequence[Report]) -> list[str]:
    more = len(reports) - _MOST_REPORTS_SHOWN
    return [*map(str, reports[:_MOST_REPORTS_SHOWN]), *[f"and {more:,} more"] * (more > 0)]


def _closing_words(
    papers: Sequence[Paper], reports: Sequence[Report], output: Path, roster: Roster | None
) -> str:
    marked = sum(bool(paper.marks) for paper in papers)
    words = [f"Marked {marked:,} of {len(papers):,}: see {output / 'marks.csv'}."]
    if reports:
        words.append(f"Reports to look at, in {output / 'reports.csv'}: {len(reports):,}.")
    if waiting := sum(paper.waiting for paper in papers):
        words.append(
            f"The totals are not final. Parts waiting for your points in {output / 'reasons.csv'}: "
            f"{waiting:,}. Enter them, and mark again."
        )
        if roster:
            unfinished = counted(sum(bool(paper.waiting) for paper in papers), "student")
            words.append(f"Until then, {output / 'gradebook.csv'} leaves out {unfinished}.")
    return "\n".join(words)
