"""Time pages in Chromium, slowed as Lighthouse's mobile preset slows it, with an empty cache.

Each site comes gzipped from a loopback server. Every other host is blocked and costs no time,
which favours the stock page: it counts as readable although MathJax has set none of its maths.
"""

import gzip
import statistics
import sys
import threading
from contextlib import contextmanager, suppress
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import NamedTuple

sys.path += [str(Path(__file__).parents[1]), str(Path(__file__).parents[1] / "browser")]

from engines import playwright_chromium
from lab_cases import simulated_class

# Lighthouse's "mobileSlow4G", with the adjustments that it makes when DevTools does the slowing.
NETWORK = {
    "offline": False,
    "latency": 150 * 3.75,  # milliseconds, for each request
    "downloadThroughput": 1.6 * 1024 * 0.9 * 1024 / 8,  # bytes a second
    "uploadThroughput": 750 * 0.9 * 1024 / 8,
}
PROCESSOR_SLOWDOWN = 4
PHONE = {"viewport": {"width": 412, "height": 823}, "device_scale_factor": 1.75, "is_mobile": True}
PATIENCE = 120_000  # milliseconds
QUERIES = ["regression to the mean", "r squared", "corelation", "sweet peas", "standard error"]

DRAWN = "await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));"
# In both themes the first <footer> follows the chapter's last word.
WATCH_FOR_THE_END = """window.endDrawn = (async () => {
  do await new Promise(requestAnimationFrame); while (!document.querySelector("footer"));
  await new Promise((done) => setTimeout(done));
  return performance.now();
})();"""
READ_CLOCKS = """async () => {
  const painted = await new Promise((done) => new PerformanceObserver((list) => {
    for (const entry of list.getEntriesByName("first-contentful-paint")) done(entry.startTime);
  }).observe({ type: "paint", buffered: true }));
  const [{ loadEventStart }] = performance.getEntriesByType("navigation");
  return [painted, Math.max(painted, await endDrawn), loadEventStart];
}"""
SEARCH = f"""async (query) => {{
  const field = Object.assign(document.getElementById("query"), {{ value: query }});
  const started = performance.now();
  field.form.requestSubmit();
  {DRAWN}
  return [performance.now() - started, document.querySelectorAll("#results li").length];
}}"""
PASTE_AND_FIT = f"""async (text) => {{
  const started = performance.now();
  const box = Object.assign(document.getElementById("lab-cells"), {{ value: text }});
  box.dispatchEvent(new Event("input"));
  document.getElementById("lab-fit").click();
  {DRAWN}
  return [performance.now() - started, document.getElementById("lab-findings").textContent];
}}"""


class Loading(NamedTuple):
    """Seconds from asking for a page."""

    first_words: float  # the first contentful paint
    readable: float  # the first frame drawn with all of the chapter's text in the page
    loaded: float  # every script has run, and every picture that does not wait for scrolling is in


class GzipHandler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_GET(self):
        path = Path(self.translate_path(self.path))
        if not path.is_file():
            self.send_error(404)
            return
        content = compressed(path)
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        with suppress(ConnectionError):  # the page was closed before it had every file
            self.wfile.write(content)

    def log_message(self, *details):
        pass


@cache
def compressed(path):
    return gzip.compress(path.read_bytes(), compresslevel=6)


@contextmanager
def serving(folder):
    compressed.cache_clear()
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(GzipHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@contextmanager
def on_a_slow_phone(browser, address):
    with browser.new_context(**PHONE) as context:
        page = context.new_page()
        page.add_init_script(WATCH_FOR_THE_END)
        devtools = context.new_cdp_session(page)
        devtools.send("Network.enable")
        devtools.send("Network.setBlockedURLs", {"urls": ["https://*"]})  # ours is plain http
        devtools.send("Network.emulateNetworkConditions", NETWORK)
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": PROCESSOR_SLOWDOWN})
        page.goto(address, timeout=PATIENCE)
        yield page


def chapter(our_site, stock_site, name="heights", times=3):
    """The median `Loading` of one chapter on our site, and on the stock one. They take turns."""
    with serving(our_site) as ours, serving(stock_site) as stock, playwright_chromium() as browser:
        turns = {f"{ours}/book/{name}.html": [], f"{stock}/{name}.html": []}
        for _ in range(times):
            for address, clocks in turns.items():
                with on_a_slow_phone(browser, address) as page:
                    clocks.append(page.evaluate(READ_CLOCKS))
    return [
        Loading(*(statistics.median(clock) / 1000 for clock in zip(*clocks, strict=True)))
        for clocks in turns.values()
    ]


def search(our_site):
    """Seconds until the search page can answer, and then the median to draw a query's results."""
    with (
        serving(our_site) as site,
        playwright_chromium() as browser,
        on_a_slow_phone(browser, f"{site}/search.html") as page,
    ):
        ready = Loading(*page.evaluate(READ_CLOCKS)).loaded
        taken, counts = zip(*(page.evaluate(SEARCH, query) for query in QUERIES), strict=True)
    assert all(counts), "a query found nothing"
    return ready / 1000, statistics.median(taken) / 1000


def lab(our_site, sizes=(1000, 10_000), times=3):
    """For each number of rows, the median seconds from pasting them to seeing the fitted line."""
    medians = []
    with (
        serving(our_site) as site,
        playwright_chromium() as browser,
        on_a_slow_phone(browser, f"{site}/book/lab.html?q") as page,  # ?q lifts the veils
    ):
        page.locator("#lab-cells").scroll_into_view_if_needed(timeout=PATIENCE)
        for rows in sizes:
            text = simulated_class(rows, slope=0.65, scatter=2)
            turns = [page.evaluate(PASTE_AND_FIT, text) for _ in range(times)]
            assert all(f"{rows:,}" in findings for _, findings in turns), "rows were left out"
            medians.append(statistics.median(taken for taken, _ in turns) / 1000)
    return medians
