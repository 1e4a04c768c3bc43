"""The page's dimensions, and the size of the type on it."""

from dataclasses import dataclass

#: In millimetres. "either" is as wide as A4 and as tall as Letter, so it prints on both unscaled.
_SHEETS = {"a4": (210, 297), "letter": (215.9, 279.4), "either": (210, 279)}
_TEXT_WIDTH, _WIDTH_OF_LARGE_PRINT = 156, 180  # millimetres
_MARGIN = 22  # millimetres, above and below
_LARGE_PRINT = 14  # points, and upwards
_USUAL_SIZE = 10.5  # points
_USUAL_LINE = 4.66  # millimetres from one line of that size to the next
# Shares of a page, above which keeping a block whole would leave too great a gap.
_LONGEST_WHOLE = 0.36
_LONGEST_DISPLAY = 0.5  # a table or a derivation, which loses more by being broken


@dataclass(frozen=True)
class Paper:
    """A sheet, by name, and a type size in points."""

    name: str
    font_size: float | None

    @property
    def size(self) -> float:
        """The type size."""
        return self.font_size or _USUAL_SIZE

    @property
    def is_large_print(self) -> bool:
        """Whether legibility comes before economy."""
        return self.size >= _LARGE_PRINT

    @property
    def lines(self) -> float:
        """How much a page holds, in lines of the usual size. Type grows both across and down."""
        height = _SHEETS[self.name][1] - 2 * _MARGIN
        return height / _USUAL_LINE * self._width / _TEXT_WIDTH / (self.size / _USUAL_SIZE) ** 2

    @property
    def longest_whole(self) -> float:
        """The height, in such lines, up to which a block is kept on one page."""
        return self.lines * _LONGEST_WHOLE

    @property
    def longest_display(self) -> float:
        """The same, for a table or a derivation."""
        return self.lines * _LONGEST_DISPLAY

    @property
    def settings(self) -> dict[str, object]:
        """What the template needs to know."""
        width, height = _SHEETS[self.name]
        return {
            "page": {"width": width, "height": height},
            "text-area": {"width": self._width, "height": height - 2 * _MARGIN},
            "size": self.size,
            "is-large": self.is_large_print,
            "longest-whole": self.longest_whole,
            "longest-display": self.longest_display,
        }

    @property
    def _width(self) -> float:
        return _WIDTH_OF_LARGE_PRINT if self.is_large_print else _TEXT_WIDTH
