"""A QTI 1.2 package for Canvas: a group for each part, holding a question for each variant.

Canvas draws from each group separately, so a question stands alone, with its own data and its
variant's earlier answers. The quiz locks each question once it is left, since a later question
may come from the same variant.
"""

import io
import zipfile
from collections.abc import Iterator, Sequence
from decimal import Decimal
from html import escape
from xml.etree.ElementTree import Element, tostring

from bookpress.homework.lms.quiz import (
    Quiz,
    Version,
    add,
    answer_html,
    answer_wanted,
    opening,
    prompt_html,
    reasons,
    slips_by_answer,
    worked_html,
    xml_file,
)
from bookpress.homework.parts import NumberPart, Part, WordsPart
from bookpress.homework.prose import typeset

_QUESTIONS_START = (
    '<?xml version="1.0" encoding="UTF-8"?>\n'
    '<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">'
    '<assessment ident="{ident}" title="{title}"><section ident="root_section">'
)
_QUESTIONS_END = "</section></assessment></questestinterop>"
_PICTURES = "plots"
_RESPONSE = "response1"
# Canvas tells the kinds of feedback apart by words in these names.
_ALWAYS, _IF_WRONG = "general_fb", "general_incorrect_fb"
_NUMBER, _CHOICE, _ESSAY = "numerical_question", "multiple_choice_question", "essay_question"


def canvas_zip(quiz: Quiz) -> bytes:
    """Return the package that Canvas imports as a quiz."""
    ident = f"set_{quiz.id}"
    pictures: dict[str, bytes] = {}
    questions, settings = f"{ident}/{ident}.xml", f"{ident}/assessment_meta.xml"
    package = io.BytesIO()
    with zipfile.ZipFile(package, "w") as archive:
        # A group at a time: as one tree, a thousand variants' questions take over a gigabyte.
        with archive.open(_entry(questions), "w") as file:
            file.write(_QUESTIONS_START.format(ident=ident, title=escape(quiz.title)).encode())
            for number, _, versions in quiz.problems():
                openings = []
                for version in versions:
                    html, shown = opening(version, _PICTURES)
                    openings.append(html)
                    pictures |= {f"{_PICTURES}/{name}": png for name, png in shown.items()}
                for group in _groups(f"{ident}_{number}", number, versions, openings):
                    file.write(tostring(group, "unicode").encode())
            file.write(_QUESTIONS_END.encode())
        files = {
            "imsmanifest.xml": _manifest(ident, questions, settings, list(pictures)),
            settings: _settings(ident, quiz),
        }
        for name, content in (files | pictures).items():
            archive.writestr(_entry(name), content)
    return package.getvalue()


def _entry(name: str) -> zipfile.ZipInfo:
    """It has a fixed date, so that a seed always makes the same file."""
    entry = zipfile.ZipInfo(name)
    entry.compress_type = zipfile.ZIP_DEFLATED
    return entry


def _groups(
    ident: str, number: int, versions: Sequence[Version], openings: Sequence[str]
) -> Iterator[Element]:
    for index, first in enumerate(versions[0].sheet.parts):
        for kind, points in _questions_for(first).items():
            name = f"{number}. {versions[0].problem.title} ({first.letter})"
            name += ", reasons" if kind == _ESSAY else ""
            group_ident = f"{ident}{first.letter}_{kind}"
            group = Element("section", ident=group_ident, title=name)
            selection = add(group, "selection_ordering/selection")
            add(selection, "selection_number", 1)
            add(selection, "selection_extension/points_per_item", points)
            for version, html in zip(versions, openings, strict=True):
                title = f"{name}, variant {version.label}"
                item = add(group, "item", ident=f"{group_ident}_{version.label}", title=title)
                *earlier, part = version.sheet.parts[: index + 1]
                _fill_item(item, kind, points, html + _already_answered(earlier), part)
            yield group


def _questions_for(part: Part) -> dict[str, int]:
    """The kinds of question that a part becomes, with their points."""
    if not isinstance(part, WordsPart):
        return {_NUMBER: part.points}
    shares = {_CHOICE: 1 if part.choices else 0, _ESSAY: len(reasons(part))}
    return {kind: points for kind, points in shares.items() if points}


def _already_answered(parts: Sequence[Part]) -> str:
    if not parts:
        return ""
    answers = "".join(f"{prompt_html(part)}<p>Answer: {answer_html(part)}</p>" for part in parts)
    return f"<p>Already worked out for these data:</p><blockquote>{answers}</blockquote>"


def _fill_item(item: Element, kind: str, points: int, above: str, part: Part) -> None:
    fields = add(item, "itemmetadata/qtimetadata")
    for label, entry in {"question_type": kind, "points_possible": points}.items():
        field = add(fields, "qtimetadatafield")
        add(field, "fieldlabel", label)
        add(field, "fieldentry", entry)
    shown, marking = add(item, "presentation"), add(item, "resprocessing")
    add(marking, "outcomes/decvar", varname="SCORE", vartype="Decimal", maxvalue="100")
    question = above + prompt_html(part)
    if isinstance(part, NumberPart):
        _ask_for_number(item, shown, marking, question, part)
    elif isinstance(part, WordsPart) and kind == _CHOICE:
        _ask_for_verdict(item, shown, marking, question, part)
    elif isinstance(part, WordsPart):
        _ask_for_reasons(item, shown, marking, question, part)


def _ask_for_number(
    item: Element, shown: Element, marking: Element, question: str, part: NumberPart
) -> None:
    _add_html(shown, f"{question}<p>{answer_wanted(part)}</p>")
    _add_box(shown, fibtype="Decimal")
    _add_feedback(item, marking, _ALWAYS, worked_html(part))
    answer, tolerance = Decimal(part.answer), Decimal(part.tolerance)
    either = add(_add_right_answer(marking), "or")
    add(either, "varequal", part.answer, respident=_RESPONSE)
    within = add(either, "and")
    add(within, "vargte", f"{answer - tolerance:f}", respident=_RESPONSE)
    add(within, "varlte", f"{answer + tolerance:f}", respident=_RESPONSE)
    # Canvas gives full marks to every number that has a condition, so a slip may not have one.
    if slips := slips_by_answer(part):
        lines = "".join(f"<li>{typeset(at)}: {escape(names)}</li>" for at, names in slips.items())
        html = f"<p>If your answer is near one of these, this may be the slip.</p><ul>{lines}</ul>"
        _add_feedback(item, marking, _IF_WRONG, html)


def _ask_for_verdict(
    item: Element, shown: Element, marking: Element, question: str, part: WordsPart
) -> None:
    later = " The next question asks for reasons." if reasons(part) else ""
    _add_html(shown, f"{question}<p>Choose the verdict.{later}</p>")
    choices = add(
        add(shown, "response_lid", ident=_RESPONSE, rcardinality="Single"), "render_choice"
    )
    for index, choice in enumerate(part.choices):
        label = add(choices, "response_label", ident=f"choice{index}")
        add(label, "material/mattext", typeset(choice), texttype="text/plain")
    _add_feedback(item, marking, _ALWAYS, worked_html(part, part.guide[:1]))
    right = f"choice{part.choices.index(part.answer)}"
    add(_add_right_answer(marking), "varequal", right, respident=_RESPONSE)


def _ask_for_reasons(
    item: Element, shown: Element, marking: Element, question: str, part: WordsPart
) -> None:
    verdict = f"For these data, the verdict is “{answer_html(part)}”. " if part.choices else ""
    _add_html(shown, f"{question}<p>{verdict}Answer in full, with your reasons.</p>")
    _add_box(shown)
    _add_feedback(item, marking, _ALWAYS, worked_html(part, reasons(part)))


def _add_html(parent: Element, html: str) -> None:
    add(parent, "material/mattext", f"<div>{html}</div>", texttype="text/html")


def _add_box(shown: Element, **attributes: str) -> None:
    response = add(shown, "response_str", ident=_RESPONSE, rcardinality="Single")
    add(add(response, "render_fib", **attributes), "response_label", ident="answer1")


def _add_right_answer(marking: Element) -> Element:
    """Return the empty condition on which full marks are given, and marking stops."""
    rule = add(marking, "respcondition", **{"continue": "No"})
    condition = add(rule, "conditionvar")
    add(rule, "setvar", 100, action="Set", varname="SCORE")
    return condition


def _add_feedback(item: Element, marking: Element, ident: str, html: str) -> None:
    rule = add(marking, "respcondition", **{"continue": "Yes"})
    add(rule, "conditionvar/other")
    add(rule, "displayfeedback", feedbacktype="Response", linkrefid=ident)
    _add_html(add(add(item, "itemfeedback", ident=ident), "flow_mat"), html)


def _settings(ident: str, quiz: Quiz) -> bytes:
    root = Element("quiz", identifier=ident, xmlns="http://canvas.instructure.com/xsd/cccv1p0")
    settings = {
        "title": quiz.title,
        "description": (
            "<p>Each question has its own data, so read them afresh. You cannot go back to a "
            f"question once you have left it.</p><p><small>{escape(quiz.credit)}</small></p>"
        ),
        "quiz_type": "assignment",
        "points_possible": quiz.variants[0].points,
        "allowed_attempts": 1,
        "one_question_at_a_time": "true",
        "cant_go_back": "true",
    }
    for name, value in settings.items():
        add(root, name, value)
    return xml_file(root)


def _manifest(ident: str, questions: str, settings: str, pictures: Sequence[str]) -> bytes:
    namespace = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
    root = Element("manifest", identifier=f"{ident}_manifest", xmlns=namespace)
    metadata = add(root, "metadata")
    add(metadata, "schema", "IMS Content")
    add(metadata, "schemaversion", "1.1.3")
    add(root, "organizations")
    resources = add(root, "resources")
    quiz = add(resources, "resource", identifier=ident, type="imsqti_xmlv1p2")
    add(quiz, "file", href=questions)
    add(quiz, "dependency", identifierref=f"{ident}_settings")
    kind = "associatedcontent/imscc_xmlv1p1/learning-application-resource"
    resource = add(resources, "resource", identifier=f"{ident}_settings", type=kind, href=settings)
    add(resource, "file", href=settings)
    for number, path in enumerate(pictures, start=1):
        name = f"{ident}_plot{number}"
        resource = add(resources, "resource", identifier=name, type="webcontent", href=path)
        add(resource, "file", href=path)
    return xml_file(root)
