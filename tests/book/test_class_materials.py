"""The real book's worksheets, and what its instructors' page says of them and of homework."""

import re

import pytest
from pypdf import PdfReader

from bookpress import cli
from books import CHAPTERS, ROOT, run_in


@pytest.mark.slow
@pytest.mark.parametrize("name", CHAPTERS)
def test_every_chapter_has_a_worksheet_and_a_key_for_either_paper(site, name):
    for file, words in ((f"worksheet-{name}", "Names"), (f"worksheet-{name}-key", "Key:")):
        pdf = PdfReader(site / "pdf" / f"{file}.pdf")
        (page,) = pdf.pages
        millimetres = [round(side * 25.4 / 72) for side in page.mediabox.upper_right]
        assert millimetres == [210, 279]
        assert words in page.extract_text()
        assert b"pdfuaid:part" in pdf.xmp_metadata.stream.get_data()


@pytest.mark.parametrize("name", CHAPTERS)
def test_the_instructors_page_names_the_problems_that_its_command_sets(name):
    page = " ".join((ROOT / "book" / "instructors.md").read_text(encoding="utf-8").split())
    number = CHAPTERS.index(name) + 1
    (named,) = re.findall(rf"`galton-book assign {number} [^`]*` sets ([^.]*)\.", page)
    listed = run_in(ROOT, cli.main, ["assign", name, "--list"]).output
    assert re.findall("`(.*?)`", named) == re.findall(r"(?m)^  (\S+)", listed)
