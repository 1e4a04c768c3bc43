"""Worksheets, and their keys."""

from sphinx.application import Sphinx


def connect(app: Sphinx) -> None:
    """Add the directives."""
