"""Serves the playground on loopback, to its own page only."""

import json
import re
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import Self

from handlers.cli.playground.actions import ACTIONS, MAX_FILE_BYTES
from handlers.cli.playground.fields import Fields, Refused
from handlers.cli.playground.files import File, chat_file, page_file
from handlers.cli.playground.snapshot import snapshot
from handlers.cli.playground.world import Connect, Json, World, running_world
from infra.standins.server import BackgroundServer, QuietHandler

_STATE = "/api/state"
_MAX_BODY_BYTES = MAX_FILE_BYTES * 4 // 3 + 2**16  # a file in base64, and its caption
# Any port, since a tunnel may change it. It is the name that gives a rebound domain away.
_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:[0-9]{1,5})?")
_LENGTH = re.compile(r"[0-9]{1,12}")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "font-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Playground:
    """A context manager. Entering raises OSError, before `connect` is called, if the port is taken."""

    url: str

    def __init__(self, connect: Connect, port: int = 0) -> None:
        self._connect = connect
        self._port = port

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            server = _PageServer(_PageHandler, self._port)
            stack.callback(server.server_close)
            server.world = stack.enter_context(running_world(self._connect))
            self.url = stack.enter_context(server).url
            self._running = stack.pop_all()
        return self

    def __exit__(self, *exception: object) -> None:
        self._running.close()

    def wait(self) -> None:
        """Returns on Ctrl-C."""
        with suppress(KeyboardInterrupt):
            while True:
                time.sleep(1)


class _PageServer(BackgroundServer):
    world: World


class _PageHandler(QuietHandler):
    server: _PageServer

    def do_GET(self) -> None:
        self._serve(self._read)

    def do_POST(self) -> None:
        self._serve(self._act)

    def do_PUT(self) -> None:
        self._serve(self._refuse_method)

    do_DELETE = do_PATCH = do_OPTIONS = do_HEAD = do_PUT

    def _serve(self, respond: Callable[[str], File]) -> None:
        try:
            self._check_sender()
            status, file = 200, respond(self.path.partition("?")[0])
        except Refused as refusal:
            # The body may be unread, and would be taken for the next request.
            self.close_connection = True
            status, file = refusal.status, _json({"error": refusal.reason})
        self.answer(status, b"" if self.command == "HEAD" else file.content, _HEADERS | file.headers)

    def _check_sender(self) -> None:
        host = self.headers.get("Host", "").lower()
        if not _OWN_HOST.fullmatch(host):
            raise Refused(403, f"The Host is not this playground. Open {self.server.url} instead.")
        if self.headers.get("Origin") not in (None, f"http://{host}"):
            raise Refused(403, "The Origin is not this playground. Only its own page may call it.")

    def _read(self, path: str) -> File:
        if path == _STATE:
            return _json(snapshot(self.server.world))
        if path in ACTIONS:
            return self._refuse_method(path)
        if file := page_file(path) or chat_file(self.server.world, path):
            return file
        raise Refused(404, "There is nothing at that address.")

    def _act(self, path: str) -> File:
        body = self._body()
        if path == _STATE:
            return self._refuse_method(path)
        if path not in ACTIONS:
            raise Refused(404, "There is no such action.")
        if self.headers.get_content_type() != "application/json":
            raise Refused(415, "The Content-Type must be application/json.")
        fields = Fields(body)
        with self.server.world.lock:
            return _json(ACTIONS[path](self.server.world, fields))

    def _refuse_method(self, path: str) -> File:
        raise Refused(405, f"Use {'POST' if path in ACTIONS else 'GET'} at that address.")

    def _body(self) -> bytes:
        length = self.headers.get("Content-Length", "")
        if not _LENGTH.fullmatch(length):
            raise Refused(411, "The request needs a Content-Length.")
        if int(length) > _MAX_BODY_BYTES:
            raise Refused(413, f"The request is too large. A file may have {MAX_FILE_BYTES // 2**20} MB.")
        return self.rfile.read(int(length))


def _json(value: Json) -> File:
    return File(json.dumps(value, separators=(",", ":")).encode(), {"Content-Type": "application/json"})
