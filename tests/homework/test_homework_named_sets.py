"""Sets made from a roster, and late students added to them. Names are invented."""

import csv
import os
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from homework_sets import BOOK, contents, ignore, rows
from pypdf import PdfReader

from bookpress.errors import UsageError
from bookpress.homework.assignment import Request, assign
from bookpress.homework.bank import choose_problems
from bookpress.homework.documents import Layout
from bookpress.homework.enrolment import arrivals_and_absences
from bookpress.homework.issued import read_issued_set
from bookpress.homework.naming import named
from bookpress.homework.roster import Roster, Student, read_set_roster
from bookpress.homework.tables import table_csv
from bookpress.homework.variants import draw_variants

CHAPTERS = BOOK.select(["product-moment"])
MARKUP = '=#x $y$ <b>"Zoë"</b> ../*z* {0}'
CLASS = [("Lee, Ann", 11), ("Lee, Ann", 12), (MARKUP, 13), ("王芳", 14)]
# Sorted otherwise, with one Ann Lee gone, another come, and a change of name.
LATER = [("Abe, Cy", 16), ("Wang, Fang", 14), (MARKUP, 13), ("Lee, Ann", 15), ("Lee, Ann", 12)]


def export(folder, students):
    rows = [[name, number, f"login{number}", "A"] for name, number in students]
    path = folder / "export.csv"
    path.write_bytes(table_csv(["Student", "ID", "SIS Login ID", "Section"], rows))
    return path


def make(folder, students, progress=ignore, **options):
    options = {"problems": ["offset"], "roster": export(folder, students)} | options
    return assign(BOOK, Request(CHAPTERS, folder / "set", **options), progress)


def text_of(pdf):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(pdf).pages).split())


def who_has_which(folder):
    return {int(each.id): each.variant for each in read_set_roster(folder).students}


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("named")
    return folder / "set", make(folder, CLASS, title="Week 3", paper="letter")


@pytest.fixture
def homework(made, tmp_path):
    return shutil.copytree(made[0], tmp_path / "set")


def test_each_student_has_one_folder_and_their_name_stays_text(made, homework, tmp_path):
    _, summary = made
    students = tmp_path / "set" / "students"
    stems = ["Lee-Ann-01", "Lee-Ann-02", "x-y-b-Zoë-b-z-0-03", "王芳-04"]
    assert set(contents(students)) == {
        f"{stem}/{name}"
        for stem in stems
        for name in (f"{stem}.pdf", f"{stem}.html", f"variant-{stem[-2:]}-offset.csv")
    }
    printed = [text_of(students / stem / f"{stem}.pdf") for stem in stems]
    for text, name in zip(printed, ["Lee, Ann (11)", "Lee, Ann (12)", MARKUP, "(14)"], strict=True):
        assert f"Name {name} Date" in text
    assert "王芳 (variant 04)" in summary
    assert MARKUP in text_of(tmp_path / "set" / "instructor" / "keys.pdf")
    with (tmp_path / "set" / "instructor" / "roster.csv").open(encoding="utf-8-sig") as file:
        listed = [(row["variant"], row["name"], row["folder"]) for row in csv.DictReader(file)]
    names = ["Lee, Ann", "Lee, Ann", f"'{MARKUP}", "王芳"]
    assert listed == list(zip("1234", names, stems, strict=True))


def test_late_students_change_nobody_elses_and_no_key_is_lost(homework, tmp_path):
    (homework / "instructor" / "notes.txt").write_text("Mine")
    before = contents(homework)
    summary = make(tmp_path, LATER)
    after = contents(homework)
    assert who_has_which(homework) == {11: 1, 12: 2, 13: 3, 14: 4, 16: 5, 15: 6}
    kept = [name for name in before if name.startswith("students") or name.endswith(".txt")]
    assert all(after[name] == before[name] for name in kept)
    added = {name.split("/")[1] for name in after.keys() - before.keys()}
    assert added == {"Abe-Cy-05", "Lee-Ann-06"}
    assert all(folder in summary for folder in added)
    assert summary.endswith("keeping their variants: Lee, Ann")
    assert after["instructor/key.csv"].startswith(before["instructor/key.csv"])

    # It is the set that they would all have had from the start: title, paper, id and keys.
    (tmp_path / "whole").mkdir()
    seed = before["instructor/seed.txt"].decode()
    everyone = [*CLASS, LATER[0], LATER[3]]
    make(tmp_path / "whole", everyone, title="Week 3", paper="letter", seed=seed)
    assert contents(tmp_path / "whole" / "set") | {"instructor/notes.txt": b"Mine"} == after

    assert make(tmp_path, LATER[::-1]).startswith("No one is new")
    assert contents(homework) == after


def test_an_addition_that_is_not_of_this_set_changes_nothing(homework, tmp_path):
    def interrupt(share):
        raise KeyboardInterrupt

    (tmp_path / "list.txt").write_text("Cy Abe\n")
    before = contents(homework)
    for options, message in [
        ({"problems": ["line-by-hand"]}, "holds other problems: offset"),
        ({"seed": "other"}, "another --seed"),
        ({"title": "Week 4"}, "another --title"),
        ({"variants": 9}, "leave out --variants"),
        ({"variants": 4, "roster": None, "font_size": 18}, "give --roster in place"),
        ({"roster": tmp_path / "list.txt"}, "give a Canvas export again"),
    ]:
        with pytest.raises(UsageError, match=message):
            make(tmp_path, LATER, **options)
    with pytest.raises(KeyboardInterrupt):
        make(tmp_path, LATER, progress=interrupt)
    assert contents(homework) == before

    key = homework / "instructor" / "key.csv"
    key.write_text(key.read_text().replace("1,offset,a,", "1,offset,a,1"))
    edited = contents(homework)
    with pytest.raises(UsageError, match="is not the key that these problems now give"):
        make(tmp_path, LATER)
    assert contents(homework) == edited


def test_a_run_stopped_by_a_file_in_the_way_is_finished_by_the_next(homework, tmp_path):
    grid = homework / "instructor" / "marking-grid.pdf"
    grid.unlink()
    grid.mkdir()
    with pytest.raises(UsageError, match=r"cannot write .*marking-grid\.pdf"):
        make(tmp_path, LATER)
    grid.rmdir()
    assert "Lee-Ann-06" in make(tmp_path, LATER[::-1])
    assert "6,offset,a" in (homework / "instructor" / "key.csv").read_text()


def test_a_variant_is_never_given_out_twice(homework, tmp_path):
    listed = homework / "instructor" / "roster.csv"
    listed.write_bytes(b"".join(listed.read_bytes().splitlines(keepends=True)[:-1]))
    make(tmp_path, [("Abe, Cy", 16)])
    assert who_has_which(homework) == {11: 1, 12: 2, 13: 3, 16: 5}
    assert "4,offset,a" in (homework / "instructor" / "key.csv").read_text()


def test_large_print_is_the_student_s_own_sheet_however_the_roster_is_sorted(homework, tmp_path):
    before = contents(homework)
    assert "large-print" in make(tmp_path, CLASS[::-1], font_size=18)
    assert before.items() < contents(homework).items()
    copy = homework / "large-print" / "Lee-Ann-02-18pt.pdf"
    assert "Week 3" in text_of(copy) and "Lee, Ann (12)" in text_of(copy)
    assert PdfReader(copy).pages[0].mediabox.width == 612
    for row in rows(homework / "students" / "Lee-Ann-02" / "variant-02-offset.csv"):
        assert " ".join(row.values()) in text_of(copy).replace("−", "-")

    # A late student's ordinary sheet is still in the set's own size.
    make(tmp_path, LATER[:1], font_size=18)
    assert len(PdfReader(homework / "students" / "Abe-Cy-05" / "Abe-Cy-05.pdf").pages) == 1
    assert len(PdfReader(homework / "large-print" / "Abe-Cy-05-18pt.pdf").pages) > 1


def test_a_late_student_joins_a_set_in_large_print(tmp_path):
    make(tmp_path, CLASS[:1], font_size=18)
    make(tmp_path, CLASS[:2])
    assert len(PdfReader(tmp_path / "set/students/Lee-Ann-02/Lee-Ann-02.pdf").pages) > 1


def test_a_set_that_records_no_size_of_type_has_the_usual_one(homework):
    (homework / "instructor" / "layout.json").write_text('{"title": "Week 3", "paper": "letter"}')
    assert read_issued_set(homework).layout == Layout("Week 3", "letter", 11)


def test_a_hundredth_student_changes_no_label():
    problems = choose_problems(BOOK, CHAPTERS, ["offset"])
    roster = Roster("list", [Student(number, "Ann", {}) for number in range(1, 101)])
    (drawn,) = draw_variants(problems, 1, "test")
    unnamed = (replace(drawn, number=n, label=f"{n:03}") for n in range(1, 101))
    variants = list(named(unnamed, roster))
    assert [variants[6].label, variants[6].file_stem, variants[99].label] == ["07", "Ann-07", "100"]


@pytest.mark.parametrize(
    ("known", "newer", "new", "gone"),
    [
        (["Ann Lee", "Bo"], ["bo", "Lee, Ann", "Ann Lee"], [3], []),
        (["Ann|a@x|7", "Ann|b@x|"], ["Ann|c@x|", "Ann|B@x|"], [1], [1]),
        (["Ann|a@x|007"], ["Ann Lee|new@x|7.0"], [], []),
        (["Ann||"], ["Ann|a@x|"], [], []),
    ],
    ids=["a namesake in a list", "namesakes by address", "a new name and address", "an ID added"],
)
def test_students_are_recognised(known, newer, new, gone):
    def students(entries):
        rows = enumerate((entry.split("|") for entry in entries), start=1)
        return [
            Student(n, name, dict(zip(["Email address", "ID number"], ids, strict=False)))
            for n, (name, *ids) in rows
        ]

    sides = arrivals_and_absences(students(newer), students(known))
    assert [[student.variant for student in side] for side in sides] == [new, gone]


def test_the_command_takes_a_roster(tmp_path):
    (tmp_path / "names.txt").write_text("Ann Lee\n王芳\n", encoding="utf-8")
    command = [sys.executable, "-c", "from bookpress.cli import main; main()", "assign"]
    command += ["product-moment", "--roster", tmp_path / "names.txt", "-o", tmp_path / "set"]
    narrow = os.environ | {"PYTHONIOENCODING": "cp1252"}  # as Windows writes to a file or pipe
    subprocess.run(command, cwd=Path(__file__).parent, env=narrow, check=True, timeout=120)
    assert (tmp_path / "set" / "students" / "Ann-Lee-01" / "Ann-Lee-01.pdf").is_file()
