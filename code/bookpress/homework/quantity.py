"""Numbers that remember their working, so that a key shows the very sum it did.

Each also knows how far a student's rounding could move it, which gives the tolerance, and what
the usual wrong methods would have given in its place, and how it follows from earlier answers.
"""

import itertools
import math
import operator
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from statistics import NormalDist
from typing import SupportsFloat, TypeAlias

from bookpress.homework.recipe import Operation, Recipe, Step
from bookpress.homework.redraw import require
from bookpress.homework.rounding import (
    WORKING_PLACES,
    brief,
    fixed,
    round_as_taught,
    round_ties_down,
    round_ties_up,
)

Operand: TypeAlias = "Quantity | float"

# Each is monotonic in each operand, so its extremes lie at the corners of their ranges.
_FUNCTIONS: dict[Operation, Callable[..., float]] = {
    Operation.ADD: operator.add,
    Operation.SUBTRACT: operator.sub,
    Operation.MULTIPLY: operator.mul,
    Operation.DIVIDE: operator.truediv,
    Operation.SQUARE_ROOT: math.sqrt,
    Operation.SHARE_BELOW: NormalDist().cdf,
}


class Binding(IntEnum):
    """How tightly an expression holds together, which decides where brackets are needed."""

    NEGATIVE = 0
    SUM = 1
    PRODUCT = 2
    ATOM = 3


@dataclass(frozen=True, eq=False, slots=True)
class Quantity:
    """An exact ``value``, with the arithmetic that gave it as ``tex``.

    A student who rounds as the sheet allows has a number from ``low`` to ``high``.
    ``slips`` maps the name of each wrong method to its result.
    ``recipe`` is empty unless the value rests on the answer to an earlier part.
    """

    value: float
    low: float
    high: float
    tex: str
    binding: Binding = Binding.ATOM
    slips: Mapping[str, float] = field(default_factory=dict)
    recipe: Recipe = ()

    def __float__(self) -> float:
        return self.value

    def __str__(self) -> str:
        """Return the bare number; a given one keeps its trailing zeros."""
        is_numeral = self.tex.removeprefix("-").replace(".", "").isdigit()
        return self.tex if is_numeral else brief(self.value)

    def __add__(self, other: Operand) -> "Quantity":
        right = as_quantity(other)
        tex = f"{self.tex} + {right.bracketed(Binding.SUM)}"
        return derive(Operation.ADD, self, right, tex=tex, binding=Binding.SUM)

    def __sub__(self, other: Operand) -> "Quantity":
        right = as_quantity(other)
        tex = f"{self.tex} - {right.bracketed(Binding.PRODUCT)}"
        return derive(Operation.SUBTRACT, self, right, tex=tex, binding=Binding.SUM)

    def __mul__(self, other: Operand) -> "Quantity":
        right = as_quantity(other)
        tex = rf"{self.bracketed(Binding.PRODUCT)} \times {right.bracketed(Binding.PRODUCT)}"
        return derive(Operation.MULTIPLY, self, right, tex=tex, binding=Binding.PRODUCT)

    def __truediv__(self, other: Operand) -> "Quantity":
        right = as_quantity(other)
        require(not right.low <= 0 <= right.high, "a divisor was zero")
        tex = rf"\frac{{{self.tex}}}{{{right.tex}}}"
        return derive(Operation.DIVIDE, self, right, tex=tex, binding=Binding.PRODUCT)

    def __radd__(self, other: float) -> "Quantity":
        return as_quantity(other) + self

    def __rsub__(self, other: float) -> "Quantity":
        return as_quantity(other) - self

    def __rmul__(self, other: float) -> "Quantity":
        return as_quantity(other) * self

    def __rtruediv__(self, other: float) -> "Quantity":
        return as_quantity(other) / self

    def squared(self) -> "Quantity":
        """Return the square."""
        tex = f"{self.bracketed(Binding.ATOM)}^2"
        # Two operands, not one: a square is not monotonic across zero, but a product's
        # extremes always lie at the corners.
        return derive(Operation.MULTIPLY, self, self, tex=tex, binding=Binding.PRODUCT)

    def bracketed(self, needed: Binding) -> str:
        """Return the TeX, in brackets if it binds less tightly than its place needs."""
        return self.tex if self.binding >= needed else f"({self.tex})"

    def evaluated(self) -> "Quantity":
        """Return the same quantity, written as one number."""
        numeral = str(self)
        # Not `replace`, which is slow for something done at every step of every draw.
        binding = _binding_of(numeral)
        return Quantity(self.value, self.low, self.high, numeral, binding, self.slips, self.recipe)

    def perhaps_rounded(self, places: int) -> "Quantity":
        """Return the same quantity, allowing that a student may round it before going on."""
        low, high = _widened(self.low, self.high, places)
        recipe = (*self.recipe, Step(Operation.PERHAPS_ROUND, (places,))) if self.recipe else ()
        return replace(self, low=low, high=high, recipe=recipe)

    def as_answer_to(self, letter: str) -> "Quantity":
        """Return the same quantity, marked as one for which a student may have another value."""
        step = Step(Operation.PART, (self.value, self.low, self.high), letter)
        return replace(self, recipe=(step,))

    def spanning(self, routes: Sequence["Quantity"]) -> "Quantity":
        """Return the same quantity, allowing that a student may have reached it by these routes."""
        if not routes:
            return self
        every = [self, *routes]
        return replace(self, low=min(q.low for q in every), high=max(q.high for q in every))

    def with_slips(self, slips: Mapping[str, SupportsFloat]) -> "Quantity":
        """Return the same quantity with wrong methods, which follow it through later sums."""
        if not slips:
            return self
        named = {name: float(result) for name, result in slips.items()}
        require(
            not any(math.isclose(result, self.value) for result in named.values()),
            "a wrong method gave the right answer",
        )
        return replace(self, slips={**self.slips, **named})


def given(value: SupportsFloat, places: int = 0) -> Quantity:
    """Return a number for the student to read. From here on, its rounded value is the exact one."""
    return _from_numeral(fixed(float(value), places))


def as_quantity(operand: Operand) -> Quantity:
    """Return a quantity as it is, and a plain number as a student would read it."""
    return operand if isinstance(operand, Quantity) else _from_numeral(brief(operand))


def sqrt(operand: Operand) -> Quantity:
    """Return the square root."""
    square = as_quantity(operand)
    require(square.low > 0, "a square root had no positive argument")
    return derive(
        Operation.SQUARE_ROOT, square, tex=rf"\sqrt{{{square.tex}}}", binding=Binding.PRODUCT
    )


def derive(operation: Operation, *operands: Quantity, tex: str, binding: Binding) -> Quantity:
    """Apply an operation, as one step of a student's working."""
    function = _FUNCTIONS[operation]
    value = function(*[operand.value for operand in operands])
    corners = itertools.product(*[(operand.low, operand.high) for operand in operands])
    results = list(itertools.starmap(function, corners))
    low, high = _widened(min(results), max(results), WORKING_PLACES)
    slips = {}
    for name in [name for operand in operands for name in operand.slips]:
        # A wrong method that reaches an impossible step gives no answer to confuse with ours.
        try:
            slips[name] = function(*[each.slips.get(name, each.value) for each in operands])
        except (ValueError, ZeroDivisionError):
            continue
    return Quantity(value, low, high, tex, binding, slips, _recipe(operation, operands))


def is_exact(quantity: Quantity, places: int) -> bool:
    """Return whether this many decimal places hold the whole value."""
    return math.isclose(round_as_taught(quantity.value, places), quantity.value, abs_tol=1e-9)


def _recipe(operation: Operation, operands: Sequence[Quantity]) -> Recipe:
    if not any(operand.recipe for operand in operands):
        return ()
    steps: list[Step] = []
    for each in operands:
        steps += each.recipe or [Step(Operation.NUMBER, (each.value, each.low, each.high))]
    return (*steps, Step(operation))


def _widened(low: float, high: float, places: int) -> tuple[float, float]:
    return min(low, round_ties_down(low, places)), max(high, round_ties_up(high, places))


def _from_numeral(numeral: str) -> Quantity:
    value = float(numeral)
    return Quantity(value, value, value, numeral, _binding_of(numeral))


def _binding_of(numeral: str) -> Binding:
    return Binding.NEGATIVE if numeral.startswith("-") else Binding.ATOM
