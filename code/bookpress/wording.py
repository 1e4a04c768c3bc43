"""Phrases that the site, the sheets and the commands must word alike."""


def counted(count: int, noun: str) -> str:
    """Return a count with its noun, such as "1 point" or "1,000 variants"."""
    return f"{count:,} {noun}{'s' * (count != 1)}"


def rounding_asked(places: int) -> str:
    """Return how an answer is to be rounded, such as "2 decimal places"."""
    return counted(places, "decimal place") if places else "whole number"
