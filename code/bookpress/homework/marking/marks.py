"""The tables of results: marks.csv, reports.csv and the file that a gradebook imports."""

from collections import defaultdict
from collections.abc import Sequence

from bookpress.homework.marking.key import Key
from bookpress.homework.marking.papers import Paper
from bookpress.homework.marking.reports import Report
from bookpress.homework.roster import Roster
from bookpress.homework.tables import table_csv

# Canvas refuses a file whose columns do not start like this, whatever its export held.
_CANVAS_COLUMNS = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
_ID_SHOWN = 6


def marks_csv(papers: Sequence[Paper], reports: Sequence[Report]) -> bytes:
    """Return a row for each variant. One with no work marked has no total."""
    troubles: dict[int | None, dict[str, None]] = defaultdict(dict)
    for report in reports:
        troubles[report.variant][report.trouble] = None
    problems = [problem.name for problem in papers[0].variant.problems]
    rows = []
    for paper in papers:
        earned: dict[str, float] = defaultdict(float)
        for mark in paper.marks:
            earned[mark.problem] += mark.points
        number = paper.variant.number
        status = "not marked" if not paper.marks else "so far" if paper.waiting else "final"
        rows.append(
            [number, paper.name, _shown(paper.total), paper.variant.points, status, paper.waiting]
            + ["; ".join(troubles[number])]
            + [_shown(earned.get(problem)) for problem in problems]
        )
    header = ["variant", "name", "total", "out of", "status", "waiting", "reports"]
    return table_csv([*header, *(f"{problem} points" for problem in problems)], rows)


def reports_csv(reports: Sequence[Report]) -> bytes:
    """Return a row for each thing to look at."""
    rows = ([each.trouble, each.variant, each.place, each.message] for each in reports)
    return table_csv(["kind", "variant", "where", "what"], rows)


def gradebook_csv(key: Key, roster: Roster, papers: Sequence[Paper]) -> bytes:
    """Return the final totals as the roster's own gradebook imports them.

    Any other student has no row: a total so far would be published as their mark, and an empty
    cell would erase a mark already there.
    """
    # Canvas fills whichever assignment has the column's name, so no two sets may share one.
    heading = f"{key.title} [{key.set_id[:_ID_SHOWN]}]"
    out_of = papers[0].variant.points
    totals = {paper.variant.number: paper.total for paper in papers if not paper.waiting}
    marked = [(s, total) for s in roster.students if (total := totals.get(s.variant)) is not None]
    if roster.gradebook == "canvas":
        rows = [["Points Possible", *[""] * (len(_CANVAS_COLUMNS) - 1), str(out_of)]]
        for student, total in marked:
            rows.append([*(student.identity.get(c, "") for c in _CANVAS_COLUMNS), _shown(total)])
        return table_csv([*_CANVAS_COLUMNS, heading], rows)
    # A new grade item in Moodle is out of 100, so it is given the percentage too.
    columns, rows = roster.columns, []
    for student, total in marked:
        identity = (student.identity.get(column, "") for column in columns)
        rows.append([student.name, *identity, _shown(total), f"{100 * total / out_of:.2f}"])
    return table_csv(["Name", *columns, heading, f"{heading} per cent"], rows)


def _shown(points: float | None) -> str:
    return "" if points is None else f"{points:g}"
