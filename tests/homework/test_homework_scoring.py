"""What each answer earns, follow-through included."""

import contextlib
from itertools import islice

import pytest
from homework_sets import BOOK
from homework_solutions import SOLUTIONS
from homework_student import Paper, Student

from bookpress.homework import Sheet, given, share_below, sqrt
from bookpress.homework.bank import load_problems
from bookpress.homework.marking.answers import Answer
from bookpress.homework.marking.key import KeyProblem
from bookpress.homework.marking.scoring import score
from bookpress.homework.variants import draw_sheets


def marked(sheet, *typed):
    answers = {part.letter: [Answer(text)] for part, text in zip(sheet.parts, typed, strict=False)}
    return score(KeyProblem("test", "Test", sheet.parts, has_working=True), answers)


def chain():
    """The answers are 16.00, 4.00, 2.500 and 93.3%."""
    sheet = Sheet()
    a = sheet.number("A", "", given(48) / 3, places=2, unit="cm", slips={"halved": 24})
    b = sheet.number("B", "", sqrt(a), places=2)
    c = sheet.number("C", "", 10 / b, places=3, points=2, also=[sqrt(100 / a)])
    sheet.number("D", "", 100 * share_below(c - 1), places=1, unit="%")
    return sheet


@pytest.mark.parametrize(
    ("typed", "outcomes"),
    [
        (["16", "4,00", "2½", "93.3%"], "right right right right"),
        (["15.99", "4.01", "2.5", "0.933"], "right right right right"),
        (["16.02", "4", "2.5", "93.3"], "wrong right right right"),
        (["16", "4.02", "2.5", "93.3"], "right wrong right right"),
        (["25", "5", "2", "84.1"], "wrong followed followed followed"),
        (["25", "5.03", "2.2", "88.5"], "wrong wrong wrong followed"),
        (["25", "", "2", "84.1"], "wrong blank followed followed"),
        (["25", "4", "2", "93.3"], "wrong right followed right"),  # (c) by the other route
        (["", "5", "2", "50"], "blank wrong followed wrong"),
        (["-4", "2", "5", "100"], "wrong wrong followed followed"),
        (["0", "0", "0", "0"], "wrong wrong wrong wrong"),
        (["1", "1", "10", "x"], "wrong doubtful followed unreadable"),
        (["16", "0.01", "700", ""], "right wrong doubtful blank"),
        (["16 in", "4 or 5", "9" * 99, "7"], "unreadable unreadable wrong wrong"),
    ],
)
def test_each_answer_has_its_outcome(typed, outcomes):
    marks = marked(chain(), *typed)
    assert [mark.outcome.split()[0] for mark in marks] == outcomes.split()
    earns = [word in ("right", "followed") for word in outcomes.split()]
    assert [mark.points for mark in marks] == [
        points * is_earned for points, is_earned in zip([1, 1, 2, 1], earns, strict=True)
    ]


def test_slips_are_named_where_they_are_made_and_not_where_they_are_carried():
    assert [list(m.slips) for m in marked(chain(), "24", "4.90", "-2.5", "93")] == [
        ["halved"], [], ["sign reversed"], ["rounded too far"],
    ]  # fmt: skip


class Blunderer(Student):
    """Gets one answer wrong, and carries on from it without another mistake."""

    def __init__(self, paper, at):
        super().__init__(paper, rounding=1e-12)  # takes a sheet's short cuts, but keeps every place
        self.at = at

    def answer(self, value):
        if len(self.answers) == self.at:
            value = round(value * 0.9, self.paper.places[self.at])
        return super().answer(value)


@pytest.mark.parametrize("problem", load_problems(BOOK, BOOK.chapters), ids=lambda p: p.name)
def test_one_mistake_costs_one_part_in_every_problem(problem):
    """The student's solution is written apart from the problem, from what the sheet shows."""
    for sheet in islice(draw_sheets(problem, "follow"), 3):
        paper = Paper(sheet)
        for at, places in enumerate(paper.places):
            if places is None:
                continue
            student = Blunderer(paper, at)
            with contextlib.suppress(AssertionError):  # a solution stops at a number it disbelieves
                SOLUTIONS[problem.name](paper, student)
            assert len(student.answers) > at
            typed = [each if isinstance(each, str) else f"{each:.6f}" for each in student.answers]
            lost = [
                (mark.part.letter, mark.outcome)
                for index, mark in enumerate(marked(sheet, *typed)[: len(typed)])
                if index != at and paper.places[index] is not None and not mark.points
            ]
            assert lost == [], (at, typed)
