"""Serve a preview on loopback, with a script that reloads the page and shows faults."""

import json
import socket
import sys
import threading
import time
from collections.abc import Callable
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from bookpress.errors import BookError, UsageError

_SCRIPT = Path(__file__).with_name("preview.js")
_HOSTS = ("127.0.0.1", "localhost")
_WAITING = (
    '<!doctype html><html lang="en"><title>Preview</title><body><p>No page here yet.</p></body>'
)


class PreviewServer(ThreadingHTTPServer):
    """Serves the last good build, and tells open pages of each new one."""

    allow_reuse_port = False
    make_pdf: Callable[[str], bytes | None] | None = None  # given an address, once a build passes

    def __init__(self, port: int, site: Path) -> None:
        try:
            super().__init__((_HOSTS[0], port), partial(_Handler, directory=str(site)))
        except (OSError, OverflowError) as error:
            raise UsageError(f"cannot listen on port {port}: {error}; try --port") from None
        self.address = f"http://{_HOSTS[0]}:{self.server_port}/"
        self.updating = threading.Lock()
        self._changed = threading.Condition()
        self.news: dict[str, Any] = {"build": "", "faults": []}

    def server_bind(self) -> None:
        """On Windows, the usual leave to reuse an address would share a port that is busy."""
        if sys.platform == "win32":
            self.allow_reuse_address = False
            self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_EXCLUSIVEADDRUSE, 1)
        super().server_bind()

    def announce(self, faults: list[str]) -> None:
        """Tell every open page that a build has ended, and with what faults."""
        with self._changed:
            self.news = {"build": str(time.time_ns()), "faults": faults}
            self._changed.notify_all()

    def news_since(self, build: str) -> bytes:
        """The latest build and its faults as JSON, after waiting a while for a newer one."""
        with self._changed:
            self._changed.wait_for(lambda: self.news["build"] != build, timeout=20)
            return json.dumps(self.news).encode()

    def pdf(self, address: str) -> bytes | None:
        """PDFs are made on request, which keeps them out of the wait after each save."""
        return None if self.make_pdf is None or self.news["faults"] else self.make_pdf(address)

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A browser that reloads drops its open requests, which is no error."""


class _Handler(SimpleHTTPRequestHandler):
    server: PreviewServer

    def do_GET(self) -> None:
        url = urlsplit(self.path)
        # A page elsewhere could otherwise read the draft by pointing its own name at loopback.
        if urlsplit(f"//{self.headers.get('Host', '')}").hostname not in _HOSTS:
            self.send_error(HTTPStatus.FORBIDDEN)
        elif url.path == "/_news":
            self._send(self.server.news_since(url.query), "application/json")
        elif url.path.startswith("/pdf/"):
            self._send_pdf(unquote(url.path).removeprefix("/"))
        elif url.path.endswith((".html", "/")):
            self._send_page(Path(self.translate_path(url.path)))
        else:
            super().do_GET()

    def _send_page(self, path: Path) -> None:
        path = path / "index.html" if self.path.partition("?")[0].endswith("/") else path
        with self.server.updating:
            news = json.dumps(self.server.news).replace("<", r"\u003c")
            page = path.read_text(encoding="utf-8") if path.is_file() else _WAITING
        script = f"<script>({_SCRIPT.read_text(encoding='utf-8')})({news})</script></body>"
        self._send(page.replace("</body>", script).encode(), "text/html; charset=utf-8")

    def _send_pdf(self, address: str) -> None:
        try:
            with self.server.updating:
                pdf = self.server.pdf(address)
        except BookError as error:
            self.send_error(HTTPStatus.INTERNAL_SERVER_ERROR, explain=str(error.code))
            return
        if pdf is None:
            self.send_error(HTTPStatus.NOT_FOUND, explain="No such PDF, or the book has faults")
        else:
            self._send(pdf, "application/pdf")

    def _send(self, content: bytes, kind: str) -> None:
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, format: str, *arguments: Any) -> None:
        """The terminal is for faults."""
