"""The PDFs of a set. This says what each holds; the Typst files beside it lay them out."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from typst import TypstError

from bookpress.errors import BookError
from bookpress.homework.parts import NumberPart, Part, WordsPart
from bookpress.homework.plot import Plot, Point
from bookpress.homework.prose import pieces, typeset
from bookpress.homework.rounding import HOW_TO_ROUND, brief
from bookpress.homework.sheet import Sheet
from bookpress.homework.variants import Variant, span_of
from bookpress.pdf.compiler import PAPERS, compile_pdf
from bookpress.pdf.maths import in_words, to_typst
from bookpress.wording import rounding_asked

Json = dict[str, object]
View = Callable[[Sheet], Json]

_TEMPLATES = Path(__file__).with_name("templates")
_SHARED_TEMPLATES = ["common", "sizes", "table", "plot"]
USUAL_FONT_SIZE = 11.0  # points


@dataclass(frozen=True)
class Layout:
    """What an instructor chooses of a set's looks. ``font_size`` is the sheets', in points."""

    title: str
    paper: str
    font_size: float = USUAL_FONT_SIZE


@dataclass(frozen=True)
class Printer:
    """Makes a set's PDFs. It never learns the seed, and a sheet is never given an answer."""

    layout: Layout
    subtitle: str
    credit: str

    def sheet(self, variant: Variant) -> bytes:
        """Return one student's sheet."""
        return self._print("sheet", _questions, [variant])

    def keys(self, variants: Sequence[Variant]) -> bytes:
        """Return the worked keys."""
        return self._print("keys", _worked_answers, variants)

    def marking_grid(self, variants: Sequence[Variant]) -> bytes:
        """Return the answers and tolerances, with a row for each variant."""
        return self._print("grid", _short_answers, variants)

    def _print(self, template: str, view: View, variants: Sequence[Variant]) -> bytes:
        try:
            return self._compile(template, view, variants)
        except (ValueError, TypstError):
            # The error names no problem, so find the one that fails by itself.
            for variant in variants:
                for problem, sheet in variant.sheets:
                    try:
                        self._compile(template, view, [replace(variant, sheets=[(problem, sheet)])])
                    except (ValueError, TypstError) as error:
                        raise BookError([problem.fault(f"cannot be typeset: {error}")]) from error
            raise

    def _compile(self, template: str, view: View, variants: Sequence[Variant]) -> bytes:
        content = {
            "title": self.layout.title,
            "subtitle": self.subtitle,
            "credit": self.credit,
            "paper": PAPERS[self.layout.paper],
            "font-size": self.layout.font_size,
            "usual-font-size": USUAL_FONT_SIZE,
            "how-to-round": HOW_TO_ROUND,
            "span": span_of(variants),
            "variants": [_variant(variant, view) for variant in variants],
        }
        files = {f"{name}.typ": _template(name) for name in _SHARED_TEMPLATES}
        files["set.json"] = json.dumps(content)
        return compile_pdf(
            _template(template), {name: text.encode() for name, text in files.items()}
        )


@cache
def _template(name: str) -> str:
    return (_TEMPLATES / f"{name}.typ").read_text(encoding="utf-8")


def _variant(variant: Variant, view: View) -> Json:
    problems = [
        {"title": problem.title, "points": sheet.points, "file": variant.data_file(problem)}
        | view(sheet)
        for problem, sheet in variant.sheets
    ]
    student = variant.owner.printed if variant.owner else ""
    return {
        "label": variant.label,
        "student": student,
        "points": variant.points,
        "problems": problems,
    }


def _questions(sheet: Sheet) -> Json:
    return {
        "story": [_prose(paragraph) for paragraph in sheet.story],
        "columns": [
            {"heading": _prose(column.heading), "cells": list(map(typeset, column.cells))}
            for column in sheet.columns
        ],
        "plots": [_plot(plot) for plot in sheet.plots],
        "parts": [_question(part) for part in sheet.parts],
    }


def _worked_answers(sheet: Sheet) -> Json:
    return {"parts": [_question(part) | _answer(part) | _working(part) for part in sheet.parts]}


def _short_answers(sheet: Sheet) -> Json:
    return {"parts": [_place(part) | _answer(part) for part in sheet.parts]}


def _place(part: Part) -> Json:
    return {"letter": part.letter, "points": part.points}


def _question(part: Part) -> Json:
    question = _place(part) | {"prompt": _prose(part.prompt)}
    if isinstance(part, NumberPart):
        question |= {"rounding": rounding_asked(part.places), "unit": part.unit}
    return question


def _answer(part: Part) -> Json:
    tolerance = part.tolerance if isinstance(part, NumberPart) else None
    return {"answer": typeset(part.answer), "tolerance": tolerance}


def _working(part: Part) -> Json:
    working: Json = {"working": [_prose(line) for line in part.working]}
    if isinstance(part, NumberPart):
        working["slips"] = [(name, typeset(value)) for name, value in part.slips.items()]
    if isinstance(part, WordsPart):
        working["guide"] = [_prose(line) for line in part.guide]
    return working


def _plot(plot: Plot) -> Json:
    def pairs(points: Sequence[Point]) -> list[tuple[float, float]]:
        return [(float(x), float(y)) for x, y in points]

    across, up = ([(at, typeset(brief(at))) for at in ticks] for ticks in plot.ticks())
    return {
        "x": {"label": plot.x_label, "ticks": across},
        "y": {"label": plot.y_label, "ticks": up},
        "alt": plot.alt,
        "square": plot.equal_axes,
        "points": pairs(plot.points),
        "curves": [
            {"points": pairs(curve.points), "label": curve.label, "dashed": curve.dashed}
            for curve in plot.curves
        ],
    }


def _prose(text: str) -> list[object]:
    """Split text into words and formulas, so that Typst never reads the words as markup."""
    return [
        {"maths": to_typst(piece), "alt": in_words(piece)} if is_maths else typeset(piece)
        for piece, is_maths in pieces(text)
    ]
