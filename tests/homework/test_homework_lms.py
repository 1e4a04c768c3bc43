"""The quiz files, marked as Moodle and Canvas would mark them."""

import csv
from decimal import Decimal

import pytest
from homework_sets import BOOK
from lms_readers import read_canvas, read_moodle

from bookpress.cli import main
from bookpress.errors import BookError
from bookpress.homework.bank import load_problems
from bookpress.homework.lms import Quiz
from bookpress.homework.lms.canvas import canvas_zip
from bookpress.homework.lms.moodle import moodle_xml
from bookpress.homework.parts import NumberPart
from bookpress.homework.variants import draw_variants

AWKWARD = r"A <b>&amp; {1:SA:=x} {#1} ~ # } ]]> / \ end" + "\\"
OWN = f"""\
from bookpress.homework import problem

TEXT = {AWKWARD!r}

@problem(TEXT)
def awkward(sheet, chance):
    "Every kind of text."
    sheet.say(TEXT + " It costs $40 or $50.")
    x = sheet.fact("x", TEXT, chance.between(10, 99))
    sheet.number(TEXT, "", 2 * x, places=0, unit=TEXT, slips={{TEXT: x, "halved": x}})
    sheet.words(TEXT, chance.choice([TEXT, "B"]), TEXT, TEXT, choices=[TEXT, "B"])

@problem("Only words")
def only_words(sheet, chance):
    "No fixed verdict."
    sheet.say("A number.")
    sheet.fact("x", "x", chance.between(10, 99))
    sheet.words("Discuss it.", "Anything", "One.", "Two.")
"""


def quiz_of(problems, title="Week 3"):
    return Quiz(title, "abc", BOOK.credit, list(draw_variants(problems, 2, "lms")))


def own_quiz(folder, source=OWN):
    (folder / "own.py").write_text(source)
    return quiz_of(load_problems(BOOK, [], [folder / "own.py"]), AWKWARD)


@pytest.fixture(scope="module")
def quiz():
    return quiz_of(load_problems(BOOK, BOOK.chapters))


def right_and_wrong(part):
    """Responses that must score, and responses that must not."""
    if not isinstance(part, NumberPart):
        others = [choice for choice in part.choices if choice != part.answer]
        return [part.answer.replace("'", "’")], [other.replace("'", "’") for other in others]
    answer, tolerance = Decimal(part.answer), Decimal(part.tolerance)
    beyond = tolerance + Decimal(10) ** -(part.places + 1)
    right = [answer, answer - tolerance, answer + tolerance]
    return right, [answer - beyond, answer + beyond, *part.slips.values()]


def check_shows(shown, files, sheet):
    rows = zip(*(column.cells for column in sheet.columns), strict=True)
    assert shown.cells == [cell for row in rows for cell in row]
    assert [image["alt"] for image in shown.images] == [plot.alt for plot in sheet.plots]
    assert all(files[image["src"]].startswith(b"\x89PNG") for image in shown.images)
    assert shown.tags.count("math") >= "".join(sheet.story).count("$") // 2
    assert not set("$\\{") & set(shown.text)


def test_moodle_marks_every_problem_as_the_key_does(quiz):
    questions = read_moodle(moodle_xml(quiz))
    for number, problem, versions in quiz.problems():
        category = ("$course$", "top", "Week 3 (abc)", f"{number}. {problem.title}")
        drawn_from = [question for question in questions if question.category == category]
        for question, version in zip(drawn_from, versions, strict=True):
            check_shows(question.shown, question.files, version.sheet)
            for field, part in zip(question.fields, version.sheet.parts, strict=True):
                right, wrong = right_and_wrong(part)
                points = part.points if isinstance(part, NumberPart) else 1
                assert {field.mark(response)[0] for response in right} == {points}, part
                assert {field.mark(response)[0] for response in wrong} == {0}, part
                for name, slip in getattr(part, "slips", {}).items():
                    assert "slip" in field.mark(slip)[1]
                    assert any(name.replace("'", "’") in words for *_, words in field.answers)
    one_of_each = {q.category: q.points for q in questions if q.kind == "cloze"}
    reasons = [q.points for q in questions if q.kind == "essay"]
    assert sum(one_of_each.values()) + sum(reasons) == quiz.variants[0].points


def test_canvas_marks_every_problem_as_the_key_does(quiz):
    canvas = read_canvas(canvas_zip(quiz))
    assert sum(points for points, _ in canvas.groups) == quiz.variants[0].points
    marked = (group for _, group in canvas.groups if group[0].kind != "essay_question")
    for _, _, versions in quiz.problems():
        for index in range(len(versions[0].sheet.parts)):
            for question, version in zip(next(marked), versions, strict=True):
                check_shows(question.shown, canvas.files, version.sheet)
                *earlier, part = version.sheet.parts[: index + 1]
                right, wrong = right_and_wrong(part)
                assert all(map(question.is_right, right)), part
                assert not any(map(question.is_right, wrong)), part
                assert question.shown.text.count("Answer: ") == len(earlier)
                assert part.answer.lstrip("-").replace("'", "’") in question.feedback["always"].text
                for name in getattr(part, "slips", {}):
                    assert name.replace("'", "’") in question.feedback["if wrong"].text
    assert next(marked, None) is None
    # Or a student could take an earlier answer back from a later question.
    assert canvas.settings["one_question_at_a_time"] == canvas.settings["cant_go_back"] == "true"


def test_text_stays_text_in_moodle(tmp_path):
    quiz = own_quiz(tmp_path)
    first, _, reasons, words, _, essay = read_moodle(moodle_xml(quiz))
    number, verdict = first.fields
    assert first.category[2:] == (f"{AWKWARD} (abc)", f"1. {AWKWARD}")
    assert first.shown.text.count(AWKWARD) == 6
    assert "It costs $40 or $50." in first.shown.text
    assert f"{AWKWARD}, or halved" in number.mark(first.shown.cells[0])[1]
    assert verdict.choices == [AWKWARD, "B"]
    assert AWKWARD in reasons.for_graders.text
    assert (words.kind, essay.kind, essay.points) == ("description", "essay", 2)


def test_text_stays_text_in_canvas(tmp_path):
    canvas = read_canvas(canvas_zip(own_quiz(tmp_path)))
    assert [points for points, _ in canvas.groups] == [1, 1, 1, 2]
    number, verdict, _, essay = (group[0] for _, group in canvas.groups)
    assert canvas.settings["title"] == AWKWARD
    assert number.shown.text.count(AWKWARD) == 5
    assert AWKWARD in number.feedback["if wrong"].text
    assert list(verdict.choices.values()) == [AWKWARD, "B"]
    assert essay.kind == "essay_question"
    assert "Anything" not in essay.shown.text


def test_moodle_is_not_given_a_field_that_it_would_print(tmp_path):
    quiz = own_quiz(tmp_path, OWN.replace("places=0", "places=0, points=0.5"))
    with pytest.raises(BookError, match="whole number"):
        moodle_xml(quiz)


def test_the_command_writes_both_files_from_the_key_and_the_seed_repeats_them(tmp_path):
    for name in ("first", "again"):
        options = "1 --problems packet-line --variants 1 --seed s --lms Moodle --lms canvas -o"
        main(["assign", *options.split(), str(tmp_path / name)])
    moodle, canvas = (
        {path.read_bytes() for path in tmp_path.glob(f"*/instructor/{name}")}
        for name in ("moodle.xml", "canvas.zip")
    )
    assert len(moodle) == len(canvas) == 1
    row = next(csv.DictReader((tmp_path / "first/instructor/key.csv").read_text().splitlines()))
    assert read_moodle(moodle.pop())[0].fields[0].mark(row["answer"])[0] == int(row["points"])
    assert read_canvas(canvas.pop()).groups[0][1][0].is_right(row["answer"])


def test_a_quiz_can_be_added_to_a_class_s_set(tmp_path, capsys):
    (tmp_path / "class.txt").write_text("Ada One\n")
    command = ["assign", "5", "--problems", "offset", "-o", str(tmp_path / "set")]
    command += ["--roster", str(tmp_path / "class.txt")]
    main(command)
    main([*command, "--lms", "moodle"])
    assert "Wrote the quiz" in capsys.readouterr().out
    assert read_moodle((tmp_path / "set/instructor/moodle.xml").read_bytes())[0].fields
