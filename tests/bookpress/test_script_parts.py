"""A live figure's script may be written in parts, which the site gets as one file."""

import pytest

from bookpress.errors import BookError
from bookpress.project import Project
from bookpress.site.scripts import copy_scripts


def test_parts_are_joined_in_place_and_a_missing_one_is_named(book):
    book.write("book/interactive/all.js", "first();\n// @include parts/a.js\nlast();\n")
    with pytest.raises(BookError) as refusal:
        copy_scripts(Project.find(book.root), book.site)
    assert "book/interactive/all.js:2: cannot include parts/a.js" in str(refusal.value.faults[0])
    book.write("book/interactive/parts/a.js", r"middle(/\1/);")
    copy_scripts(Project.find(book.root), book.site)
    joined = book.read("_build/html/book/interactive/all.js")
    assert joined.split() == ["first();", r"middle(/\1/);", "last();"]
