"""What a quiz holds in any system: its questions' words, their feedback and their pictures."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from xml.etree.ElementTree import Element, SubElement, tostring

from bookpress.homework.bank import Problem
from bookpress.homework.parts import NumberPart, Part, WordsPart
from bookpress.homework.plot import Plot
from bookpress.homework.prose import typeset
from bookpress.homework.rounding import HOW_TO_ROUND
from bookpress.homework.sheet import Sheet
from bookpress.homework.variants import Variant
from bookpress.homework.web import plot_svg, problem_html, prose_html
from bookpress.pdf.compiler import png_of
from bookpress.wording import rounding_asked

_PICTURE_WIDTH = 380  # pixels on the page; the file has twice as many, for sharp screens


@dataclass(frozen=True)
class Version:
    """One problem in one variant."""

    problem: Problem
    label: str
    sheet: Sheet


@dataclass(frozen=True)
class Quiz:
    """A set of homework. Its ``id`` keeps it apart from other sets in the same course."""

    title: str
    id: str
    credit: str
    variants: Sequence[Variant]

    def problems(self) -> Iterator[tuple[int, Problem, list[Version]]]:
        """Yield each problem with its number and its versions."""
        for index, (problem, _) in enumerate(self.variants[0].sheets):
            versions = [
                Version(problem, each.label, each.sheets[index][1]) for each in self.variants
            ]
            yield index + 1, problem, versions


def opening(version: Version, folder: str) -> tuple[str, dict[str, bytes]]:
    """Return the HTML above a problem's parts, and the pictures that it expects in a folder."""
    pictures: dict[str, bytes] = {}

    # Canvas strips SVG from a question's text.
    def picture(plot: Plot) -> str:
        name = f"{version.problem.name}-{version.label}-{len(pictures) + 1}.png"
        pictures[name] = png_of(plot_svg(plot), width=2 * _PICTURE_WIDTH)
        return (
            f'<img src="{folder}/{name}" alt="{escape(plot.alt)}" width="{_PICTURE_WIDTH}" '
            'style="max-width: 100%; height: auto">'
        )

    html = (
        f"<p><strong>{escape(version.problem.title)}</strong></p>"
        f"{problem_html(version.sheet, picture)}<p>{HOW_TO_ROUND}</p>"
    )
    return html, pictures


def prompt_html(part: Part) -> str:
    """Return a part's letter and its question."""
    return f"<p><strong>({part.letter})</strong> {prose_html(part.prompt)}</p>"


def answer_wanted(part: NumberPart) -> str:
    """Return the words that ask for a number."""
    unit = f", in {escape(part.unit)}" if part.unit else ""
    return f"Answer{unit} ({rounding_asked(part.places)}; type the number only):"


def answer_html(part: Part) -> str:
    """Return a part's answer, with its unit."""
    unit = part.unit if isinstance(part, NumberPart) else ""
    return escape(typeset(f"{part.answer} {unit}".strip()))


def worked_html(part: Part, guide: Sequence[str] = ()) -> str:
    """Return a part's answer, its working, and these lines of its marking guide."""
    lines = "".join(f"<p>{prose_html(line)}</p>" for line in [*part.working, *guide])
    return f"<p><strong>({part.letter}) {answer_html(part)}</strong></p>{lines}"


def slips_by_answer(part: NumberPart) -> dict[str, str]:
    """Return each wrong answer that a slip gives, with the names of the slips that give it."""
    names: dict[str, list[str]] = {}
    for name, answer in part.slips.items():
        names.setdefault(answer, []).append(typeset(name))
    return {answer: ", or ".join(each) for answer, each in names.items()}


def reasons(part: WordsPart) -> Sequence[str]:
    """Return the lines of the guide that a person must mark, each worth a point."""
    return part.guide[1:] if part.choices else part.guide


def add(parent: Element, path: str, text: object = None, **attributes: str) -> Element:
    """Add nested elements, such as "name/text", and return the last, which takes the rest."""
    for tag in path.split("/"):
        parent = SubElement(parent, tag)
    parent.attrib.update(attributes)
    parent.text = None if text is None else str(text)
    return parent


def xml_file(root: Element) -> bytes:
    """Return a tree as a file in UTF-8."""
    return b'<?xml version="1.0" encoding="UTF-8"?>\n' + tostring(root, "unicode").encode()
