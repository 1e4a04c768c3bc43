"""Sections have numbers, and every output gives the same ones."""

import re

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
    assert '"1.2 The finding","Section 1.2"' in book.read("_build/html/_static/search-index.js")
    assert "## 1.2" in next(book.site.rglob("*first*.ipynb")).read_text(encoding="utf-8")

    book.replace("book/first.md", "## The plan", "## A preface\n\n## The plan")
    book.passes()
    assert "Read Section 1.3," in words(book.page("second"))
