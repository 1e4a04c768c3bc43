"""Sections have numbers, which every output agrees on and a {reading} link can set."""

import re
from html import unescape

import pytest

from books import SmallBook

pytestmark = pytest.mark.slow

SECTIONS = """
## The plan

### A detail

(finding)=
## The *finding*

## Exercises
"""
LINKS = """
## Exercises

Read {numref}`finding`, or {numref}`part %s <finding>`, on {ref}`finding`.
"""


def words(html):
    return " ".join(re.sub("<[^>]*>", "", html).split())


def test_top_level_sections_of_chapters_are_numbered(tmp_path):
    book = SmallBook(tmp_path)
    book.append("book/first.md", SECTIONS)
    book.append("book/second.md", LINKS)
    book.append("book/index.md", "\n## Welcome\n")
    book.passes()

    first = book.page("first")
    headings = [words(heading) for heading in re.findall("<h[23]>.*?</h[23]>", first)]
    assert headings == ["1.1 The plan", "A detail", "1.2 The finding", "1.3 Exercises"]
    assert '<a href="#the-finding"><span>1.2</span> The finding</a>' in first
    assert "<h2>Welcome" in book.page("index")
    assert "Read Section 1.2, or part 1.2, on The finding." in words(book.page("second"))
    assert '"Section 1.2 The finding"' in book.read("_build/html/_static/search-index.js")
    assert "## 1.2" in next(book.site.rglob("*first*.ipynb")).read_text(encoding="utf-8")

    book.replace("book/first.md", "## The plan", "## A preface\n\n## The plan")
    book.passes()
    assert "Read Section 1.3," in words(book.page("second"))


READINGS = {
    "1.1-1.3 --exercises 2.1": ("read=1.1-1.3&do=2.1", "Sections 1.1 to 1.3; Exercise 2.1"),
    "first#the-plan..finding, 1.3": ("read=1.1-1.2,1.3", "Sections 1.1 to 1.2 and 1.3"),
    "first 2 ledger --exercises none": ("read=1,2,ledger&do=none", "Chapters 1 and 2; “Ledger”"),
    "--exercises ex-count": ("do=2.1", "Exercise 2.1"),
    "--exercises second": ("do=2", "the exercises of Chapter 2"),
    "This <1-2 --title A & B>": ("read=1-2&title=A+%26+B", "This"),
    "The form <>": ("", "The form"),
}
BAD_READINGS = {
    "1.4": 'no section and no page called "1.4"',
    "1.1-1.9": 'no section and no page called "1.9"',
    "ex-count": 'no section and no page called "ex-count"',
    "--exercises 1.1": 'no exercise and no page with exercises called "1.1"',
    "1.3-1.1": '"1.3-1.1" is no range',
    "1.1-2": '"1.1-2" is no range',
    "--exercises none": "sets nothing",
}


def test_a_link_to_a_reading_list_is_checked_and_says_what_it_sets(book):
    book.append("book/first.md", SECTIONS)
    book.append("book/index.md", "".join(f"\n{{reading}}`{text}`\n" for text in READINGS))
    book.passes()
    links = re.findall(r'<a href="../reading-list.html#?([^"]*)">([^<]*)', book.page("index"))
    assert [(unescape(href), words(text)) for href, text in links] == list(READINGS.values())

    book.append("book/second.md", "".join(f"\n{{reading}}`{text}`\n" for text in BAD_READINGS))
    book.replace("book/first.md", "## The plan", "## Another plan")
    faults = book.fails().splitlines()
    expected = [("book/second.md", f"`{text}`", fault) for text, fault in BAD_READINGS.items()]
    for page, text, message in [*expected, ("book/index.md", "#the-plan", '"first#the-plan"')]:
        assert any(book.place_of(page, text) in line and message in line for line in faults), text
