"""Takes Twilio's webhook over HTTP, and gives it to the handler as Lambda would."""

import re
import socket
import sys
import threading
from base64 import b64encode
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from socketserver import ThreadingTCPServer

from handlers.cli.console import warn
from handlers.webhooks import Event, Response, body_of, respond
from infra.logs import log_fault
from infra.standins.server import QuietHandler

MAX_BODY_BYTES = 64 * 1024  # the longest text, percent-encoded, is under a third of it
SILENCE_SECONDS = 10
_SHUTDOWN_POLL_SECONDS = 0.05
_WRONG_SIGNATURE = (
    "Warning: a text was refused, as its signature is wrong. "
    "Set TWILIO_WEBHOOK_URL to the URL that Twilio calls, and check TWILIO_AUTH_TOKEN."
)


class SmsListener(ThreadingTCPServer):
    """Takes its port when it is made, and answers only while `serving`."""

    allow_reuse_address = True
    daemon_threads = True
    request_queue_size = 128

    def __init__(self, host: str, port: int, handler: Callable[[Event], Response]) -> None:
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        super().__init__((host, port), _Webhook)
        self.url = f"http://{f'[{host}]' if ':' in host else host}:{self.socket.getsockname()[1]}/"
        self._handler = handler
        self._in_hand = 0
        self._closing = False
        self._warned = False
        self._changed = threading.Condition()

    @contextmanager
    def serving(self) -> Iterator[None]:
        """Waits on its way out for the texts in hand, but not for a caller who is silent."""
        threading.Thread(target=self.serve_forever, args=(_SHUTDOWN_POLL_SECONDS,), daemon=True).start()
        try:
            yield
        finally:
            self.shutdown()
            with self._changed:
                self._closing = True
                self._changed.wait_for(lambda: not self._in_hand)

    def deliver(self, event: Event, reply: Callable[[Response], None]) -> None:
        with self._changed:
            self._in_hand += 1
        try:
            reply(respond(503, "The bot is stopping.") if self._closing else self._handle(event))
        finally:
            with self._changed:
                self._in_hand -= 1
                self._changed.notify_all()

    def handle_error(self, request: object, client_address: object) -> None:
        if error := sys.exception():
            log_fault("sms_request_failed", error)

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


class _Webhook(QuietHandler):
    server: SmsListener
    timeout = SILENCE_SECONDS

    def do_GET(self) -> None:
        self._reply(respond(405, "Could Be Worse is listening. Twilio must use POST."))

    def do_POST(self) -> None:
        length = self.headers.get("Content-Length", "")
        if not re.fullmatch(r"[0-9]{1,12}", length):
            self._reply(respond(411, "The request needs a Content-Length."))
        elif int(length) > MAX_BODY_BYTES:
            self._reply(respond(413, "The request is too large for a text."))
        else:
            self.server.deliver(self._event(self.rfile.read(int(length))), self._reply)

    def _event(self, body: bytes) -> Event:
        path, _, query = self.path.partition("?")
        headers = {"x-forwarded-proto": "http"} | {name.lower(): value for name, value in self.headers.items()}
        return {
            "version": "2.0",
            "rawPath": path,
            "rawQueryString": query,
            "headers": headers,
            "requestContext": {"domainName": headers.get("host", ""), "http": {"method": "POST", "path": path}},
            "body": b64encode(body).decode(),
            "isBase64Encoded": True,
        }

    def _reply(self, response: Response) -> None:
        self.close_connection = True
        self.answer(response["statusCode"], body_of(response), response.get("headers") or {})
