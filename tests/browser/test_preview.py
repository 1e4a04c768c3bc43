"""`galton-book serve`, watched from a browser."""

import http.client
import subprocess
import sys
from urllib.parse import urlsplit

import psutil
import pytest
from playwright.sync_api import expect

from books import without_progress

pytestmark = pytest.mark.slow

FIRST = "book/first.md"
PATIENT = {"timeout": 90_000}


@pytest.fixture
def preview(book):
    command = [sys.executable, "-m", "bookpress", "serve", "--port", "0"]
    with subprocess.Popen(
        command, cwd=book.root, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as server:
        try:
            server.address = server.stdout.readline().split()[2]
            assert "Checked 5 pages" in next(filter(without_progress, server.stdout))
            yield server
        finally:
            server.terminate()


def test_it_reloads_shows_faults_and_recovers(book, preview, open_page):
    page = open_page(f"{preview.address}book/first.html", within=preview.address)
    faults = page.locator("#faults")
    book.replace(FIRST, "Galton saw", "Galton noticed")
    expect(page.locator("main")).to_contain_text("noticed", **PATIENT)
    for file, good, bad, message in [
        (FIRST, "0.65 =", "0.66 =", "the text says 0.66"),
        (FIRST, "p. 97}`", "p. 97`", "malformed citation"),
        ("data/table_one.csv", "\n72.5,", "\n62.5,", "the text says 0.65"),
        ("code/galton/fitting.py", "sxy / sxx * unit_y", "sxy / syy * unit_y", "is 0.3"),
        ("_toc.yml", "root: book/index", "root: [book/index", "_toc.yml"),
    ]:
        book.replace(file, good, bad)
        expect(faults).to_contain_text(message, **PATIENT)
        assert any(message in line for line in preview.stdout)
        book.replace(file, bad, good)
        expect(faults).to_be_hidden(**PATIENT)
    assert page.request.get(f"{preview.address}pdf/first.pdf").body().startswith(b"%PDF")


def test_it_listens_on_loopback_and_answers_only_to_its_own_name(preview):
    sockets = psutil.Process(preview.pid).net_connections()
    assert {s.laddr.ip for s in sockets if s.status == psutil.CONN_LISTEN} == {"127.0.0.1"}
    connection = http.client.HTTPConnection(urlsplit(preview.address).netloc)
    connection.request("GET", "/book/first.html", headers={"Host": "elsewhere.example"})
    assert connection.getresponse().status == 403
