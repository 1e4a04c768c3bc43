"""An instructor sets sections and exercises, and a student follows the link."""

import json
import re
import shlex
from html import unescape

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

import engines
from bookpress import cli
from books import ROOT, run_in
from test_answering import REFUSE_STORAGE, keeping
from test_every_page import AUDIT, AXE, WCAG

pytestmark = pytest.mark.slow

HOSTILE = '<img src=x> "$(touch x)" & #1, 100% $&'
WEEK = "read=2.1-2.4&do=2.1,2.5"
LISTED = """() => [...document.querySelectorAll("#set a")]
  .map((link) => (link.querySelector(".number") ?? link).textContent.replace(/\\s/g, " "))"""
# Each label, with its heading as a PDF has it, less the spaces.
HEADINGS = """(rows) => rows.filter((row) => row.querySelector(".number")).map((row) => {
  const [label, words] = [...row.querySelector("label > span").childNodes]
    .map((node) => node.textContent.replace(/\\s/g, " "));
  return [label, (label.replace("Section", "") + words).replaceAll(" ", "")];
})"""
ROUND_TRIPS = """() => {
  const book = listWords([...document.querySelectorAll(".page")]);
  const items = book.pages.flatMap((page) => page.items).filter((i) => i.kind !== "exercises");
  let seed = 1;
  const random = () => (seed = (seed * 16807) % 2147483647) / 2147483647;
  return Array.from({ length: 60 }, (_, turn) => {
    const choice = new Set(items.filter(() => random() < (turn + 1) / 60));
    const fragment = book.fragment(choice, ""), back = book.read(fragment);
    const isSame = items.every((item) => choice.has(item) === back.choice.has(item));
    return isSame && !back.missing.length ? "" : fragment;
  }).filter(Boolean);
}"""


@pytest.fixture
def open_list(open_page, site):
    def open_list(fragment="", **options):
        address = f"{site.as_uri()}/reading-list.html#{fragment}"
        return open_page(address, within=site.as_uri(), width=360, **options)

    return open_list


def tick(page, *words, kind):
    for word in words:
        row = page.locator(f'[data-kind="{kind}"][data-word="{word}"]')
        row.evaluate("(row) => { row.closest('details').open = true; }")
        row.locator("input").press("Space")


def test_ticks_become_a_link_and_a_command_that_prints_just_those(open_list, tmp_path):
    page = open_list()
    page.get_by_label("Title, if you want one").fill(HOSTILE)
    tick(page, "2.1", "2.2", "2.3", "2.4", "3.2", kind="reading")
    tick(page, "2.1", "2.5", "lab.2", kind="exercise")
    link, command = (page.text_content(f"#list-{part}") for part in ("link", "command"))
    assert link == page.url and "#read=2.1-2.4,3.2&do=2.1,2.5,lab.2&title=" in link
    assert command == "galton-book handout 2.1-2.4 3.2 --exercises 2.1 2.5 lab.2 -o handout.pdf"
    page.reload()
    assert page.text_content("#list-link") == link and page.is_visible("#list-link")

    student = open_list(link.partition("#")[2])
    assert student.inner_text("h1") == HOSTILE and student.title().startswith(HOSTILE)
    sections, exercises = ["2.1", "2.2", "2.3", "2.4", "3.2"], ["2.1", "2.5", "2"]
    expected = [f"Section {n}" for n in sections] + [f"Exercise {n}" for n in exercises]
    assert sorted(student.evaluate(LISTED)) == sorted(expected)

    assert page.is_visible("#untitled")
    page.get_by_label("Title, if you want one").fill("-Week 3: Galton's (re)turn")
    command = page.text_content("#list-command")
    outcome = run_in(ROOT, cli.main, [*shlex.split(command)[1:-1], tmp_path / "handout.pdf"])
    assert outcome.status == 0, outcome.output
    text = "\n".join(sheet.extract_text() for sheet in PdfReader(tmp_path / "handout.pdf").pages)
    rows = page.locator("[data-kind=reading], [data-kind=exercise]").evaluate_all(HEADINGS)
    printed = [label for label, heading in rows if heading in re.sub(r"\s", "", text)]
    assert sorted(printed) == sorted(expected) and "Week 3: Galton" in text


def test_the_command_takes_all_that_the_page_offers(open_list, tmp_path):
    page = open_list()
    page.locator(".page > label input").evaluate_all("(all) => all.forEach((box) => box.click())")
    words = shlex.split(page.text_content("#list-command"))[1:-1]
    outcome = run_in(ROOT, cli.main, [*words, tmp_path / "all.pdf"])
    assert "lab" in words and outcome.status == 0, outcome.output


def test_every_choice_survives_the_link(open_list):
    assert open_list().evaluate(ROUND_TRIPS) == []


def test_links_written_by_hand(open_list):
    page = open_list()
    for fragment, listed, missing in [
        ("read=2.7-3.1&do=none", ["Section 2.7", "Section 3.1"], []),
        ("read=2.2, 2.1,2.1", ["Section 2.1", "Section 2.2"], []),
        ("read=Glossary&do=lab.1–lab.2", ["Exercise 1", "Exercise 2", "The whole text"], []),
        ("read=2.1,2.99,2.2-4,2.4-2.3,%&do=99&raed=3", ["Section 2.1"],
         ["2.99", "2.2-4", "2.4-2.3", "%", "99", "raed=3"]),
    ]:  # fmt: skip
        page.goto(f"{page.url.partition('#')[0]}#{fragment}")
        assert page.evaluate(LISTED) == listed
        assert page.is_visible("#missing") == bool(missing)
        assert re.findall("“(.*?)”", page.text_content("#missing")) == missing


def test_the_books_own_links_set_what_it_has(open_list, site):
    pages = "".join(path.read_text(encoding="utf-8") for path in site.glob("book/*.html"))
    page = open_list()
    for fragment in {"read=heights", *re.findall(r'reading-list\.html#([^"]+)"', pages)}:
        page.goto(f"{page.url.partition('#')[0]}#{unescape(fragment)}")
        assert page.evaluate(LISTED) and not page.is_visible("#missing"), fragment


def test_answers_from_before_count_and_ticks_last_until_cleared(open_list):
    answers = {"ex-heights-as-extreme-1": "62", "ex-heights-individual-1": " "}
    stored = json.dumps({"version": 1, "pages": {"book/heights": {"answers": answers}}})
    page = open_list("read=2", before=keeping(stored))
    tally = page.locator("#tally")
    expect(page.locator("#set small", has_text=re.compile("answered", re.I))).to_have_count(1)
    done = int(tally.inner_text().split()[0])
    page.get_by_label(re.compile(r"Done: Section\s2\.2")).check()
    page.get_by_role("link", name="Skip to the text").press("Enter")
    expect(page).to_have_url(re.compile("#read=2$"))
    page.reload()
    expect(tally).to_contain_text(f"{done + 1} of")
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Contents").click()
    page.get_by_role("button", name="Clear all my answers").click()
    expect(tally).to_have_text(re.compile("^0 of"))


def test_without_storage_a_student_is_told_and_still_finds_the_way_back(open_list):
    page = open_list(WEEK, before=lambda page: page.add_init_script(REFUSE_STORAGE))
    assert "will not keep" in page.inner_text("#keeping")
    page.locator("#set input").first.check()
    assert page.inner_text("#tally") == "1 of 6 done"
    page.get_by_role("link", name="Exercise 2.5").click()
    page.get_by_role("link", name="← Reading list").click()
    expect(page.locator("#set a")).to_have_count(6)


def test_without_scripts_the_page_explains_the_address_and_links_every_section(open_list):
    page = open_list(WEEK, java_script_enabled=False)
    assert "means Sections 2.1 to 2.4" in page.inner_text("main")
    page.locator("[data-name=heights] summary").click()
    assert page.get_by_role("link", name="View Section 2.4").is_visible()
    assert page.locator("main :is(input, button):visible").count() == 0


def test_both_views_meet_wcag_in_the_dark_and_fit_a_phone(open_list):
    page = open_list(f"read=2,99&title={'W' * 100}", color_scheme="dark")
    page.evaluate(AXE.read_text(encoding="utf-8"))
    for view in ("#student", "#share"):
        if view == "#share":
            page.get_by_role("button", name="Change, share or print").press("Enter")
        assert page.is_visible(view) and page.evaluate(AUDIT, WCAG) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= 360


def answer_and_return(tab, address):
    """Say whether the list that comes back is the very page that was left."""
    tab.open(f"{address}/reading-list.html#{WEEK}", width=360)
    tally = "() => { window.visits = (window.visits ?? 0) + 1; return tally.textContent; }"
    try:
        assert tab.run(tally) == "0 of 6 done"
        tab.open(f"{address}/book/heights.html", width=360)
        assert tab.run("() => document.getElementById('last-list').hash") == f"#{WEEK}"
        tab.run("""() => {
          for (const form of document.querySelector(".exercise").querySelectorAll("form")) {
            work.keep(form.dataset.key, "1");
          }
        }""")
        tab.back()
        assert tab.run(tally) == "1 of 6 done"
        return tab.run("() => visits") == 2
    finally:
        tab.run("() => localStorage.clear()")


def test_the_list_is_fresh_after_back_in_every_engine(engine, served):
    answer_and_return(engine, served)


def test_the_list_is_fresh_when_it_comes_from_the_cache(caching_browser, served):
    with caching_browser.new_page() as page:
        assert answer_and_return(engines.Chromium(page), served)
