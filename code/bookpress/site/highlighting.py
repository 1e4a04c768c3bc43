"""Colour code as Sphinx does, without doing the same work twice."""

from typing import Any

from pygments.formatter import Formatter
from sphinx.highlighting import PygmentsBridge


class Highlighter(PygmentsBridge):
    """Sphinx makes a formatter for each block, and each works out a whole style sheet."""

    def __init__(self) -> None:
        super().__init__("html", "none")
        self._formatters: dict[str, Formatter[str]] = {}

    def get_formatter(self, **options: Any) -> "Formatter[str]":
        """The one formatter with these options."""
        key = repr(options)
        if key not in self._formatters:
            self._formatters[key] = super().get_formatter(**options)
        return self._formatters[key]
