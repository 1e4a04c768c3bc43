"""The instructor's long PDFs, which are joined from short ones and must keep their tags."""

import io
from dataclasses import replace

import pytest
from homework_sets import BOOK
from pypdf import PdfReader

from bookpress.homework.bank import choose_problems
from bookpress.homework.documents import Layout, Printer
from bookpress.homework.joining import join
from bookpress.homework.variants import draw_variants

# Typst copies a sheet's title into its bookmark and its heading's tag, where this could pass for
# the file's own syntax.
TITLE = r"R (see (1 0 R)) /ID(x) /Next 2 0 R /Headers[ /StructParents 7 \ <&> endobj"


@pytest.fixture(scope="module", params=["sheet", "keys", "marking_grid"])
def pdfs(request):
    """Three PDFs as Typst wrote them, and the same joined, each on a fresh leaf."""
    problems = choose_problems(BOOK, BOOK.select(["1"]), None)
    variants = list(draw_variants(problems, 3, "test"))
    printer = Printer(Layout(TITLE, "a4"), "Chapter 1", BOOK.credit)
    if request.param == "sheet":
        # Unbalanced brackets are written in another way, and so is text beyond ASCII.
        printers = [replace(printer, layout=Layout(TITLE + end, "a4")) for end in ("", ")", "é")]
        parts = [each.sheet(variant) for each, variant in zip(printers, variants, strict=True)]
    else:
        parts = [getattr(printer, request.param)([variant]) for variant in variants]
    whole = io.BytesIO()
    join(parts, whole, title=f"{TITLE} é", fresh_leaves=True)
    return [PdfReader(io.BytesIO(pdf), strict=True) for pdf in [*parts, whole.getvalue()]]


def tags(pdf):
    """What a screen reader gets, in order. Each tag's ties to its page and headings are checked."""
    root = pdf.root_object["/StructTreeRoot"]
    numbers, names = root["/ParentTree"]["/Nums"], root.get("/IDTree", {}).get("/Names", [])
    assert numbers[::2] == sorted(set(numbers[::2])) and names[::2] == sorted(set(names[::2]))
    by_page = dict(zip(numbers[::2], numbers[1::2], strict=True))
    by_id = dict(zip(names[::2], names[1::2], strict=True))
    pages = {page.indirect_reference for page in pdf.pages}

    def content(tag):
        for kid in tag["/K"]:
            if isinstance(kid, int):
                assert tag.raw_get("/Pg") in pages
                assert by_page[tag["/Pg"]["/StructParents"]][kid] == tag.indirect_reference
                yield hash(tag["/Pg"]["/Contents"].get_data()), kid

    def below(parent):
        for tag in (kid.get_object() for kid in parent["/K"] if not isinstance(kid, int)):
            assert tag.raw_get("/P") == parent.indirect_reference
            assert "/ID" not in tag or by_id[tag["/ID"]] == tag.indirect_reference
            headings = [by_id[name] for a in tag.get("/A", []) for name in a.get("/Headers", [])]
            headed_by = [list(content(heading.get_object())) for heading in headings]
            yield tag["/S"], tag.get("/T"), tag.get("/Alt"), list(content(tag)), headed_by
            yield from below(tag)

    (document,) = root["/K"]
    return list(below(document.get_object()))


def test_every_tag_is_kept_in_order_and_tied_to_its_own_page(pdfs):
    *parts, whole = pdfs
    joined = tags(whole)
    assert joined == [tag for part in parts for tag in tags(part)]
    assert {"/H1", "/P"} < {kind for kind, *_ in joined}


def test_bookmarks_lead_to_fresh_leaves(pdfs):
    *parts, whole = pdfs
    assert [mark.title for mark in whole.outline] == [part.outline[0].title for part in parts]
    for mark, part in zip(whole.outline, parts, strict=True):
        start = whole.get_destination_page_number(mark)
        assert start % 2 == 0
        assert whole.pages[start].extract_text() == part.pages[0].extract_text()


def test_the_file_says_what_it_is(pdfs):
    whole = pdfs[-1]
    assert whole.metadata.title == whole.xmp_metadata.dc_title["x-default"] == f"{TITLE} é"
    assert b"<pdfuaid:part>1<" in whole.root_object["/Metadata"].get_data()
    assert whole.root_object["/Lang"] == "en-GB"
    assert whole.root_object["/MarkInfo"]["/Marked"].value
    assert whole.root_object["/ViewerPreferences"]["/DisplayDocTitle"].value
