import re

import pytest
from pypdf import PdfReader

from books import SmallBook
from printed import text_of

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("handout")]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    book = SmallBook(tmp_path_factory.mktemp("handout") / "book")
    book.passes()
    return book


def handout(book, *arguments):
    outcome = book.run("handout", *arguments, "-o", "out.pdf")
    assert outcome.status == 0, outcome.output
    pdf = PdfReader(book.root / "out.pdf")
    return pdf, text_of(pdf)


def test_a_chapter_keeps_its_numbers_and_says_where_the_rest_is(built):
    pdf, text = handout(built, "second")
    assert pdf.pages[0].extract_text().startswith("2")
    assert "Figure 2.1" in text and "Exercise 2.1" in text
    assert "Derivation 1.1 (in Chapter 1 of the book)" in text
    assert "Elsewhere in the book Chapter 1, Heights" in text
    assert "Labours" in text and "Inheritance" not in text
    assert "CC BY 4.0" in text and "Second edition" in text


def test_solutions_and_code_are_there_only_when_wanted(built):
    _, text = handout(built, "1-2")
    assert "Precisely" not in text and "import galton" in text
    assert "(in Chapter 1" not in text
    _, text = handout(built, "1", "second", "--solutions", "--no-code")
    assert "Precisely 928" in text and "import galton" not in text


def millimetres(pdf):
    return [round(side / 72 * 25.4) for side in pdf.pages[0].mediabox[2:]]


def test_a_ready_made_pdf_is_the_default_handout_on_a_page_that_fits_a4_and_letter(built):
    pdf, text = handout(built, "2")
    assert millimetres(pdf) == [210, 297]
    ready = PdfReader(built.site / "pdf/second.pdf")
    assert text_of(ready) == text
    assert millimetres(ready) == millimetres(PdfReader(built.site / "pdf/book.pdf")) == [210, 279]


def test_it_is_tagged_with_alt_text_bookmarks_and_embedded_fonts(built):
    pdf, _ = handout(built, "1,2", "--paper", "letter")
    assert tuple(pdf.pages[0].mediabox[2:]) == (612, 792)
    assert re.search(rb"<pdfuaid:part>1<", pdf.root_object["/Metadata"].get_data())
    assert pdf.root_object["/MarkInfo"]["/Marked"]
    assert "Heights" in pdf.outline[0].title
    objects = (pdf.get_object(number) for number in range(1, pdf.trailer["/Size"]))
    entries = [entry for entry in objects if isinstance(entry, dict)]
    assert "A broad oval of dots." in [entry.get("/Alt") for entry in entries]
    fonts = [entry for entry in entries if entry.get("/Type") == "/FontDescriptor"]
    assert fonts and all({"/FontFile2", "/FontFile3"} & font.keys() for font in fonts)


def test_a_title_prints_as_typed(built):
    title = "#1: $5 \"Régression\" 'à la' *Galton* @x <y> \\ -- // _end_ ]"
    pdf, text = handout(built, "1", "--title", title)
    assert title in text
    assert pdf.metadata.title == title


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["secnod", "-o", "a.pdf"], "(did you mean second?); choose from 1 first, 2 second"),
        (["2-1", "-o", "a.pdf"], 'no chapter "2-1"'),
        (["3", "-o", "a.pdf"], 'no chapter "3"'),
        (["1", "-o", "_toc.yml/a.pdf"], "cannot write _toc.yml"),
        (["1", "-o", "book/first.md"], "must end in .pdf"),
        (["1", "-o", "a.pdf", "--title", "回归"], "--title cannot be printed"),
        (["1", "-o", "a.pdf", "--paper", "a3"], "invalid choice"),
        (["1", "-o", "a.pdf", "--font-size", "25"], 'points from 8 to 24, such as 18, not "25"'),
        (["1", "-o", "a.pdf", "--font-size", "nan"], "points from 8 to 24"),
        (["1", "-o", "a.pdf", "--font-size", "large"], "points from 8 to 24"),
        (["1"], "required: -o"),
    ],
)
def test_a_wrong_command_gets_one_line_and_exit_2(built, arguments, message):
    outcome = built.run("handout", *arguments)
    assert outcome.status == 2
    assert message in outcome.output.splitlines()[0]
    assert not list(built.root.glob("a.pdf")) + list(built.root.glob(".partial*"))


def test_no_handout_is_made_from_text_that_fails_now(book):
    book.passes()
    book.replace("data/table_one.csv", "\n72.5,", "\n62.5,")
    assert book.run("handout", "first", "-o", "out.pdf").status == 1
    assert not (book.root / "out.pdf").exists()


def test_an_exercise_that_needs_a_computer_says_so_and_goes_with_the_code(book):
    book.replace("book/second.md", ":level: warm-up", ":level: warm-up\n:needs: computer")
    proof = "```{derivation}\n:label: inner\nreal a\na + a = 2*a  # Add.\n```"
    book.replace("book/second.md", "Precisely", f"{proof}\n\nPrecisely")
    book.append("book/second.md", "\nSee {numref}`inner`.\n")
    _, text = handout(book, "2", "--solutions")
    assert "needs a computer" in text and "How many" in text and "Precisely" in text
    _, text = handout(book, "2", "--solutions", "--no-code")
    assert "Exercise 2.1" in text and "Left out with the code" in text
    assert "How many" not in text and "Precisely" not in text
