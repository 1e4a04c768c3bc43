"""The real book's decks: everything fits, and they turn, follow and print as a speaker expects."""

import io
from pathlib import Path

import pytest
from pypdf import PdfReader

from books import CHAPTERS
from test_every_page import AUDIT, AXE, WCAG

pytestmark = pytest.mark.slow

FINDER = (Path(__file__).parent / "deck_faults.js").read_text(encoding="utf-8")
FIND_FAULTS = f"() => {{ {FINDER}; return findFaults(); }}"


@pytest.fixture
def present(open_page, site):
    """Open a deck from disk, at the slide that a selector finds."""

    def present(name="heights", at=None, size=(1280, 720), **options):
        page = open_page((site / f"slides/{name}.html").as_uri(), within=site.as_uri(), **options)
        page.set_viewport_size({"width": size[0], "height": size[1]})
        if at:
            anchor = page.locator(f".slide:has({at})").first.get_attribute("id")
            page.evaluate("anchor => location.hash = anchor", anchor)
            page.wait_for_selector(f"#{anchor}.current")
        return page

    return present


def place(page):
    """The number of the slide that is shown, and how many of its steps."""
    number = int(page.locator(".slide:visible").first.get_attribute("id").removeprefix("slide-"))
    return number, page.locator(".current .reached").count()


def after(page, *keys):
    for key in keys:
        page.keyboard.press(key)
    return place(page)


@pytest.mark.parametrize("name", CHAPTERS)
def test_every_step_of_every_slide_fits_and_can_be_read(present, name):
    assert present(name).evaluate(FIND_FAULTS) == []


def test_a_deck_fits_in_each_browser(engine, site):
    engine.open((site / "slides/co-relation.html").as_uri())
    assert engine.run(FIND_FAULTS) == []


def test_the_finder_finds_each_kind_of_fault(present):
    page = present()
    page.add_style_tag(
        content="""#slide-2 li { font-size: 80px } #slide-3 li { font-size: 15px }
        #slide-4 .words { margin-top: -70px } .beside .exhibit { width: 400px }
        .sheet .live .stage { width: 150px } .live svg * { font-size: 9px !important }"""
    )
    faults = page.evaluate(FIND_FAULTS)
    for slide, fault in [("-2 ", "overflows"), ("-3 ", "15px"), ("-4 ", "overlaps"),
                         ("medians", "labels are"), ("machine", "under 18px")]:  # fmt: skip
        assert any(slide in found and fault in found for found in faults), (fault, faults)


def test_keys_turn_slides_and_steps_and_the_address_remembers(present):
    page = present()
    assert after(page, "ArrowLeft") == (1, 0)
    assert after(page, "Space", "PageDown") == (3, 0)
    assert after(page, "ArrowRight") == (3, 1)
    assert after(page, "ArrowDown", "ArrowDown") == (4, 0)
    assert after(page, "PageUp") == (3, 2)
    assert after(page, "b", "Space") == (3, 2)  # the first press only brings the picture back
    page.keyboard.press(".")
    assert page.evaluate("getComputedStyle(document.querySelector('.deck')).opacity") == "0"
    page.reload()
    assert place(page) == (3, 0)
    assert after(page, "End", *["Space"] * 5)[0] == page.locator(".slide").count()
    assert after(page, "Home") == (1, 0)
    page.keyboard.press("f")
    page.wait_for_function("document.fullscreenElement")


def test_a_live_figure_works_and_a_clicker_still_turns_the_slide(present):
    page = present(at=".live", size=(1024, 768))
    number, _ = place(page)
    handle = page.locator(".handle").last
    start = handle.bounding_box()
    page.mouse.move(x := start["x"] + start["width"] / 2, y := start["y"] + start["height"] / 2)
    page.mouse.down()
    page.mouse.move(x, y + 60)
    page.mouse.up()
    assert handle.bounding_box()["y"] - start["y"] == pytest.approx(60, abs=5)
    slider = page.get_by_label("Father", exact=True)
    before = float(slider.input_value())
    slider.focus()
    assert after(page, "ArrowRight") == (number, 0)
    assert float(slider.input_value()) > before
    assert after(page, "PageDown") == (number + 1, 0)
    assert after(page, "ArrowRight") == (number + 1, 1)


def test_a_phone_shows_the_whole_slide_and_turns_it_by_touch(present):
    page = present(size=(360, 640), has_touch=True)
    page.wait_for_function("document.querySelector('.sheet').getBoundingClientRect().width < 361")
    assert page.locator(".current .sheet").bounding_box()["x"] == pytest.approx(0, abs=1)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.touchscreen.tap(300, 320)
    assert place(page) == (2, 0)
    page.touchscreen.tap(20, 320)
    assert place(page) == (1, 0)
    finger = page.context.new_cdp_session(page)
    for kind, across in [("Start", [300]), ("Move", [200]), ("Move", [40]), ("End", [])]:
        points = [{"x": x, "y": 320} for x in across]
        finger.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    page.wait_for_selector("#slide-2.current")


def test_only_the_speakers_window_has_notes_and_either_turns_both(present):
    page = present(at=".shows-vote")
    number, _ = place(page)
    page.keyboard.press("n")
    assert page.locator(".notes:visible").count() == 1
    with page.expect_popup() as opening:
        page.keyboard.press("s")
    speakers = opening.value
    speakers.wait_for_selector(f"#slide-{number}.current .notes")
    assert speakers.locator(".sheet:visible").count() == 2
    assert (page.locator(".sheet:visible").count(), page.locator(".notes:visible").count()) == (
        1,
        0,
    )
    speakers.keyboard.press("PageDown")
    page.wait_for_selector(f"#slide-{number + 1}.current")
    page.reload()
    page.keyboard.press("Home")
    speakers.wait_for_selector("#slide-1.current")


def test_each_kind_of_slide_meets_wcag(present):
    if not AXE.exists():
        pytest.skip("accessibility tests need: npm install --prefix tests/browser")
    page = present()
    page.keyboard.press("n")
    # All at once, one below another, as they stand without scripts.
    page.evaluate("""() => {
      document.documentElement.classList.remove("scripted");
      for (const slide of document.querySelectorAll(".slide")) slide.inert = false;
    }""")
    page.add_style_tag(content=".needs-script.needs-script { display: flex !important }")
    page.evaluate(AXE.read_text(encoding="utf-8"))
    assert page.evaluate(AUDIT, WCAG) == []


def test_a_deck_prints_a_slide_to_a_page_with_every_step_and_no_notes(present):
    page = present(at=".shows-vote")
    page.keyboard.press("n")
    printed = PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True))).pages
    texts = ["".join(sheet.extract_text().split()) for sheet in printed]
    for text, kind in zip(texts, page.locator(".sheet").all(), strict=True):
        assert ("Right." in text) == ("shows-reveal" in kind.get_attribute("class"))
    assert "Takeoutthedeviate" in "".join(texts)
    assert "tally" not in "".join(texts)
