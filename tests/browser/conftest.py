import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

import engines


@pytest.fixture(scope="session")
def browser():
    with engines.playwright_chromium() as chromium:
        yield chromium


@pytest.fixture(
    scope="module",
    # A group runs in one worker, so each browser starts once.
    params=[
        pytest.param(name, marks=pytest.mark.xdist_group(name))
        for name in ("chromium", "firefox", "webkit")
    ],
)
def engine(request):
    """An `engines.Engine`. A test that takes it runs in each of the three browsers."""
    if request.param == "chromium":
        with request.getfixturevalue("browser").new_page() as page:
            yield engines.Chromium(page)
    else:
        yield request.getfixturevalue(request.param)


@pytest.fixture(scope="session")
def firefox(tmp_path_factory):
    with engines.firefox(tmp_path_factory.mktemp("firefox")) as running:
        yield running


@pytest.fixture(scope="session")
def webkit(tmp_path_factory):
    with engines.webkit(tmp_path_factory.mktemp("webkit")) as running:
        yield running


@pytest.fixture(scope="module")
def caching_browser(browser):
    """Chromium with its back/forward cache, which Playwright turns off. It needs `served`."""
    with engines.launch_chromium(browser.browser_type, caches_pages=True) as chromium:
        yield chromium


@pytest.fixture(scope="module")
def served(site):
    """The address of the real site on a web server, below the server's root."""
    handler = partial(SimpleHTTPRequestHandler, directory=site.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{site.name}"
        server.shutdown()


@pytest.fixture
def open_page(browser):
    """Open an address. A console error, or a request that leaves `within`, fails the test."""
    contexts, problems = [], []

    def open_page(address, *, within, width=1280, before=None, **options):
        contexts.append(browser.new_context(viewport={"width": width, "height": 800}, **options))
        page = contexts[-1].new_page()
        page.on("console", lambda line: line.type == "error" and problems.append(line.text))
        page.on("pageerror", lambda error: problems.append(str(error)))
        allowed = (within, "data:")
        page.on("request", lambda ask: ask.url.startswith(allowed) or problems.append(ask.url))
        if before:
            before(page)
        page.goto(address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert problems == []


@pytest.fixture
def visit(open_page, site):
    """Open one of the real book's pages, from disk. All its text shows unless it is `veiled`."""

    def visit(name, *, veiled=False, **options):
        is_generated = name in ("search", "reading-list") or name.startswith("ledger/")
        file = site / (f"{name}.html" if is_generated else f"book/{name}.html")
        return open_page(file.as_uri() + ("" if veiled else "?q"), within=site.as_uri(), **options)

    return visit
