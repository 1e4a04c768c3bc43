"""A chapter's lesson: its slides, and the timed plan that they follow."""

from sphinx.application import Sphinx


def connect(app: Sphinx) -> None:
    """Add the directives."""
