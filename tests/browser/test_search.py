"""Search on the real book: what it ranks first, and where a result leads."""

import csv
from pathlib import Path

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

QUERIES = Path(__file__).with_name("search_queries.csv")
TOP_THREE = """(query) => ranking.search(query).found.slice(0, 3).map(({ passage }) => ({
  page: passage.page.address.replace(/^book.|.html$/g, ""),
  section: passage.section.heading.replace(/^Section \\d+\\.\\d+ /, ""),
  text: passage.text,
}))"""
SUBMIT = """(query) => {
  document.querySelector("#query").value = query;
  document.querySelector("form").requestSubmit();
  return [...document.querySelectorAll("#results a")].map((link) => link.href);
}"""
MARKS_IN_VIEW = """async () => {
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  return [...document.querySelectorAll("mark, .sought-symbol")].filter((mark) => {
    const { left, top, width, height } = mark.getClientRects()[0];
    return mark.contains(document.elementFromPoint(left + width / 2, top + height / 2));
  }).map((mark) => mark.textContent.replace(/\\s+/g, " "));
}"""


def is_expected(row, found):
    """A row gives the pages, the openings of the headings, and words from the passage."""
    return (
        found["page"] in row["page"].split("|")
        and found["section"].startswith(tuple(row["section"].split("|")))
        and row["words"].lower() in found["text"].lower()
    )


def test_what_students_type_finds_the_passage_that_they_want(visit):
    page = visit("search")
    with QUERIES.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    missed = {}
    for row in rows:
        found = page.evaluate(TOP_THREE, row["query"])[: int(row["within"])]
        if not any(is_expected(row, passage) for passage in found):
            missed[row["query"]] = found
    assert len(rows) >= 40 and missed == {}


def test_the_page_says_how_it_read_a_query_and_shows_maths_and_markup_as_text(visit):
    page = visit("search")
    query, status = page.get_by_label("Words to look for"), page.locator("#found")
    query.fill("corelation")
    expect(status).to_contain_text("for “correlation”")
    query.fill("R^2")
    expect(page.locator("#results li").first).to_contain_text("coefficient of determination")
    expect(page.locator("#results mark", has_text="r²").first).to_be_visible()
    assert "\\" not in page.locator("#results").inner_text()
    query.fill("quincunx zzzqqq")
    expect(status).to_contain_text("none with every word")
    for nothing in ('"peas of quincunx"', "<xqz>(*[", "the"):
        page.evaluate(SUBMIT, nothing)
        expect(status).to_contain_text("Nothing found")


def test_a_result_arrives_at_its_passage_with_the_words_marked(engine, site):
    engine.open((site / "search.html").as_uri(), width=360)
    first = {query: engine.run(SUBMIT, query)[0] for query in ("probable eror", "z-score")}
    for query, marked in {"probable eror": "probable error", "z-score": "standard units"}.items():
        engine.open(first[query], width=360)
        assert marked in engine.run(MARKS_IN_VIEW)


def test_a_result_opens_the_solution_that_holds_it_but_does_not_quote_it(visit):
    page = visit("search", width=360)
    page.evaluate(SUBMIT, "ANOVA")
    result = page.locator("#results li", has_text="in a solution").first
    expect(result.locator("p")).to_have_count(0)
    result.locator("a").click()
    page.wait_for_load_state()
    expect(page.locator("details.solution mark", has_text="ANOVA")).to_be_in_viewport()


def test_a_result_leads_to_a_row_of_a_table_or_a_symbol(visit):
    page = visit("search", width=360)
    [row] = [link for link in page.evaluate(SUBMIT, "transmute") if "glossary" in link]
    symbol = page.evaluate(SUBMIT, "Sxy")[0]
    page.goto(row)
    expect(page.locator("tr:target mark")).to_be_in_viewport()
    page.goto(symbol)
    assert "Sxy" in page.evaluate(MARKS_IN_VIEW)
