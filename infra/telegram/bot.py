"""python-telegram-bot's `Bot`, made to block on a `Transport`.

Its coroutines then never wait, so they need no event loop. That lets any thread call it, and keeps connections
open between warm invocations.
"""

import json
import logging
import warnings
from collections.abc import Coroutine
from typing import Any, TypeVar

from telegram import Bot
from telegram.error import BadRequest, NetworkError, TelegramError, TimedOut
from telegram.request import BaseRequest, RequestData
from telegram.warnings import PTBUserWarning

from infra.config import TelegramConfig
from infra.http import READ_SECONDS, Transport, Unreachable
from infra.telegram.errors import failure_of

Result = TypeVar("Result")

# It prints the token and every text when debugging is on.
logging.getLogger("telegram.Bot").disabled = True
# We want plain JSON from `do_api_request`, and take `retry_after` as either type.
warnings.filterwarnings("ignore", r"Please use 'Bot\.|.*`retry_after`", PTBUserWarning)


def blocking_bot(config: TelegramConfig, transport: Transport) -> Bot:
    request = _BlockingRequest(transport)
    return Bot(
        config.token,
        base_url=lambda token: f"{config.api_url}/bot{token}",
        base_file_url=lambda token: f"{config.api_url}/file/bot{token}",
        request=request,
        get_updates_request=request,
    )


def run(call: Coroutine[Any, Any, Result]) -> Result:
    """Raises only `SendFailed`, and outside any `except`, so that no error that knows the URL is chained to it."""
    try:
        call.send(None)
    except StopIteration as finished:
        result: Result = finished.value
        return result
    except Exception as error:  # the library meets an answer of the wrong shape with a KeyError or the like
        failure = failure_of(error)
    else:
        call.close()
        raise RuntimeError("python-telegram-bot waited for an event loop")
    raise failure from None


class _BlockingRequest(BaseRequest):
    def __init__(self, transport: Transport) -> None:
        self._transport = transport

    @property
    def read_timeout(self) -> float:
        return READ_SECONDS

    async def initialize(self) -> None:
        """The transport connects when it is first used."""

    async def shutdown(self) -> None:
        """The transport is shared, and not ours to close."""

    async def do_request(
        self,
        url: str,
        method: str,
        request_data: RequestData | None = None,
        read_timeout: object = None,
        write_timeout: object = None,
        connect_timeout: object = None,
        pool_timeout: object = None,
    ) -> tuple[int, bytes]:
        headers, body = _encode(request_data) if request_data else ({}, b"")
        timeout = read_timeout if isinstance(read_timeout, int | float) else READ_SECONDS
        try:
            status, answer = self._transport.request(method, url, headers, body, timeout)
        except Unreachable:
            raise TimedOut from None
        if method == "GET" and status != 200:  # the library would blame a missing file on the token
            raise (NetworkError if status == 429 or status >= 500 else BadRequest)("the download was refused")
        return status, answer

    @staticmethod
    def parse_json_payload(payload: bytes) -> dict[str, Any]:
        """The library's own logs what it cannot read, and takes any JSON for Telegram's."""
        try:
            answer = json.loads(payload)
        except ValueError:
            answer = None
        if not (isinstance(answer, dict) and (answer.get("ok") is True or isinstance(answer.get("description"), str))):
            raise TelegramError("unreadable")
        return answer


def _encode(data: RequestData) -> tuple[dict[str, str], bytes]:
    if not data.contains_files:
        return {"Content-Type": "application/json"}, json.dumps(data.parameters).encode()

    from urllib3 import encode_multipart_formdata

    fields: dict[str, Any] = {name: text.encode(errors="replace") for name, text in data.json_parameters.items()}
    fields |= data.multipart_data
    body, content_type = encode_multipart_formdata(fields)
    return {"Content-Type": content_type}, body
