"""The real book's published files, and the shape that house style asks of its chapters."""

import re
from html import unescape
from urllib.parse import unquote, urlsplit

import pytest
from fontTools.ttLib import TTFont
from pypdf import PdfReader
from sphinx.util.matching import patmatch

from bookpress.checks.strictness import EVERY_PAGE
from books import CHAPTERS, REAL, ROOT


def source_of(name):
    return (ROOT / "book" / f"{name}.md").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def pages(site):
    return {path: path.read_text(encoding="utf-8") for path in site.rglob("*.html")}


@pytest.mark.parametrize("name", CHAPTERS)
def test_a_chapter_has_graded_exercises_each_with_a_solution(name):
    text = source_of(name)
    exercises = re.findall(r"\{exercise\}.*\n:label: (.*)\n:level: (.*)", text)
    assert len(exercises) >= 6
    assert {level for _, level in exercises} == {"warm-up", "core", "challenge"}
    assert [label for label, _ in exercises] == re.findall(r"\{solution(?:-start)?\} (.*)", text)
    assert all(f":class: {box}" in text for box in ("recap", "predict", "remember"))


@pytest.mark.slow
def test_every_link_leads_somewhere(pages):
    anchors = {path: set(re.findall(r' id="([^"]+)"', html)) for path, html in pages.items()}
    for path, html in pages.items():
        for kind, address in set(re.findall(r' (href|src)="([^"]*)"', html)):
            url = urlsplit(unescape(address))
            if url.scheme:
                assert kind == "href", f"{path.name} loads {address}"
                continue
            target = (path.parent / unquote(url.path)).resolve() if url.path else path
            assert target.is_file(), f"{path.name}: {address}"
            if url.fragment and target.name != "reading-list.html":  # whose fragment is a list
                assert url.fragment in anchors[target], f"{path.name}: {address}"


@pytest.mark.slow
def test_the_site_holds_no_sources_and_no_homework(site):
    files = [path for path in site.rglob("*") if path.is_file()]
    assert not [path for path in files if path.suffix in (".py", ".md", ".txt")]
    assert not [path for path in files if b"bookpress.homework" in path.read_bytes()]


@pytest.mark.slow
def test_the_maths_font_has_every_symbol_used(pages):
    font = TTFont(ROOT / "code/bookpress/site/theme/fonts/math.woff2").getBestCmap()
    formulas = "".join(re.findall(r"<math.*?</math>", "".join(pages.values()), re.DOTALL))
    used = set(unescape(re.sub(r"<[^>]*>", "", formulas)))
    assert {symbol for symbol in used if ord(symbol) not in font and not symbol.isspace()} == set()


@pytest.mark.slow
@pytest.mark.parametrize("name", CHAPTERS)
def test_a_chapters_pdf_has_the_sites_numbers_and_no_solutions(site, pages, name):
    sheets = [page.extract_text() for page in PdfReader(site / "pdf" / f"{name}.pdf").pages]
    text = " ".join(" ".join(sheets).split())
    solution = r'(?s)<details class="[^"]*solution.*?(?=<div class="[^"]*exercise|</main>)'
    html = re.sub(solution, "", pages[site / "book" / f"{name}.html"])
    labels = [" ".join(unescape(x).split()) for x in re.findall(r'class="number">([^<]+)', html)]
    assert len(labels) > 8
    assert [label for label in labels if label not in text] == []
    assert "Solution to" not in text
    assert min(map(len, sheets)) > 200  # more than a running head and a footer


def test_this_book_holds_every_page_to_every_rule():
    assert "bookpress_strict_pages" not in (ROOT / "_config.yml").read_text(encoding="utf-8")
    assert all(patmatch(docname, EVERY_PAGE) for docname in REAL.docnames)  # which is the default
