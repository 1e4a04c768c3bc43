"""Every problem's key, over hundreds of variants, against students who see only the sheet."""

import re
from collections import Counter
from itertools import islice

import pytest
from homework_sets import BOOK
from homework_solutions import SOLUTIONS
from homework_student import WRONG_METHODS, Paper, Student, rounded

from bookpress.homework.bank import load_problems
from bookpress.homework.parts import NumberPart, WordsPart
from bookpress.homework.variants import draw_sheets

SEEDS, CLASS = 10, 20
SHEETS = SEEDS * CLASS
PROBLEMS = load_problems(BOOK, BOOK.chapters)
WITH_A_SLOPE = {
    *("packet-line", "three-lines", "dickson", "standard-units", "line-by-hand", "offset"),
    *("adding-variances", "one-slice", "there-and-back", "curved-means", "spreadsheet-fit"),
    *("printout", "shared-soil", "pooled-beds"),
}


@pytest.fixture(scope="module", params=PROBLEMS, ids=lambda problem: problem.name)
def problem(request):
    return request.param


@pytest.fixture(scope="module")
def sheets(problem):
    classes = (islice(draw_sheets(problem, f"seed-{seed}"), CLASS) for seed in range(SEEDS))
    return [(sheet, Paper(sheet)) for drawn in classes for sheet in drawn]


def worked(problem, paper, **manner):
    student = Student(paper, **manner)
    SOLUTIONS[problem.name](paper, student)
    return student


def is_accepted(part, answer):
    if isinstance(part, WordsPart):
        return answer == part.answer
    return abs(rounded(answer, part.places) - float(part.answer)) <= float(part.tolerance) + 1e-9


def test_every_chapter_has_three_problems_and_every_problem_a_second_route():
    counts = Counter(problem.chapter for problem in PROBLEMS)
    assert all(counts[chapter] >= 3 for chapter in BOOK.chapters)
    assert {problem.name for problem in PROBLEMS} == set(SOLUTIONS) >= set(MISCONCEPTIONS)


def test_the_key_is_the_exact_answer_rounded(problem, sheets):
    for sheet, paper in sheets:
        student = worked(problem, paper)
        assert student.found_a_slope == (problem.name in WITH_A_SLOPE)
        for part, answer in zip(sheet.parts, student.answers, strict=True):
            if isinstance(part, NumberPart):
                assert float(part.answer) == rounded(answer, part.places), part
            else:
                assert part.answer == answer, part


@pytest.mark.parametrize("rounding", [1, 0.5], ids=["always", "sometimes"])
def test_the_tolerance_accepts_the_stated_rounding(problem, sheets, rounding):
    for seed, (sheet, paper) in enumerate(sheets):
        student = worked(problem, paper, rounding=rounding, seed=seed)
        for part, answer in zip(sheet.parts, student.answers, strict=True):
            assert is_accepted(part, answer), (part, answer)


def test_the_tolerance_rejects_wrong_methods(problem, sheets):
    for sheet, paper in sheets:
        numbers = [part for part in sheet.parts if isinstance(part, NumberPart)]
        assert any(part.slips for part in numbers)
        for part in numbers:
            assert not any(is_accepted(part, float(slip)) for slip in part.slips.values()), part
        if problem.name in WITH_A_SLOPE:
            check_wrong_slopes(problem, sheet, paper)


def check_wrong_slopes(problem, sheet, paper):
    """Each answer that a wrong slope changes at all must be marked wrong, and one must change."""
    right = worked(problem, paper).answers
    for method in WRONG_METHODS:
        exact, rough = (worked(problem, paper, rounding=r, method=method).answers for r in (0, 1))
        changed = [
            index
            for index, part in enumerate(sheet.parts)
            if isinstance(part, NumberPart) and abs(exact[index] - right[index]) > 1e-9
        ]
        assert changed, method
        for index in changed:
            part = sheet.parts[index]
            assert not is_accepted(part, exact[index]), (method, part)
            assert not is_accepted(part, rough[index]), (method, part)


def test_no_answer_is_worth_copying(sheets):
    for parts in zip(*(sheet.parts for sheet, _ in sheets), strict=True):
        ((_, commonest),) = Counter(part.answer for part in parts).most_common(1)
        assert commonest <= 0.85 * SHEETS, parts[0]


def tailor_s_verdict(paper):
    mean_x, sd_x, mean_y, sd_y, _ = paper.facts
    arm, stature = paper.numbers("e")
    return "Taller" if (stature - mean_y) / sd_y > (arm - mean_x) / sd_x else "Shorter"


def regressed_from_the_father(paper):
    centre, _, father, _ = paper.facts
    return "Shorter" if father > centre else "Taller"


def farther_in_inches(paper):
    names, x, y = paper.columns
    return f"Family {names[(x**2 + y**2).argmax()]}"


#: What a student who holds the misconception would answer, from the sheet alone.
MISCONCEPTIONS = {
    "standard-units": tailor_s_verdict,
    "mid-parent": regressed_from_the_father,
    "contours": farther_in_inches,
    "steeper-or-stronger": lambda paper: "True here",
    "ancestral-law": lambda paper: "Yes",
    "both-ways": lambda paper: "Narrower",
    "steady-spread": lambda paper: "Narrowing",
    "control-group": lambda paper: "Yes",
    "two-fields": lambda paper: "Stock A",
    "tall-families": lambda paper: "Fact wrong",
    "reversion": lambda paper: "Fewer",
    "rising-average": lambda paper: "Lose",
    "dickson": lambda paper: "Larger",
    "seed-spread": lambda paper: "Mean only",
    "two-parents": lambda paper: "Higher",
}


def test_guessing_does_not_pay(problem, sheets):
    for parts in zip(*(sheet.parts for sheet, _ in sheets), strict=True):
        if isinstance(parts[0], WordsPart):
            (choices,) = {tuple(part.choices) for part in parts}  # so their order tells nothing
            right = Counter(part.answer for part in parts)
            assert set(right) <= set(choices)
            assert max(right.values()) <= 0.6 * SHEETS, right
    if misconception := MISCONCEPTIONS.get(problem.name):
        wins = sum(misconception(paper) == sheet.parts[-1].answer for sheet, paper in sheets)
        assert wins <= SHEETS / 2


def test_every_sheet_is_complete_and_reads_cleanly(sheets):
    for sheet, _ in sheets:
        assert "simulated" in " ".join(sheet.story)
        assert any(isinstance(part, WordsPart) for part in sheet.parts)
        for part in sheet.parts:
            key = [*part.working, *getattr(part, "guide", [])]
            assert key, part
            text = " ".join([*sheet.story, part.prompt, part.answer, *key])
            assert not re.search(r"\b(nan|inf|Quantity)\b|\.\d{5}|[-+] -\d|-0\.0*(?![\d.])", text)
            if isinstance(part, NumberPart):
                assert float(part.tolerance) <= max(0.03 * abs(float(part.answer)), 0.11), part
