"""The server behind `bayespage serve`: the site on loopback, with live reload and errors shown in the page."""

import json
import re
import sys
import threading
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.resources import files
from pathlib import Path
from urllib.parse import urlsplit
from uuid import uuid4

from ..errors import InputError, Problem

_SCRIPT = "/.bayespage/reload.js"
_EVENTS = "/.bayespage/events"
_NO_PAGE = (
    '<!doctype html><html lang="en"><meta charset="utf-8"><title>bayespage</title><p>There is no such page yet.</p>'
)


class LiveServer(ThreadingHTTPServer):
    """Serves a site. Open pages follow `state`, which names the last build and holds its errors."""

    def __init__(self, site: Path, port: int) -> None:
        self.changed = threading.Condition()
        self.state = {"build": "", "errors": ""}
        # On Windows, SO_REUSEADDR would share a busy port in silence, and a restart does not need it.
        self.allow_reuse_address = sys.platform != "win32"
        try:
            super().__init__(("127.0.0.1", port), partial(_LiveHandler, directory=str(site)))
        except (OSError, OverflowError) as error:
            raise InputError(f"port {port} cannot be used: {error}", hint="choose another with --port") from None

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.server_port}/"

    def announce(self, errors: list[Problem]) -> None:
        """Tell every open page that the site was built again."""
        with self.changed:
            self.state = {"build": uuid4().hex, "errors": "\n\n".join(map(str, errors))}
            self.changed.notify_all()


class _LiveHandler(SimpleHTTPRequestHandler):
    server: LiveServer

    def do_GET(self) -> None:
        """Answer a request for the events, the reload script, a page or another file."""
        route = urlsplit(self.path).path
        path = Path(self.translate_path(self.path))
        host = self.headers.get("Host", "").partition(":")[0]
        with suppress(ConnectionError):
            if host not in ("127.0.0.1", "localhost"):
                self.send_error(HTTPStatus.FORBIDDEN)  # Another site's name, pointed at this machine.
            elif route == _EVENTS:
                self._stream_events()
            elif route == _SCRIPT:
                self._send("text/javascript", files("bayespage.templates").joinpath("reload.js").read_text("utf-8"))
            elif route.endswith(("/", ".html")):
                self._send_page(path / "index.html" if route.endswith("/") else path)
            else:
                super().do_GET()

    def _send_page(self, path: Path) -> None:
        """Send a page with the reload script added. A missing page gets it too, and reloads once it is built."""
        build = self.server.state["build"]
        exists = path.is_file()
        page = path.read_text("utf-8", errors="replace") if exists else _NO_PAGE
        page = re.sub(r'(?<=Content-Security-Policy" content=")[^"]*', _allow_reload, page, count=1)
        script = f'<script src="{_SCRIPT}" data-build="{build}"></script>'
        self._send("text/html", page + script, HTTPStatus.OK if exists else HTTPStatus.NOT_FOUND)

    def _send(self, kind: str, text: str, status: HTTPStatus = HTTPStatus.OK) -> None:
        """Send a whole response of text. `kind` is its media type."""
        self.send_response(status)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.end_headers()
        self.wfile.write(text.encode())

    def _stream_events(self) -> None:
        """Send the server's state now and after every build, until the page is closed."""
        self._send("text/event-stream", "")
        while True:
            state = self.server.state
            self.wfile.write(f"data: {json.dumps(state)}\n\n".encode())
            with self.server.changed:
                if self.server.state is state:
                    self.server.changed.wait(timeout=15)  # Writing again finds the pages that have closed.

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, format: str, *arguments: object) -> None:
        """Log nothing, so that the terminal shows only the builds."""


def _allow_reload(policy: re.Match[str]) -> str:
    """Widen a page's Content Security Policy, so that the reload script can load and listen to this server."""
    rules = [rule.strip() for rule in policy[0].replace("&#39;", "'").split(";") if rule.strip()]
    script_rule = next((rule for rule in rules if rule.startswith("script-src")), "script-src")
    other_rules = [rule for rule in rules if not rule.startswith(("script-src", "connect-src"))]
    return "; ".join([*other_rules, f"{script_rule} 'self'", "connect-src 'self'"])
