"""A student's sheet as one web page that can be filled in. It is never given an answer."""

from base64 import b64encode
from dataclasses import dataclass
from functools import cache
from html import escape
from pathlib import Path

from bookpress.homework.bank import Problem
from bookpress.homework.parts import NumberPart, Part, WordsPart
from bookpress.homework.prose import typeset
from bookpress.homework.rounding import HOW_TO_ROUND
from bookpress.homework.sheet import Sheet
from bookpress.homework.spreadsheets import data_csv
from bookpress.homework.variants import Variant
from bookpress.homework.web import problem_html, prose_html
from bookpress.wording import counted, rounding_asked

_TEMPLATES = Path(__file__).with_name("templates")
# The page carries the site's own reader of numbers, and its font for maths, which phones lack.
_THEME = Path(__file__).parents[1] / "site" / "theme"


@dataclass(frozen=True)
class PageMaker:
    """Makes a set's pages. Of the seed, it knows only the set's public id."""

    title: str
    subtitle: str
    credit: str
    set_id: str

    def page(self, variant: Variant) -> bytes:
        """Return one variant's page, which needs no other file."""
        texts = {
            "title": self.title,
            "subtitle": self.subtitle,
            "credit": self.credit,
            "set_id": self.set_id,
            "number": variant.number,
            "label": variant.label,
            "points": _points(variant.points),
            "student": variant.owner.name if variant.owner else "",
            "answers_file": f"{variant.file_stem}-answers.json",
            "how_to_round": HOW_TO_ROUND,
        }
        problems = "\n".join(
            _problem(number, problem, sheet, variant.data_file(problem))
            for number, (problem, sheet) in enumerate(variant.sheets, start=1)
        )
        escaped = {name: escape(str(text)) for name, text in texts.items()}
        return _frame().format(**escaped, **_assets(), problems=problems).encode()


@cache
def _frame() -> str:
    return (_TEMPLATES / "fillable.html").read_text(encoding="utf-8")


@cache
def _assets() -> dict[str, str]:
    scripts = [_THEME / "static" / "typed-numbers.js", _TEMPLATES / "fillable.js"]
    return {
        "font": _data_address("font/woff2", (_THEME / "fonts" / "math.woff2").read_bytes()),
        "style": (_TEMPLATES / "fillable.css").read_text(encoding="utf-8"),
        "script": "\n".join(path.read_text(encoding="utf-8") for path in scripts),
    }


def _problem(number: int, problem: Problem, sheet: Sheet, data_file: str) -> str:
    # A wide table scrolls by itself, and by keyboard too.
    scroller = (
        f'<div class="data" role="group" aria-label="Data for problem {number}" tabindex="0">'
    )
    given = problem_html(sheet).replace("<table", f"{scroller}<table")
    given = given.replace("</table>", "</table></div>")
    parts = "\n".join(_part(number, problem, part) for part in sheet.parts)
    return f"""<section>
<h2>{number}. {escape(problem.title)} <small>{_points(sheet.points)}</small></h2>
{given}
<p><a download="{escape(data_file)}" href="{_data_address("text/csv", data_csv(sheet))}"
>Download the data for problem {number} (CSV)</a></p>
{parts}
</section>"""


def _part(number: int, problem: Problem, part: Part) -> str:
    place = f"{number}{part.letter}"
    if isinstance(part, NumberPart):
        fields = _number_field(place, part)
    elif isinstance(part, WordsPart) and part.choices:
        fields = _choices(place, part)
    else:
        fields = _text_field(place, "answer", f"Answer to {place}")
    return f"""<fieldset id="part-{place}" data-problem="{escape(problem.name)}" \
data-letter="{part.letter}" data-place="{place}">
<legend><b>({part.letter})</b> {prose_html(part.prompt)}
<small>[{_points(part.points)}]</small></legend>
{fields}
</fieldset>"""


def _number_field(place: str, part: NumberPart) -> str:
    # Not a numeric keypad: an iPhone's has no minus sign.
    unit = escape(part.unit)
    return f"""<label for="answer-{place}">Answer to {place} ({rounding_asked(part.places)})</label>
<input id="answer-{place}" name="answer-{place}" data-field="answer" data-unit="{unit}" \
aria-describedby="unit-{place} trouble-{place}" maxlength="100" autocomplete="off" \
autocapitalize="off" spellcheck="false"> <span id="unit-{place}">{unit}</span>
<p id="trouble-{place}" class="trouble" aria-live="polite"></p>"""


def _choices(place: str, part: WordsPart) -> str:
    options = "\n".join(
        f'<label class="choice"><input type="radio" name="answer-{place}" data-field="answer" '
        f'value="{escape(choice)}" autocomplete="off"> {escape(typeset(choice))}</label>'
        for choice in part.choices
    )
    # The choice earns the first point, and the reason any others.
    return options + (
        _text_field(place, "reason", f"Reason for {place}") if part.points > 1 else ""
    )


def _text_field(place: str, field: str, label: str) -> str:
    name = f"{field}-{place}"
    return f"""<label for="{name}">{label}</label>
<textarea id="{name}" name="{name}" data-field="{field}" rows="4" autocomplete="off"></textarea>"""


def _points(count: int) -> str:
    return counted(count, "point").replace(" ", "\N{NO-BREAK SPACE}")


def _data_address(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{b64encode(content).decode()}"
