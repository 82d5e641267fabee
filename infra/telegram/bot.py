"""python-telegram-bot's `Bot`, made to block on a `Transport`.

Its coroutines then never wait, so they need no event loop. That lets any thread call it, and keeps connections
open between warm invocations.
"""

import json
import logging
from collections.abc import Coroutine
from typing import Any, TypeVar

from telegram import Bot
from telegram.error import TelegramError
from telegram.request import BaseRequest, RequestData

from infra.config import TelegramConfig
from infra.failures import SendFailed, TryLater
from infra.http import READ_SECONDS, Transport, Unreachable
from infra.telegram.errors import failure_of, read_answer, unreadable

Result = TypeVar("Result")


class BlockingBot(Bot):
    __slots__ = ()

    # The usual logger prints the token and every text when debugging is on. This one is outside the logging tree.
    _LOGGER = logging.Logger("silent", logging.CRITICAL + 1)

    def __init__(self, config: TelegramConfig, transport: Transport) -> None:
        request = _BlockingRequest(transport)
        super().__init__(
            config.token,
            base_url=lambda token: f"{config.api_url}/bot{token}",
            base_file_url=lambda token: f"{config.api_url}/file/bot{token}",
            request=request,
            get_updates_request=request,
        )

    async def ask(self, method: str, *, wait: float = 0, **parameters: object) -> Any:
        """The result as plain JSON, so that a field that Telegram adds or drops cannot fail the call."""
        return await self._post(method, parameters, read_timeout=READ_SECONDS + wait)


def run(call: Coroutine[Any, Any, Result]) -> Result:
    """Raises only `SendFailed`, and outside any `except`, so that no error that knows the URL is chained to it."""
    failure: SendFailed
    try:
        call.send(None)
    except StopIteration as finished:
        result: Result = finished.value
        return result
    except _Failed as carrier:
        failure = carrier.failure
    except TelegramError as error:
        failure = TryLater(f"the call to Telegram failed: {type(error.__cause__ or error).__name__}")
    else:
        call.close()
        raise RuntimeError("python-telegram-bot waited for an event loop")
    raise failure from None


class _Failed(TelegramError):
    """Carries a failure through the library, which rewraps errors of any other kind."""

    def __init__(self, failure: SendFailed) -> None:
        super().__init__("")
        self.failure = failure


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
            raise _Failed(TryLater("Telegram did not answer")) from None
        if status == 200:
            return status, answer
        is_download = method == "GET"  # its 404 is about the file, not the token
        raise _Failed(TryLater(f"the download answered {status}") if is_download else failure_of(status, answer))

    @staticmethod
    def parse_json_payload(payload: bytes) -> dict[str, Any]:
        answer = read_answer(payload)
        if answer.get("ok") is not True or "result" not in answer:
            raise _Failed(unreadable())
        return answer


def _encode(data: RequestData) -> tuple[dict[str, str], bytes]:
    if not data.contains_files:
        return {"Content-Type": "application/json"}, json.dumps(data.parameters).encode()

    from urllib3 import encode_multipart_formdata

    fields: dict[str, Any] = {name: text.encode(errors="replace") for name, text in data.json_parameters.items()}
    fields |= data.multipart_data
    body, content_type = encode_multipart_formdata(fields)
    return {"Content-Type": content_type}, body
