"""Parts of chapters, large print, where figures go, and what only the whole book has."""

import io
import re
from dataclasses import replace

import pytest
from pypdf import PdfReader

from bookpress.press import workspace
from bookpress.printing.documents import page_pdf
from bookpress.printing.fragments import Markup, Piece
from bookpress.project import Project
from books import HEADER, SmallBook, cell
from printed import pages_of, picture_sizes, runs_of, text_of

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("printing")]

TOC = """\
format: jb-book
root: book/index
parts:
  - caption: Beginnings
    numbered: 1
    chapters: [{file: book/first}, {file: book/second}]
  - caption: Endings
    numbered: 1
    chapters: [{file: book/third}, {file: book/fourth}]
  - chapters:
      [{file: book/lab}, {file: book/timeline}, {file: book/glossary}, {file: book/references}]
"""
PICTURE = """\
<svg xmlns="http://www.w3.org/2000/svg" width="400pt" height="250pt" viewBox="0 0 8 5">
<path d="M 0 5 L 8 0" stroke="black" stroke-width="0.1"/></svg>"""
FILLER = "Nothing of note is said in this sentence, which is here only to take up room. " * 4


def figure(name, caption):
    alt = "A straight line that rises from left to right."
    return f"\n```{{figure}} line.svg\n:name: {name}\n:alt: {alt}\n\n{caption}\n```\n"


def exercise(label, question):
    return (
        f"\n:::{{exercise}} Task\n:label: {label}\n:level: core\n\n{question}\n:::\n"
        f"\n:::{{solution}} {label}\nSolved-{label}.\n:::\n"
    )


def derivation(title, steps):
    lines = ["real a, b", "a + b = b + a  # Begin-" + title + "."]
    lines += ["= a + b  # Swap.", "= b + a  # Swap back."] * (steps // 2 - 1)
    return f"\n```{{derivation}} {title}\n" + "\n".join(lines) + f"\n= a + b  # End-{title}.\n```\n"


SECOND = f"""\
# Pictures

Opening-words.

## Apples

Apple-words {{cite:p}}`galton`.[^shared]
{figure("fig-apple", "Apple-caption.")}
(pears)=
## Pears

Pear-words {{cite:p}}`pearson`, unlike {{numref}}`fig-apple`.[^shared] Recall {{numref}}`square`,
and {{numref}}`square` again, and {{numref}}`fig-early`.

### Perry

Perry-words.

## Plums

Plum-words, as in {{ref}}`the passage on fruit <pears>`.

## Exercises

Exercise-preamble.
{exercise("one", "Question-one.")}{exercise("two", "Question-two, on {numref}`fig-apple`.")}
::::{{fold}} Extra
{exercise("three", "Question-three.")}
::::

[^shared]: Footnote-words.
"""
THIRD = f"""\
# Placing

## Short

Early-question?
{figure("fig-early", "Early-caption.")}
{FILLER}
{derivation("short", 4)}
{FILLER}

Table-sentence.

| Fruit | Colour |
|---|---|
| First-row | Red |
| Last-row | Green |

{(FILLER + chr(10) * 2) * 14}
## Long

Late-question?
{figure("fig-late", "Late-caption.")}
{FILLER}
{derivation("long", 24)}
{(FILLER + chr(10) * 2) * 14}
"""
TERMS = " + ".join(rf"\alpha_{{{letter}}} x_{{{letter}}}" for letter in "abcdefghijklmn")
LONG_LINE = 'names = ["' + '", "'.join(["marigold"] * 9) + '"]  # and a comment'
WIDE_CODE = f"for _ in [None]:\n    {LONG_LINE}\nprint(*names * 2)"
COLUMNS = [f"Heading{letter}" for letter in "ABCDEFGH"]
FOURTH = f"""\
# Widths

The **gradient** is defined here. Ada Quill drew it.

## Wide things

```{{definition}}
y = {TERMS}
```

```{{definition}}
z = \\frac{{{TERMS}}}{{n}}
```

In a line, {{model}}`w = \\sqrt{{{TERMS}}}`, and `{"long_name_" * 8}`.
{cell(WIDE_CODE)}
| {" | ".join(COLUMNS)} |
{"|---" * len(COLUMNS)}|
| {" | ".join(name.lower() for name in COLUMNS)} |
{figure("fig-wide", "Wide-caption.")}
{(FILLER + chr(10) * 2) * 12}
## Passing

A gradient is met in passing.

{(FILLER + chr(10) * 2) * 14}
## Dwelling

Dwelling-words on the gradient, and on other gradients.
"""
GLOSSARY = """\
---
glossary:
---

# Glossary

Gradient
: Steepness ({chapter}`fourth`). Also called *incline*.
"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    book = SmallBook(tmp_path_factory.mktemp("printing") / "book")
    (book.root / "book/ledger.md").unlink()
    book.write("_toc.yml", TOC)
    book.write("book/line.svg", PICTURE)
    book.append("book/first.md", "\nAnother Quill, called Ben Quill, kept bees.\n")
    book.write("book/second.md", SECOND)
    book.write("book/third.md", THIRD)
    book.write("book/fourth.md", HEADER + FOURTH)
    book.write("book/lab.md", "# Lab\n\nLab-words.\n" + exercise("four", "Question-four."))
    book.write("book/timeline.md", "# Timeline\n\nLong ago\n: **Ada Quill** draws a line.\n")
    book.write("book/glossary.md", GLOSSARY)
    book.passes()
    return book


def handout(book, command, *more):
    outcome = book.run("handout", *command.split(), *more, "-o", "out.pdf")
    assert outcome.status == 0, outcome.output
    return PdfReader(io.BytesIO((book.root / "out.pdf").read_bytes()))


def markers(text):
    """The hyphenated words that mark each part of the second chapter and the lab, in order."""
    kinds = "words|caption|preamble|one|two|three|four"
    return " ".join(re.findall(rf"\b(?!Footnote)[A-Z][a-z]+-(?:{kinds})\b", text))


ALL_EXERCISES = "Exercise-preamble Question-one Question-two Question-three"
READING = "Opening-words Apple-words Apple-caption Pear-words Perry-words Plum-words"


@pytest.mark.parametrize(
    ("command", "printed"),
    [
        ("2", f"{READING} {ALL_EXERCISES}"),
        ("2.1-2.4", f"{READING} {ALL_EXERCISES}"),
        ("2.1", "Opening-words Apple-words Apple-caption"),
        ("2.3,2.2 2.2", "Pear-words Perry-words Plum-words"),
        ("lab 2.3", "Plum-words Lab-words Question-four"),
        ("2 --exercises none --solutions", READING),
        ("2.3 --exercises 2.1 --solutions", "Plum-words Exercise-preamble Question-one Solved-one"),
        ("--exercises 2.3 lab.1", "Exercise-preamble Question-three Question-four"),
        # An exercise brings the figure that it needs, unless that is printed anyway.
        ("--exercises 2.1-2.2", "Exercise-preamble Question-one Question-two Apple-caption"),
        ("2.1 --exercises 2.2",
         "Opening-words Apple-words Apple-caption Exercise-preamble Question-two"),
    ],
)  # fmt: skip
def test_a_handout_holds_just_what_was_set(built, command, printed):
    assert markers(text_of(handout(built, command))) == printed


def test_part_of_a_chapter_keeps_its_numbers_and_says_where_the_rest_is(built):
    text = text_of(handout(built, "2.2 --exercises 2.3"))
    assert "2.2 Pears" in text and "Exercise 2.3" in text
    assert "Left out: the opening; Sections 2.1, 2.3; and the other exercises." in text
    assert "Figure 2.1 (in Section 2.1)" in text
    assert "Labours" in text and "Inheritance" not in text
    assert text.count("Footnote-words") == 1  # though its first mention is left out
    assert text.count("of the book)") == 1
    assert "Elsewhere in the book Chapter 1, Heights; Chapter 3, Placing" in text
    assert "the passage on fruit (in Section 2.2)" in text_of(handout(built, "2.3"))
    assert "Left out" not in text_of(handout(built, "2.1-2.4"))


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("2.99", 'no section "2.99": Chapter 2 has 2.1 to 2.4'),
        ("2.0", 'no section "2.0"'),
        ("1.1", "Chapter 1 has no sections"),
        ("9.1", 'no chapter "9"'),
        ("2.4-2.1", '"2.4-2.1" runs backwards: write 2.1-2.4'),
        ("2.1-4", "both ends of a range"),
        ("2.1.1", "write 2.1"),
        ("lab.1", "lab can be printed only whole"),
        ("lob", "did you mean lab?"),
        ("--exercises 2.4", 'no exercise "2.4": Chapter 2 has 2.1 to 2.3'),
        ("--exercises 1", "Chapter 1 has no exercises"),
        ("--exercises none 2", '"none" must stand alone'),
        ("--exercises none", "name at least one"),
        ("", "name at least one"),
    ],
)
def test_a_wrong_choice_is_refused_with_what_to_write(built, command, message):
    outcome = built.run("handout", *command.split(), "-o", "refused.pdf")
    assert outcome.status == 2 and message in outcome.output
    assert not (built.root / "refused.pdf").exists()


@pytest.mark.parametrize("size", [14, 24])
def test_large_print_is_large_throughout_and_stays_within_the_margins(built, size):
    pdf = handout(built, f"4 --font-size {size} --paper letter")
    runs = [run for page in pdf.pages for run in runs_of(page)]
    margin = 50  # points
    assert min(run.left for run in runs) > margin - 1
    assert max(run.right for run in runs) < 612 - margin + size / 3  # punctuation may hang
    assert 15 < min(run.baseline for run in runs) < max(run.baseline for run in runs) < 792 - 15

    def sizes(font):
        return {round(run.size / size, 2) for run in runs if font in run.font}

    assert sizes("Math") == {1, 0.7}  # the second is a subscript's
    assert sizes("Mono") == {0.85}
    assert min(sizes("Libertinus")) > 0.85
    text = text_of(pdf)
    assert all(name in text and name.lower() in text for name in COLUMNS)
    assert text.count("𝛼") == 3 * TERMS.count("alpha")
    assert LONG_LINE.replace(" ", "") in re.sub("[ ↪]", "", text)
    ((width, height),) = picture_sizes(pdf)
    # Labels drawn at 12 points keep up, on a picture that is turned if it must be.
    assert max(width, height) / 400 * 12 > 0.82 * size
    assert (height > width) == (size == 24)


def test_code_is_coloured_and_dark_and_keywords_are_bold_too(built):
    runs = [run for run in runs_of(handout(built, "4.1").pages[0]) if "Mono" in run.font]
    colours = {run.colour for run in runs}
    assert len({colour for colour in colours if len(set(colour)) > 1}) >= 3
    assert max(sum(colour) / len(colour) for colour in colours) < 0.35
    assert any("Bold" in run.font for run in runs) and any("Oblique" in run.font for run in runs)


def test_a_running_head_is_cut_only_when_it_cannot_fit(built):
    title = "Statistics for historians of science, second term, the Tuesday class with Dr Quill"
    assert pages_of(handout(built, "3", "--title", title))[1].startswith(f"{title} 3 Placing")
    head = pages_of(handout(built, "3", "--title", f"{title}. {title}"))[1]
    assert head.startswith(title) and "… 3 Placing" in head


def test_wherever_the_pages_break_a_figure_interrupts_nothing(built):
    project = Project.find(built.root)
    with workspace.locked(project):
        fragments = workspace.checked(project).edition.fragments
    title, *rest = fragments["book/third"].pieces
    has_floated = False
    for lines in range(0, 48, 3):
        padding = Piece("text", Markup("Padding\n\n" * lines), lines)
        moved = replace(fragments["book/third"], pieces=[title, padding, *rest])
        pdf = page_pdf(project, fragments | {"book/third": moved}, "book/third")
        pages = pages_of(PdfReader(io.BytesIO(pdf)))
        at = " ".join(pages).index
        assert at("Early-question") < at("Early-caption") < at("Late-question") < at("Late-caption")
        assert not at("Derivation 3.2") < at("Late-caption") < at("End-long")
        for first, last in ("Derivation 3.1", "End-short"), ("Table-sentence", "Last-row"):
            assert any(first in page and last in page for page in pages)
        has_floated |= at("Early-caption") > at("End-short")
    assert has_floated


@pytest.fixture(scope="module")
def whole(built):
    return PdfReader(built.site / "pdf/book.pdf")


def page_with(pdf, words):
    """The number that is printed on the last page that has the words."""
    return [page.split()[-1] for page in pages_of(pdf) if words in page][-1]


def test_the_book_has_a_cover_and_its_parts_in_the_contents(whole):
    cover, contents, *_ = pages_of(whole)
    assert cover.startswith("Where Regression Came From") and "Second edition" in cover
    assert re.search(r"Beginnings 1 Heights.*Solutions \d+ Endings 3 Placing", contents)
    assert f"4.3 Dwelling {page_with(whole, 'Dwelling-words')} " in contents
    bookmarks = [mark.title for mark in whole.outline if not isinstance(mark, list)]
    assert {"Beginnings", "Endings", "Lab", "Index"} <= set(bookmarks)


def test_the_index_gives_the_pages_that_dwell_on_a_term_or_name_a_person(whole):
    defined, passing, dwelling, timeline = (
        page_with(whole, words)
        for words in ("is defined here", "met in passing", "Dwelling-words", "draws a line")
    )
    assert len({defined, passing, dwelling}) == 3
    entries = (
        f"Gradient, {defined}, {dwelling} Incline, see Gradient Quill, Ada, {defined}, {timeline} "
    )
    assert entries in pages_of(whole)[-1]
