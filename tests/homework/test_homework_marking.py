"""The `mark` command, from files handed in to the gradebook."""

import contextlib
import csv
import io
import json
import os
import shutil
import zipfile
from pathlib import Path

import pytest
from homework_sets import rows

from bookpress.cli import main
from bookpress.homework.roster import read_roster, roster_csv

RELEASED = Path(__file__).with_name("released_set")  # written by version 1.0.0
CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7)
    Points Possible,,,,,10
"Lovelace, Ada",11,007,ada,A,
"Núñez, José",12,008,jose,A,
=2+2 <b>Bob</b>,13,009,bob,B,
"""
MOODLE = """\
First name,Last name,ID number,Email address
Ada,Lovelace,007,ada@example.org
José,Núñez,008,jose@example.org
"""


def write_rows(path, table, **dialect):
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter(file, list(table[0]), **dialect)
        writer.writeheader()
        writer.writerows(table)


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("marking") / "set"
    main(f"assign heights --problems mid-parent --variants 3 --seed marking -o {folder}".split())
    return folder


class Course:
    """A set of one problem, whose parts are worth 2, 2, 1 and, for a verdict and reason, 2."""

    def __init__(self, folder, made, capsys):
        self.set, self.inbox, self.out = folder / "set", folder / "inbox", folder / "marks"
        shutil.copytree(made / "instructor", self.set / "instructor")
        self.inbox.mkdir()
        self.capsys = capsys
        self.key = rows(self.set / "instructor" / "key.csv")
        self.id = json.loads((self.set / "instructor" / "marking.json").read_text())["set"]

    def enrol(self, export):
        path = self.set.parent / "export.csv"
        path.write_text(export, "utf-8")
        (self.set / "instructor" / "roster.csv").write_bytes(roster_csv(read_roster(path)))

    def right(self, variant):
        return {row["part"]: row["answer"] for row in self.key if row["variant"] == str(variant)}

    def saved(self, variant, reason="", about=(), **changes):
        typed = self.right(variant) | changes
        answers = {letter: {"answer": text} for letter, text in typed.items()}
        answers["d"]["reason"] = reason
        content = {"format": 1, "set": self.id, "variant": variant, "name": ""}
        content |= {"saved": "2027-01-04T10:00:00.000Z", "answers": {"mid-parent": answers}}
        return json.dumps(content | dict(about))

    def hand_in(self, file, *arguments, **changes):
        (self.inbox / file).write_text(self.saved(*arguments, **changes))

    def mark(self, *answers):
        main(["mark", str(self.set), *map(str, answers or [self.inbox]), "-o", str(self.out)])
        self.said = self.capsys.readouterr().out
        return [row["total"] for row in rows(self.out / "marks.csv")]

    def refusal(self, *answers):
        with pytest.raises(SystemExit) as stop:
            self.mark(*answers)
        assert stop.value.code == 2
        return self.capsys.readouterr().err

    def reports(self):
        return [(row["kind"], Path(row["where"]).name) for row in rows(self.out / "reports.csv")]

    def enter(self, variant, part="d", **cells):
        table = rows(self.out / "reasons.csv")
        for row in table:
            row |= {column: row.get(column, "") for column in cells}
            if (row["variant"], row["part"]) == (str(variant), part):
                row |= cells
        write_rows(self.out / "reasons.csv", table, delimiter=";")


@pytest.fixture
def course(tmp_path, made, capsys):
    return Course(tmp_path, made, capsys)


def test_a_slip_is_named_and_later_parts_follow_through(course, made):
    (data,) = rows(next(made.glob("students/variant-02-*.csv")))
    centre, slope, father, mother = map(float, data.values())
    unscaled = (father + mother) / 2
    son = centre + slope * (unscaled - centre)
    course.hand_in("1.json", 1, "It is the average.")
    course.hand_in("2.json", 2, a=f"{unscaled:.2f} in", b=f"{son:.2f}", c=f"{son / 1.08:.2f}")
    assert course.mark() == ["6", "4", ""]
    statuses = [row["status"] for row in rows(course.out / "marks.csv")]
    assert statuses == ["so far", "final", "not marked"]
    assert sorted(os.listdir(course.out / "feedback")) == ["variant-01.html", "variant-02.html"]
    page = (course.out / "feedback" / "variant-02.html").read_text("utf-8")
    for words in ["4 of 7 points", "mother not scaled", "follows from (a)", "<math"]:
        assert words in page
    assert course.right(2)["b"] in page
    summary = (course.out / "summary.html").read_text("utf-8")
    assert "<tbody><tr><td>mid-parent (a)</td><td>50%</td>" in summary
    assert "<td>mother not scaled</td><td>mid-parent (a)</td><td>1</td>" in summary


def test_each_bad_file_is_reported_and_stops_nothing(course):
    course.hand_in("good.json", 1, b="sixty", c="")
    course.hand_in("older.json", 1, about={"saved": "2027-01-04T10:30:00+01:00"})
    course.hand_in("other.json", 2, about={"set": "another"})
    course.hand_in("ninth.json", 2, about={"variant": 9})
    course.hand_in("later.json", 2, about={"format": 2})
    course.hand_in("shape.json", 2, about={"answers": [1]})
    course.hand_in("empty.json", 2, a="", b="", c=" ", d="")
    junk = {"cut.json": course.saved(2)[:50], "deep.json": "[" * 100_000, "sheet.pdf": "%PDF"}
    junk |= {"bad.zip": "PK", "class.csv": "variant,problem,part,answer\n2,mid-parent,a,1"}
    for name, content in (junk | {".DS_Store": ""}).items():
        (course.inbox / name).write_text(content)
    inner = io.BytesIO()
    with zipfile.ZipFile(inner, "w") as archive:
        archive.writestr("../../answers.txt", course.saved(3).encode("utf-16"))
    with zipfile.ZipFile(course.inbox / "download.zip", "w") as archive:
        archive.writestr("Bob/mine.zip", inner.getvalue())
        archive.writestr("__MACOSX/Bob/._mine.zip", "")
    assert course.mark() == ["3", "", "6"]
    assert sorted(course.reports()) == sorted(
        [("unreadable", name) for name in [*junk, "later.json", "shape.json", "variant 1"]]
        + [("wrong set", "other.json"), ("wrong set", "ninth.json"), ("repeated", "older.json")]
        + [("missing", name) for name in ["empty.json", "variant 1", "variant 2"]]
    )
    assert "sixty" in course.said
    course.enter(1, "b", points="1")
    assert course.mark()[0] == "4"


def test_points_survive_late_work_changed_answers_and_a_run_without_their_paper(course):
    course.hand_in("1.json", 1, "First thoughts")
    course.hand_in("2.json", 2, "1/2")
    course.mark()
    course.enter(1, points="2")
    assert course.mark() == ["7", "6", ""]
    course.enter(2, points="1,5", comment="Nearly", reason="01-Feb", tutor="Kim")
    course.hand_in("3.json", 3, "Late")
    assert course.mark() == ["7", "6.5", "6"]
    assert "Nearly" in (course.out / "feedback" / "variant-02.html").read_text("utf-8")
    assert course.mark(course.inbox / "3.json") == ["", "", "6"]
    assert os.listdir(course.out / "feedback") == ["variant-03.html"]
    course.hand_in("1.json", 1, "Second thoughts")
    assert course.mark() == ["6", "6.5", "6"]
    assert course.reports() == [("check", "reasons.csv")]
    table = rows(course.out / "reasons.csv")
    assert [(row["status"], row["reason"], row["points"], row["tutor"]) for row in table] == [
        ("to read", "Second thoughts", "", ""),
        ("entered", "1/2", "1.5", "Kim"),
        ("to read", "Late", "", ""),
        ("not counted", "First thoughts", "2", ""),
    ]
    assert "He is forecast to be" in table[0]["guide"]


def test_a_row_added_by_hand_overrides_any_part(course):
    course.hand_in("1.json", 1, a="1")
    assert course.mark()[0] == "4"
    with (course.out / "reasons.csv").open("a") as file:
        file.write("01,,Mid-parent,(a),,,,,,,,1\n")
    assert course.mark()[0] == course.mark()[0] == "5"
    assert "Marked by your" in (course.out / "feedback" / "variant-01.html").read_text("utf-8")


def test_a_verdict_that_may_follow_from_a_mistake_is_left_to_the_instructor(course):
    for variant, changes in [(1, {"b": "99"}), (2, {})]:
        (wrong,) = {"Taller", "Shorter"} - {course.right(variant)["d"]}
        course.hand_in(f"{variant}.json", variant, d=wrong, **changes)
    assert course.mark() == ["3", "5", ""]
    first, second = rows(course.out / "reasons.csv")
    assert (first["status"], second["status"]) == ("to read", "automatic")
    assert "own (b) 99" in first["guide"]


@pytest.mark.parametrize("last", ["reason", "name"])
def test_a_decimal_comma_that_spills_into_the_next_column_is_not_misread(course, last):
    course.set, table = RELEASED, course.inbox / "answers.csv"
    table.write_text(f"variant,problem,part,answer,{last}\n2,mid-parent,a,64,13\n")
    course.mark(table)
    assert course.reports()[0] == ("unreadable", "variant 2")


def test_nothing_entered_is_lost_to_a_mistake(course):
    course.hand_in("1.json", 1, "Because")
    course.mark()
    for points in ["3", "-1", "1/2", "two"]:
        course.enter(1, points=points)
        before = (course.out / "reasons.csv").read_bytes()
        assert "reasons.csv:2: the points for mid-parent (d) must be" in course.refusal()
        assert (course.out / "reasons.csv").read_bytes() == before
        (course.out / "reasons.csv").unlink()
        course.mark()
    (course.out / "marks.csv").write_text("variant,total\n1,7\n")
    assert course.mark()[0] == "6"
    assert (course.out / "marks-edited-1.csv").read_text() == "variant,total\n1,7\n"
    assert ("edited", "marks.csv") in course.reports()
    (course.out / "reasons.xlsx").touch()
    os.utime(course.out / "reasons.csv", (0, 0))
    assert "reasons.xlsx is newer" in course.refusal()


def test_the_folder_must_be_this_sets_own(course):
    assert "found no work" in course.refusal()
    assert not course.out.exists()
    assert "no such file" in course.refusal(course.inbox / "absent")
    course.hand_in("1.json", 1)
    course.mark()
    course.set = RELEASED
    assert "marks of another set" in course.refusal()
    course.out = course.inbox
    assert "mark did not write it" in course.refusal()
    course.out = RELEASED / "students" / "marks"
    assert "students are given" in course.refusal()


def test_canvas_gets_its_own_columns_and_text_stays_text(course):
    course.enrol(CANVAS)
    course.hand_in("1.json", 1, about={"name": "ada"})
    course.hand_in("3.json", 3, "@SUM(1) <script>\ud800\0" + "x" * 200_000, a="=a+b\x1b[2J")
    assert course.mark() == course.mark() == ["6", "", "4"]
    course.enter(3, points="1")
    course.mark()
    course.enter(3, "a", points="0")
    course.mark()
    assert (course.out / "gradebook.csv").read_text("utf-8").splitlines() == [
        f'Student,ID,SIS User ID,SIS Login ID,Section,"Homework, Chapter 2 [{course.id[:6]}]"',
        "Points Possible,,,,,7",
        '"Lovelace, Ada",11,007,ada,A,6',
        "'=2+2 <b>Bob</b>,13,009,bob,B,4",
    ]
    for table in course.out.glob("*.csv"):
        assert not [cell for row in rows(table) for cell in row.values() if cell[:1] in set("=@")]
    for page in course.out.rglob("*.html"):
        assert "<b>" not in page.read_text("utf-8")
        assert "<script" not in page.read_text("utf-8")
    assert (course.out / "feedback" / "2-2-b-Bob-b-03.html").exists()
    assert "\x1b" not in course.said


@pytest.mark.parametrize("export", [CANVAS, MOODLE], ids=["canvas", "moodle"])
def test_the_gradebook_holds_no_total_until_it_is_final(course, export):
    def in_gradebook():
        text = (course.out / "gradebook.csv").read_text("utf-8-sig")
        return [name for name in ("Ada", "José") if name in text]

    course.enrol(export)
    course.hand_in("1.json", 1, "A reason that no one has read")
    course.hand_in("2.json", 2, b="sixty")
    assert course.mark()[:2] == ["6", "4"]
    assert in_gradebook() == []
    assert "gradebook.csv leaves out 2 students" in course.said
    course.enter(1, points="2")
    course.mark()
    assert in_gradebook() == ["Ada"]
    course.enter(2, "b", points="0")
    course.mark()
    assert in_gradebook() == ["Ada", "José"]
    assert "leaves out" not in course.said
    course.hand_in("1.json", 1, "Second thoughts")
    course.mark()
    assert in_gradebook() == ["José"]


def test_a_name_that_the_terminal_cannot_show_stops_nothing(course):
    course.hand_in("1.json", 1, a="", about={"name": "李明"})
    with contextlib.redirect_stdout(io.TextIOWrapper(io.BytesIO(), "cp1252")):
        assert course.mark()[0] == "4"
    assert rows(course.out / "marks.csv")[0]["name"] == "李明"


def test_no_student_is_given_anothers_marks(course):
    course.hand_in("ada.json", 1, about={"name": "Ada Lovelace"}, a="1")
    course.hand_in("jose.json", 1, about={"name": "jose nunez", "saved": "2027-02-01"})
    course.hand_in("pepe.json", 2, about={"name": "Pepe"})
    course.hand_in("spare.json", 3)
    assert course.mark() == ["", "6", "6"]
    assert course.reports()[:2] == [("repeated", "ada.json"), ("repeated", "jose.json")]
    course.enrol(MOODLE)
    assert course.mark() == ["4", "6", "6"]
    assert course.reports() == [("name", "jose.json"), ("name", "pepe.json"), ("name", "variant 3")]
    assert [list(row.values())[-3:] for row in rows(course.out / "gradebook.csv")] == [
        ["ada@example.org", "4", "57.14"],
        ["jose@example.org", "6", "85.71"],
    ]


def test_a_released_set_is_marked_from_its_key_alone(course):
    course.set = RELEASED
    table = course.inbox / "answers.csv"
    table.write_text(
        "Week 3\n\nVariant,Problem,Part,Answer\n"
        '01,mid-parent,a,69.81\n1,Mid_parent,(B),"69,03"\n1,mid-parent,c,63.93\n'
        "1,mid-parent,d,shorter.\n1,tall-families,c,67%\n1,tall-families,c,67%\n"
        "2,mid-parent,a,64,13\n2,mid-parent,b,64.98\n2,mid-parent,b,65\n2,tall-families,d,3\n"
        "two,mid-parent,c,60.16\n3,offset,a,1\n3,mid-parent,a,\n"
    )
    assert course.mark(table) == ["6", "1", ""]
    waiting = [row for row in rows(course.out / "reasons.csv") if row["status"] == "to read"]
    assert [row["variant"] + row["part"] for row in waiting] == ["2a", "2b", "1d"]
    assert {
        ("repeated", "answers.csv:9"), ("repeated", "answers.csv:12"),
        ("unreadable", "answers.csv:14"), ("wrong set", "answers.csv:15"),
    } <= set(course.reports())  # fmt: skip


def test_a_correction_to_the_key_counts_and_the_working_is_only_data(course):
    course.hand_in("1.json", 1, c=f"{float(course.right(1)['c']) + 0.3:.2f}")
    assert course.mark()[0] == "5"
    course.key[2]["tolerance"] = "0.5"
    write_rows(course.set / "instructor" / "key.csv", course.key)
    assert course.mark()[0] == "6"
    working = course.set / "instructor" / "marking.json"
    working.write_text(working.read_text().replace('"divide"', '"exec"'))
    assert "marking.json is damaged" in course.refusal()
    working.unlink()
    assert course.mark()[0] == "6"
    assert course.reports() == [("missing", "variant 2"), ("missing", "variant 3")]
