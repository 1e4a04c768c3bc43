"""Rounding as a student does it: in decimal, with a tie going either way."""

import math

#: The decimal places that the sheet tells students to keep in their working.
WORKING_PLACES = 4
HOW_TO_ROUND = (
    f"Keep at least {WORKING_PLACES} decimal places in your working. "
    "Round each answer as asked; you may then use it in later parts."
)

# Binary fractions miss decimal ties by a hair: 2.675 is stored as 2.67499...
_HAIR = 1e-6


def round_ties_up(value: float, places: int) -> float:
    """Round to the nearest, sending a tie towards plus infinity."""
    scale = 10.0**places
    return math.floor(value * scale + 0.5 + _HAIR) / scale


def round_ties_down(value: float, places: int) -> float:
    """Round to the nearest, sending a tie towards minus infinity."""
    return 0.0 - round_ties_up(-value, places)  # Unlike negation, this never gives -0.0.


def round_as_taught(value: float, places: int) -> float:
    """Round to the nearest, sending a tie away from zero."""
    return (round_ties_up if value >= 0 else round_ties_down)(value, places)


def fixed(value: float, places: int) -> str:
    """Write a number with exactly this many decimal places."""
    return f"{round_as_taught(value, places):.{places}f}"


def brief(value: float) -> str:
    """Write a number to the working precision, without trailing zeros."""
    return fixed(value, WORKING_PLACES).rstrip("0").removesuffix(".")
