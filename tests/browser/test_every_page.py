"""Every page of the real site: accessible, light, steady, and no wider than a phone."""

import gzip
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest

from books import PAGES

# The ledger's pages are all alike. One is tried here, and test_notes.py weighs them all.
NAMES = [*PAGES, "search", "reading-list", "ledger/lab"]
pytestmark = [pytest.mark.slow, pytest.mark.parametrize("name", NAMES)]

AXE = Path(__file__).parent / "node_modules" / "axe-core" / "axe.min.js"
WCAG = {"type": "tag", "values": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}
# The themes differ in colour alone, so the second needs only the rules about colour.
COLOUR = {"type": "rule", "values": ["color-contrast", "link-in-text-block"]}
UNFOLD = """async () => {
  for (const fold of document.querySelectorAll("details")) fold.open = true;
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
}"""
# Describing every element that passes would take axe longer than testing them.
AUDIT = """async (runOnly) =>
  (await axe.run({ runOnly, preload: false, resultTypes: ["violations"] })).violations
  .flatMap((rule) => rule.nodes.map((node) => `${rule.id}: ${node.html.slice(0, 150)}`))"""
WATCH_FOR_SHIFTS = """window.shifted = [];
const describe = ({ node, previousRect, currentRect }) =>
  `${node?.parentNode?.outerHTML?.slice(0, 100)} moved from ${previousRect.y} to ${currentRect.y}`;
const note = (shift) => shifted.push([shift.value, ...shift.sources.map(describe)]);
new PerformanceObserver((list) => list.getEntries().forEach(note))
  .observe({ type: "layout-shift", buffered: true });"""


def test_page_meets_wcag_in_both_themes_and_fits_a_phone(visit, name):
    if not AXE.exists():
        pytest.skip("accessibility tests need: npm install --prefix tests/browser")
    page = visit(name, width=360, color_scheme="light")
    page.evaluate(UNFOLD)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.evaluate(AXE.read_text(encoding="utf-8"))
    assert page.evaluate(AUDIT, WCAG) == []
    page.emulate_media(color_scheme="dark")
    page.set_viewport_size({"width": 1280, "height": 800})
    assert page.evaluate(AUDIT, COLOUR) == []


def test_page_is_light_and_nothing_jumps(visit, name):
    asked = set()

    def watch(page):
        page.add_init_script(WATCH_FOR_SHIFTS)
        page.on("request", lambda request: asked.add(request.url))

    page = visit(name, width=360, before=watch)
    page.evaluate("""async () => {
      for (const figure of document.querySelectorAll("figure")) {
        figure.scrollIntoView();
        const image = figure.querySelector("img");
        image.loading = "eager";
        await image.decode();
      }
      await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    }""")
    assert page.evaluate("shifted") == []
    files = [Path(url2pathname(urlsplit(url).path)) for url in asked if url.startswith("file:")]
    sizes = {file: len(gzip.compress(file.read_bytes())) for file in files}
    assert sum(sizes.values()) <= 500_000
    if name != "search":
        assert sum(size for file, size in sizes.items() if "_images" not in file.parts) <= 220_000
