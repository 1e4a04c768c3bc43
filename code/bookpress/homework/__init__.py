"""Homework with fresh data for each student, and its keys. See docs/homework.md.

A problem file imports the names below. It writes on a `sheet`, computing with `quantity`,
`formulas` and `simulate`, and may add a `plot`. To make a set, `assignment` checks the command,
`bank` loads the problems, `variants` draws them, and `writing` fills the folder: with PDFs from
`documents` and `joining`, web pages from `fillable`, `spreadsheets`, and quizzes from `lms`.
`roster` reads a class through `tables`, and `naming` puts its names on the variants. `issued` reads
a set back, to add large print, or the `late` students whom `enrolment` finds to be new.
`marking` marks what comes back, and gives credit for follow-through from each answer's `recipe`.
`verdicts` deals out the verdicts that are due, `prose` splits text into words and formulas, and
`web` gives HTML.
"""

from bookpress.homework.bank import problem
from bookpress.homework.formulas import (
    deviations,
    mean,
    share_below,
    sum_of_products,
    sum_of_squares,
    total,
    with_slope_slips,
)
from bookpress.homework.plot import Curve, Plot
from bookpress.homework.quantity import Quantity, given, sqrt
from bookpress.homework.redraw import exceeds, require
from bookpress.homework.sheet import Sheet
from bookpress.homework.simulate import Chance

__all__ = [
    "Chance",
    "Curve",
    "Plot",
    "Quantity",
    "Sheet",
    "deviations",
    "exceeds",
    "given",
    "mean",
    "problem",
    "require",
    "share_below",
    "sqrt",
    "sum_of_products",
    "sum_of_squares",
    "total",
    "with_slope_slips",
]
