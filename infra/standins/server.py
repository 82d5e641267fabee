"""Serves any Transport over real HTTP on loopback."""

import socket
import threading
import time
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Self

from infra.http import Transport, Unreachable

_SHUTDOWN_POLL_SECONDS = 0.02
_REASONS = {status.value: status.phrase for status in HTTPStatus}


class QuietHandler(BaseHTTPRequestHandler):
    """Keep-alive HTTP/1.1 that logs nothing, since a Bot API path holds the token."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, format: str, *args: Any) -> None:
        pass

    def handle(self) -> None:
        # A client that timed out and hung up is no fault of the server's.
        with suppress(ConnectionError):
            super().handle()

    def answer(self, status: int, body: bytes, headers: dict[str, str]) -> None:
        """One write: a head and a body sent apart can cost a delayed ACK, which would swamp a benchmark."""
        lines = [f"HTTP/1.1 {status} {_REASONS.get(status, 'Unknown')}", f"Content-Length: {len(body)}"]
        lines += [f"{name}: {value}" for name, value in headers.items()]
        if self.close_connection:
            lines.append("Connection: close")
        self.wfile.write("\r\n".join([*lines, "", ""]).encode("latin-1") + body)


class BackgroundServer(ThreadingHTTPServer):
    """Listens on 127.0.0.1 from a thread of its own, and hangs up on kept-alive clients when it stops."""

    request_queue_size = 128

    def __init__(self, handler: type[BaseHTTPRequestHandler], port: int = 0) -> None:
        self._connections: set[socket.socket] = set()
        self.accepted = 0
        super().__init__(("127.0.0.1", port), handler)
        self.url = f"http://127.0.0.1:{self.server_port}"

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, args=(_SHUTDOWN_POLL_SECONDS,), daemon=True).start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.shutdown()
        self.server_close()
        for connection in self._connections.copy():
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)

    def process_request(self, request: Any, client_address: Any) -> None:
        self._connections.add(request)
        self.accepted += 1
        super().process_request(request, client_address)

    def shutdown_request(self, request: Any) -> None:
        self._connections.discard(request)
        super().shutdown_request(request)


class _Relay(QuietHandler):
    server: "LoopbackServer"

    def do_POST(self) -> None:
        body = self._read_body()
        if self.connection in self.server.forgotten:
            self.close_connection = True
            return
        try:
            status, reply = self.server.transport.request(
                self.command, self.server.url + self.path, dict(self.headers.items()), body
            )
        except Unreachable:
            self.close_connection = True
            return
        if self.server.delay:
            time.sleep(self.server.delay)
        content_type = "application/json" if reply.startswith(b"{") else "application/octet-stream"
        self.answer(status, reply, {"Content-Type": content_type})

    do_GET = do_PUT = do_DELETE = do_POST

    def _read_body(self) -> bytes:
        if self.headers.get("Transfer-Encoding", "").lower() != "chunked":
            return self.rfile.read(int(self.headers.get("Content-Length", 0)))
        chunks = []
        while size := int(self.rfile.readline().split(b";")[0], 16):
            chunks.append(self.rfile.read(size))
            self.rfile.readline()
        self.rfile.readline()
        return b"".join(chunks)


class LoopbackServer(BackgroundServer):
    """A context manager. `delay` imitates the network, and a transport that raises `Unreachable` drops the line."""

    def __init__(self, transport: Transport, delay: float = 0.0, port: int = 0) -> None:
        super().__init__(_Relay, port)
        self.transport = transport
        self.delay = delay
        self.forgotten: set[socket.socket] = set()

    def forget_connections(self) -> None:
        """As Lambda does to idle ones: each still looks open, and drops the next request unheard."""
        self.forgotten = self._connections.copy()
