"""The checks bite on the real book: no mutation of its numbers, claims or steps survives."""

import os
import random
import re
from contextlib import contextmanager

import pytest

import input_sweep
from bookpress.errors import BookError
from bookpress.press.application import open_press
from bookpress.press.state import State
from books import PAGES, copy_real_book
from claimcheck.derivation.syntax import DerivationError, parse
from near_misses import derivations_in, near_misses
from numerical_route import looks_true

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("mutations")]


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mutants")
    project = copy_real_book(folder / "book")
    with open_press(project, folder / "work", State(), pdfs=[]) as press:
        yield project.root, press


@contextmanager
def changed(texts):
    originals = {path: path.read_bytes() for path in texts}
    for path, text in texts.items():
        path.write_text(text, encoding="utf-8")
    try:
        yield
    finally:
        for path, content in originals.items():
            path.write_bytes(content)


def faults_after(press, texts):
    with changed(texts), pytest.raises(BookError) as failure:
        press.build()
    return failure.value.faults


def mutated(copy, mutate):
    """Mutate every page at once, and return the faults. `mutate` takes a file's name and text."""
    root, press = copy
    files = [f"book/{name}.md" for name in PAGES]
    texts = {root / file: mutate(file, (root / file).read_text(encoding="utf-8")) for file in files}
    return faults_after(press, texts)


def survivors(places, faults, complaint):
    caught = {(fault.file, fault.line) for fault in faults if re.search(complaint, fault.message)}
    return sorted(places - caught)


def one_per_line(pattern, change, text, draw):
    lines, touched = text.split("\n"), []
    for index, line in enumerate(lines):
        if matches := list(re.finditer(pattern, line)):
            match = draw.choice(matches)
            lines[index] = line[: match.start(1)] + change(match[1]) + line[match.end(1) :]
            touched.append(index + 1)
    return "\n".join(lines), touched


def test_a_wrong_last_digit_and_a_negated_claim_are_caught_on_every_line(copy):
    draw, digits, claims = random.Random(1886), set(), set()
    last_digit = r"(?:\{val\}`|\\val\{)[-−]?[\d.,/]*(\d)(?=%? = |\}\{)"
    claim = r"\{holds\}`[^`$=]* = ([^`]+)`"

    def slip(digit):  # by two, since an exact tie may round either way
        return str(int(digit) + 2 if int(digit) < 8 else int(digit) - 2)

    def mutate(file, text):
        text, lines = one_per_line(last_digit, slip, text, draw)
        digits.update((file, line) for line in lines)
        text, lines = one_per_line(claim, "not ({})".format, text, draw)
        claims.update((file, line) for line in lines)
        return text

    faults = mutated(copy, mutate)
    assert len(digits) > 500 and survivors(digits, faults, 'text says [^"]') == []
    assert len(claims) > 80 and survivors(claims, faults, "is false") == []


def test_a_changed_input_is_caught_in_every_exercise(copy):
    """A seeded sample: an input of each numerical exercise. CHANGE_EVERY_INPUT=1 tries them all."""
    root, press = copy
    exercises, draw = input_sweep.numerical_exercises(root, PAGES), random.Random(1877)
    rounds = input_sweep.rounds(exercises, draw)
    chosen = rounds if os.environ.get("CHANGE_EVERY_INPUT") else rounds[:1]
    assert len(chosen[0]) > 40
    assert [
        alive for trials in chosen for alive in input_sweep.survivors(root, press, trials)
    ] == []


def test_a_false_step_is_caught_in_every_derivation(copy):
    draw, touched = random.Random(1896), set()

    def falsify(file, text):
        lines = text.split("\n")
        for body, earlier, first in derivations_in(text):
            derivation = parse(body, earlier, first)
            options = [
                (step.number, slipped)
                for step in derivation.steps
                if step.kind != "if" and lines[step.number - 1].count("#") == 1
                for slipped in near_misses(f"{step.text}  # {step.reason}")
                if step.text == " ".join(lines[step.number - 1].partition("#")[0].split())
            ]
            draw.shuffle(options)
            for number, slipped in options:
                attempt = body.split("\n")
                attempt[number - first] = slipped
                if is_false("\n".join(attempt), earlier, first, number):
                    lines[number - 1] = slipped
                    touched.add((file, number))
                    break
        return "\n".join(lines)

    faults = mutated(copy, falsify)
    complaint = "does not follow|do not show|an integrand must"
    assert len(touched) > 30 and survivors(touched, faults, complaint) == []


def is_false(body, earlier, first, number):
    """By trying numbers, which owes nothing to the prover."""
    try:
        mutant = parse(body, earlier, first)
        return not looks_true(mutant, next(step for step in mutant.steps if step.number == number))
    except (DerivationError, KeyError, NameError, TypeError, ValueError):
        return False  # the slip made nonsense, which is easier to catch than a falsehood
