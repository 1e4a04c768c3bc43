"""Connect the slides to Sphinx."""

from sphinx.application import Sphinx


def connect(app: Sphinx) -> None:
    """Listen for checked pages."""
