"""Worksheets: what each PDF holds, which are printed again, and what is refused."""

import io

import pytest
from pypdf import PdfReader

from bookpress.press import outputs
from bookpress.press.application import open_press
from bookpress.press.state import State
from bookpress.project import Project
from books import HEADER, SmallBook, cell

pytestmark = pytest.mark.slow

PAGE = "book/worksheets.md"
GRID = """\
tags: [remove-input, beside]
mystnb: {figure: {caption: Plot here.}, image: {alt: An empty grid.}}"""
WORKSHEETS = f"""\
# Worksheets

## Count them

```{{worksheet}} first
```

1. How many children are there? ________

   ```{{lines}} 2
   ```
{cell("import galton; galton.axes('Parent', 'Child', size=(4, 2));", GRID)}
```{{worksheet-key}}
```

Precisely {{val}}`928 = len(galton.heights())`.

## Look again

```{{worksheet}} second
```

What shape is the cloud?

```{{worksheet-key}}
```

It is an oval.
"""


def with_worksheets(book):
    book.replace("_toc.yml", "{file: book/ledger}", "{file: book/worksheets}, {file: book/ledger}")
    book.write(PAGE, HEADER + WORKSHEETS)
    book.append("book/index.md", "\nFor class: {worksheet}`first`, or {ref}`worksheet-second`.\n")
    return book


def pages_of(book, name):
    return [page.extract_text() for page in PdfReader(book.site / "pdf" / f"{name}.pdf").pages]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    book = with_worksheets(SmallBook(tmp_path_factory.mktemp("worksheets")))
    book.passes()
    return book


def test_a_sheet_and_its_key_are_a_page_each_and_only_the_key_has_the_answer(built):
    (sheet,), (key,) = pages_of(built, "worksheet-first"), pages_of(built, "worksheet-first-key")
    assert all(words in sheet for words in ("Count them", "Names", "How many", "Plot here"))
    assert "928" not in sheet
    assert "Key: Count them" in key
    assert "928" in key
    assert "Names" not in key


def test_the_site_links_both_pdfs_and_folds_the_key(built):
    for page in ("index", "worksheets"):
        assert 'href="../pdf/worksheet-first.pdf"' in built.page(page)
        assert 'href="../pdf/worksheet-first-key.pdf"' in built.page(page)
    assert 'href="worksheets.html#worksheet-second"' in built.page("index")
    assert 'id="worksheet-second"' in built.page("worksheets")
    assert "<summary>Key</summary><p" in built.page("worksheets").replace("\n", "")


def test_the_keys_are_in_no_other_download(built):
    assert "It is an oval" not in "".join(pages_of(built, "book"))
    assert not (built.site / "pdf" / "worksheets.pdf").exists()
    assert not (built.site / "notebooks" / "worksheets.ipynb").exists()


def test_only_what_changed_is_printed_again_even_after_a_failure(book, monkeypatch):
    with_worksheets(book).passes()
    book.replace(PAGE, "It is an oval.", "It is an ellipse.")
    book.replace(PAGE, "{lines} 2", "{lines} 40")
    place = book.place_of(PAGE, "{worksheet} first")
    assert f"{place} “Count them” runs over one page" in book.fails()

    printed, print_it = [], outputs.sheet_pdf

    def watched(project, sheet):
        printed.append(sheet.address)
        return print_it(project, sheet)

    monkeypatch.setattr(outputs, "sheet_pdf", watched)
    book.replace(PAGE, "{lines} 40", "{lines} 2")
    book.passes()
    assert printed == ["pdf/worksheet-second-key.pdf"]
    assert "ellipse" in pages_of(book, "worksheet-second-key")[0]
    assert len(list(book.site.glob("pdf/worksheet-*"))) == 4

    book.write(PAGE, book.read(PAGE).partition("## Look again")[0])
    book.replace("book/index.md", "{ref}`worksheet-second`", "none")
    book.passes()
    assert not list(book.site.glob("pdf/worksheet-second*"))


def test_a_worksheet_that_is_wrongly_written_or_linked_is_refused(book):
    with_worksheets(book).replace(PAGE, "```{worksheet-key}\n```\n\nIt is", "It is")
    book.replace(PAGE, "{lines} 2", "{lines} many")
    book.append(PAGE, "\n## Lost\n\n```{worksheet} third\n```\n")
    book.append(PAGE, "\n## Again\n\n```{worksheet} first\n```\n\n```{worksheet-key}\n```\n")
    book.append("book/index.md", "\nSee {worksheet}`second`, and {reading}`worksheets`.\n")
    output = book.fails()
    assert f"{book.place_of(PAGE, '{worksheet} second')} give each worksheet a heading" in output
    assert f"{book.place_of(PAGE, '{worksheet} third')} no chapter is called third" in output
    assert "{lines} takes the number of lines" in output
    assert "first has a worksheet already" in output
    assert "there is no worksheet for second" in output
    assert 'no page called "worksheets"' in output


def test_a_preview_prints_a_sheet_when_it_is_asked_for(book, tmp_path):
    project = Project.find(with_worksheets(book).root)
    with open_press(project, tmp_path / "preview", State(), pdfs=[]) as press:
        press.build()
        book.replace("book/first.md", "Galton saw", "Galton noticed")
        press.build()
        key = PdfReader(io.BytesIO(press.pdf(project, "pdf/worksheet-first-key.pdf")))
        assert key.pages[0].extract_text().startswith("Key")
        assert press.pdf(project, "pdf/worksheets.pdf") is None
