"""Takes Twilio's webhook over HTTP, and gives it to the handler as Lambda would."""

import socket
import threading
from base64 import b64encode
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http import HTTPStatus
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from waitress import wasyncore
from waitress.server import TcpWSGIServer

from handlers.cli.console import Failure, warn
from handlers.hosting.webhooks import Event, Response, body_of, respond
from infra.logs import log_fault

MAX_BODY_BYTES = 64 * 1024  # the longest text, percent-encoded, is under a third of it
SILENCE_SECONDS = 10
TEXTS_AT_ONCE = 32
CONNECTIONS = 500  # half of the usual limit on open files
STOPPING_SECONDS = 60
_WRONG_SIGNATURE = (
    "Warning: a text was refused, as its signature is wrong. "
    "Set TWILIO_WEBHOOK_URL to the URL that Twilio calls, and check TWILIO_AUTH_TOKEN."
)


class SmsListener:
    """Holds its port from when it is made until `close`, and answers only while `serving`."""

    def __init__(self, host: str, port: int, handler: Callable[[Event], Response]) -> None:
        self._handler = handler
        self._warned = False
        self._socket = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET)
        self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            self._socket.bind((host, port))
            self._socket.listen()
        except (OSError, TypeError) as error:  # a malformed host name is a TypeError
            self.close()
            reason = getattr(error, "strerror", None) or "that is no host name"
            raise Failure(f"cannot listen on {host} port {port}: {reason}. Change --sms-host or --sms-port") from None
        address, port = self._socket.getsockname()[:2]
        self._address = f"[{address}]:{port}" if ":" in address else f"{address}:{port}"
        self.url = f"http://{self._address}/"

    def close(self) -> None:
        self._socket.close()

    @contextmanager
    def serving(self) -> Iterator[None]:
        """Waits on its way out for the texts in hand, but not for a caller who is silent."""
        channels: dict[int, Any] = {}
        server: Any = TcpWSGIServer(
            self._answer,
            channels,
            _sock=self._socket,
            bind_socket=False,
            listen=self._address,
            threads=TEXTS_AT_ONCE,
            connection_limit=CONNECTIONS,
            max_request_header_size=MAX_BODY_BYTES,
            max_request_body_size=MAX_BODY_BYTES + 1,  # the first size that it refuses
            channel_timeout=SILENCE_SECONDS,
            cleanup_interval=1,
            clear_untrusted_proxy_headers=False,  # the signature covers the scheme that a tunnel reports
        )
        thread = threading.Thread(target=server.run, daemon=True)
        thread.start()
        try:
            yield
        finally:
            server.accepting = False
            server.task_dispatcher.shutdown(timeout=STOPPING_SECONDS)
            server.trigger.pull_trigger(lambda: wasyncore.close_all(channels))
            thread.join()

    def _answer(self, request: WSGIEnvironment, start: StartResponse) -> list[bytes]:
        if request["REQUEST_METHOD"] == "POST":
            response = self._handle(_event(request))
        else:
            response = respond(405, "Could Be Worse is listening. Twilio must use POST.")
        status = HTTPStatus(response["statusCode"])
        start(f"{status.value} {status.phrase}", list(response.get("headers", {}).items()))
        return [body_of(response)]

    def _handle(self, event: Event) -> Response:
        try:
            response = self._handler(event)
        except Exception as error:
            log_fault("sms_crashed", error)
            return respond(500)
        if response["statusCode"] == 403 and "x-twilio-signature" in event["headers"] and not self._warned:
            self._warned = True  # once, since anyone can send such a request
            warn(_WRONG_SIGNATURE)
        return response


def _event(request: WSGIEnvironment) -> Event:
    path, _, query = request["REQUEST_URI"].partition("?")  # as it was sent, and so as it was signed
    headers = {"x-forwarded-proto": "http", "content-type": request.get("CONTENT_TYPE", "")}
    headers |= {key[5:].lower().replace("_", "-"): value for key, value in request.items() if key.startswith("HTTP_")}
    return {
        "version": "2.0",
        "rawPath": path,
        "rawQueryString": query,
        "headers": headers,
        "requestContext": {"http": {"method": "POST", "path": path}},
        "body": b64encode(request["wsgi.input"].read()).decode(),
        "isBase64Encoded": True,
    }
