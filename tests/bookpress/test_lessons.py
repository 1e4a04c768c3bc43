"""A lesson at a chapter's foot becomes a deck and a plan, and leaves no trace on the chapter."""

import pytest
from bs4 import BeautifulSoup
from pypdf import PdfReader

from books import SmallBook, files_in

pytestmark = pytest.mark.slow

PREDICTION = """
:::{admonition} Predict first
:class: predict
:name: guess

Think of all the children.

```{choice} They are
- Alike
  - That forgets the scatter.
- [x] {holds}`Varied = heights.child.std() > 1`
  - They spread widely.
```

```{answer} How many are there?
:unit: children
- [x] {val}`928 = len(heights)`
  - You counted them all.
- {val}`309.3 = len(heights) / 3`
  - That leaves some out.
```
:::

They vary.

```{table} Some letters. These are invented. Data: the alphabet.
:name: letters

| Small | Large | Greek |
|---|---|---|
| a | A | alpha |
| b | B | beta |
```

```{derivation} A product
:label: product

real a, b
(a - b)*(a + b) = a*(a + b) - b*(a + b)  # Split it.
= a**2 - b**2  # Multiply out.
```

:::{admonition} What to remember
:class: remember

- Count.
- Draw.
- Think.
:::
"""


def slide(headline, options="", words="", notes="Notes: Whisper this."):
    return f"\n:::{{slide}} {headline}\n{options}\n\n{words}\n\n{notes}\n:::\n"


def stage(description, minutes):
    return f"\n:::{{stage}} {description}\n:minutes: {minutes}\n:::\n"


LESSON = "".join([
    stage("Vote on $r$, then show {numref}`fig-counts`", 20),
    slide("Spread?", ":vote: guess\n:only: 1"),
    slide("Number?", ":vote: guess\n:only: 2", "Count \\<b> them."),
    slide("Varied", ":reveal: guess\n:only: 1"),
    slide("Many", ":reveal: guess\n:only: 2"),
    slide("Oval", ":show: fig-counts", "A **zebra** of {val}`927 = len(heights) - 1` stripes."),
    stage("Sum up", 30),
    slide("Letters", ":show: letters\n:only: 2\n:columns: 1, 3"),
    slide("Product", ":show: product\n:only: 2"),
    slide("Points", ":show: remember\n:only: 1, 3"),
    slide("Own", ":gradually:", "First, {chapter}`first`.\n\n- Second\n- Third"),
])  # fmt: skip


@pytest.fixture(scope="module")
def taught(tmp_path_factory):
    """A book with a lesson, and its site as it was without one."""
    book = SmallBook(tmp_path_factory.mktemp("lessons") / "book")
    book.append("book/second.md", PREDICTION)
    book.passes()
    before = files_in(book.site)
    book.append("book/second.md", LESSON)
    book.append("book/index.md", "\nSee the {slides}`second`.\n\n```{plan} second\n```\n")
    book.passes()
    return book, before, files_in(book.site)


@pytest.fixture(scope="module")
def sheets(taught):
    """What the class sees of each slide, by its headline."""
    deck = BeautifulSoup(taught[2]["slides/second.html"], "html.parser")
    return {sheet.h2.text: sheet for sheet in deck.select(".sheet:has(h2)")}


def texts(element, selector):
    return [" ".join(found.text.split()) for found in element.select(selector)]


def test_the_chapter_gains_only_a_link(taught):
    _, before, after = taught
    for name in ("pdf/second.pdf", "notebooks/second.ipynb", "ledger/second.html"):
        assert after[name] == before[name], name
    page = BeautifulSoup(after["book/second.html"], "html.parser")
    page.select_one('a[href="../slides/second.html"]').decompose()
    unchanged = BeautifulSoup(before["book/second.html"], "html.parser")
    assert str(page).split() == str(unchanged).split()
    assert [name for name, content in after.items() if b"zebra" in content] == [
        "slides/second.html"
    ]
    assert after["book/ledger.html"] == before["book/ledger.html"]


def test_a_vote_tells_nothing_until_its_reveal(sheets):
    first, second = sheets["Spread?"].select(".options > li")
    assert first.attrs == second.attrs
    assert texts(sheets["Spread?"], ".words, .options > li") == [
        "Think of all the children.", "A Alike", "B Varied",
    ]  # fmt: skip
    assert texts(sheets["Varied"], ".why") == [
        "That forgets the scatter.", "Right. They spread widely.",
    ]  # fmt: skip
    assert texts(sheets["Number?"], ".words, .option") == [
        "Count <b> them.", "309.3 children", "928.0 children",
    ]  # fmt: skip
    assert texts(sheets["Many"], ".right .letter") == ["B"]


def test_a_slide_shows_the_parts_that_it_picks(sheets):
    assert texts(sheets["Letters"], "th, td") == ["Small", "Greek", "b", "beta"]
    assert texts(sheets["Letters"], ".foot span")[0] == (
        "Table 2.1 · These are invented. Data: the alphabet."
    )
    assert texts(sheets["Product"], ".reason, .premise") == ["Multiply out."]
    assert texts(sheets["Product"], "math") == ["(a−b)(a+b)=a2−b2"]  # with its left side
    assert texts(sheets["Points"], "li") == ["Count.", "Think."]
    assert texts(sheets["Points"], ".later") == ["Think."]
    assert texts(sheets["Own"], ".later") == ["Second", "Third"]
    assert not sheets["Own"].select("a")
    assert "The children cluster" not in sheets["Oval"].text
    assert "The children cluster" in sheets["Oval"].parent.select_one(".notes").text


def test_a_plan_leads_to_each_stage_and_prints(taught, sheets):
    book, _, after = taught
    front = BeautifulSoup(after["book/index.html"], "html.parser")
    assert texts(front, "tbody td")[::2] == ["20", "30"]
    assert texts(front, "tbody td")[1].endswith(", then show Figure 2.1")
    assert [link["href"] for link in front.select('main a[href*="slides/"]')] == [
        f"../slides/second.html{anchor}" for anchor in ("", "#stage-1", "#stage-2")
    ]
    assert sheets["Letters"]["id"] == "stage-2"
    assert "Sum up" in "".join(
        p.extract_text() for p in PdfReader(book.site / "pdf/book.pdf").pages
    )


def test_a_plan_and_a_deck_follow_their_chapter(taught):
    book = taught[0]
    book.replace("book/second.md", "Sum up", "Wind down")
    book.passes()
    assert "Wind down" in book.page("index")
    book.append("book/first.md", "\nMore.\n")
    book.passes()
    assert (book.site / "slides/second.html").is_file()
    book.write("book/second.md", book.read("book/second.md").partition(":::{stage}")[0])
    assert f"{book.place_of('book/index.md', '{plan}')} no chapter called second" in book.fails()
    book.write("book/index.md", "# A small book\n")
    book.passes()
    assert not (book.site / "slides").exists()


MISTAKES = {
    slide("Homeless", words="Words."): "a slide needs a {stage} above it",
    stage("Empty", 10): "a stage needs a {slide} below it",
    stage("Far {numref}`square`", 10): "a stage may refer only to",
    stage("Unprepared\n:worksheet: first", 5): "no page holds a {worksheet} for first",
    slide("Silent", words="Words.", notes=""): "a slide needs notes",
    slide("Bare"): "this slide shows nothing",
    slide("Lost", ":show: fig-nowhere"): "nothing on this page is labelled fig-nowhere",
    slide("Greedy", ":show: letters\n:vote: guess"): "a slide has one idea",
    slide("Beyond", ":show: letters\n:only: 2-3"): "cannot pick 2-3: write numbers from 1 to 2",
    slide("Frozen", ":show: fig-counts\n:still:"): ":still: is for a live figure",
    slide("Boxed", ":show: guess"): ":show: takes a figure",
    slide("Vague", ":vote: guess"): "this has 2 questions",
    slide("Unasked", ":vote: ex-count"): "a vote needs a prediction or an exercise with",
    slide("Early", ":reveal: guess\n:only: 1"): "the class has not voted on this",
    slide("Hanging", ":vote: guess\n:only: 2"): "this vote is never settled",
    slide("Wordy", words="word " * 61): "the slide has 61 words of its own, and room for 60",
    slide("Long" + " long" * 15, words="Words."): "the headline has 79 characters",
    slide("Noted", words="```{note}\nAside.\n```"): "a slide's own text may be",
}


def test_each_mistake_is_named_at_its_line(book):
    marks = slide("Marks", words="Of {val}`900 = len(heights)`.", notes="Notes: Say 77.")
    book.append("book/second.md", PREDICTION + "".join(MISTAKES) + marks)
    faults = book.fails().splitlines()
    expected = {text.split("\n")[1]: message for text, message in MISTAKES.items()}
    expected |= {"Homeless": "the stages take 25 minutes", "`900": "928", "Say 77": "unmarked"}
    missed = [
        (text, message)
        for text, message in expected.items()
        if not any(
            f.startswith(book.place_of("book/second.md", text)) and message in f for f in faults
        )
    ]
    assert missed == [], faults
