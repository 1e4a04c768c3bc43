"""`assign` and `mark` for a whole class, as an instructor types them. The class is simulated."""

import csv
import json
import random
import shutil
import zipfile
from collections import defaultdict
from functools import partial

from measure import run, seconds

CHAPTERS = ["2", "4"]
WRONG_SHARE = 0.25  # of the numbers, so that follow-through and slips are worked out too


def assign(book, students, *, lms="canvas", times=3):
    """Seconds to set two chapters for a gradebook's export, with a quiz file."""
    rows = [f'"Student, Number {n}",{n},login{n},A' for n in range(1, students + 1)]
    (book / "class.csv").write_text("\n".join(["Student,ID,SIS Login ID,Section", *rows]))
    options = ["--roster", "class.csv", "--lms", lms, "--seed", "benchmark", "-o", _set(students)]
    command = partial(run, book, "galton-book", "assign", *CHAPTERS, *options)
    return seconds(command, before=_wiping(book / _set(students)), times=times)


def mark(book, students, *, times=3):
    """Seconds to mark a zip of everyone's saved answers. It uses the set that `assign` left."""
    if not (book / _set(students)).exists():
        assign(book, students, times=1)
    _hand_in(book / _set(students) / "instructor", book / "submissions.zip")
    arguments = [_set(students), "submissions.zip", "-o", "marks"]
    command = partial(run, book, "galton-book", "mark", *arguments)
    taken = seconds(command, before=_wiping(book / "marks"), times=times)
    assert len(list((book / "marks" / "feedback").iterdir())) == students
    return taken


def _set(students):
    return f"class-of-{students}"


def _wiping(folder):
    return partial(shutil.rmtree, folder, ignore_errors=True)


def _hand_in(instructor, path):
    draw = random.Random(0)
    answers = defaultdict(lambda: defaultdict(dict))
    for row in csv.DictReader((instructor / "key.csv").read_text().splitlines()):
        entry = {"answer": row["answer"]}
        if not row["tolerance"]:
            entry["reason"] = "Because the forecast lies nearer to the mean."
        elif draw.random() < WRONG_SHARE:
            entry["answer"] = f"{float(row['answer']) * draw.uniform(0.8, 1.2):.2f}"
        answers[row["variant"]][row["problem"]][row["part"]] = entry
    set_id = json.loads((instructor / "marking.json").read_text())["set"]
    with zipfile.ZipFile(path, "w") as archive:
        for variant, given in answers.items():
            saved = {"format": 1, "set": set_id, "variant": int(variant), "answers": given}
            archive.writestr(f"{variant}-answers.json", json.dumps(saved))
