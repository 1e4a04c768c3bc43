"""The real book's worksheets."""

import pytest
from pypdf import PdfReader

from books import CHAPTERS

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("name", CHAPTERS)
def test_every_chapter_has_a_worksheet_and_a_key_for_either_paper(site, name):
    for file, words in ((f"worksheet-{name}", "Names"), (f"worksheet-{name}-key", "Key:")):
        pdf = PdfReader(site / "pdf" / f"{file}.pdf")
        (page,) = pdf.pages
        millimetres = [round(side * 25.4 / 72) for side in page.mediabox.upper_right]
        assert millimetres == [210, 279]
        assert words in page.extract_text()
        assert b"pdfuaid:part" in pdf.xmp_metadata.stream.get_data()
