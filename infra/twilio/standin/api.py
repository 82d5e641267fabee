"""The part of Twilio's REST API that sends a text."""

import json
import re
import time
from base64 import b64encode
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from infra.http import READ_SECONDS
from infra.standins.bodies import header, parse_form
from infra.twilio.gsm import MAX_BODY
from infra.twilio.standin.phones import Phones

Json = dict[str, Any]

_E164 = re.compile(r"\+(1[0-9]{10}|[2-9][0-9]{6,14})")
_ERROR_TEXTS = {
    20001: "Invalid parameter",
    20003: "Authenticate",
    20404: "The requested resource was not found",
    20429: "Too Many Requests",
    21211: "Invalid 'To' Phone Number",
    21266: "'To' and 'From' number cannot be the same",
    21402: "SmsUrl is not a valid URL",
    21403: "SmsMethod is not a valid method",
    21602: "Message body is required.",
    21603: "A 'From' or 'MessagingServiceSid' parameter is required to send a message",
    21604: "A 'To' phone number is required.",
    21606: "The 'From' phone number provided is not a valid message-capable Twilio phone number for this account",
    21609: "The StatusCallback URL is not a valid URL",
    21610: "Attempt to send to unsubscribed recipient",
    21614: "'To' number is not a valid mobile number",
    21617: "The concatenated message body exceeds the 1600 character limit.",
}


class ApiError(Exception):
    def __init__(self, status: int, code: int) -> None:
        super().__init__(code)
        self.status = status
        self.code = code

    def as_json(self, recipient: str | None) -> Json:
        message = _ERROR_TEXTS.get(self.code, "The request failed")
        if self.code in (21211, 21614):
            # Twilio quotes the number, so a bot that logs this text leaks it.
            message += f": {recipient}"
        more_info = f"https://www.twilio.com/docs/errors/{self.code}"
        return {"code": self.code, "message": message, "more_info": more_info, "status": self.status}


@dataclass(frozen=True, slots=True)
class Call:
    method: str
    path: str
    params: Json
    status: int
    at: float
    code: int | None = None


class TwilioStandIn(Phones):
    """Thread-safe and deterministic. It is a `Transport`, so it needs no socket."""

    def __init__(self, account_sid: str, auth_token: str, number: str, now: Callable[[], float] = time.time) -> None:
        super().__init__(account_sid, auth_token, number, now)
        self.calls: list[Call] = []
        self._routes: dict[tuple[str, str], Callable[[Json], tuple[int, Json]]] = {
            ("POST", f"/2010-04-01/Accounts/{account_sid}/Messages.json"): self._send,
        }

    def request(
        self, method: str, url: str, headers: Mapping[str, str], body: bytes, timeout: float = READ_SECONDS
    ) -> tuple[int, bytes]:
        target = urlsplit(url)
        params: Json = {}
        code = None
        with self.lock:
            try:
                params = _parameters(method, target.query, headers, body)
                credentials = b64encode(f"{self.account_sid}:{self.auth_token}".encode()).decode()
                if header(headers, "authorization") != f"Basic {credentials}":
                    raise ApiError(401, 20003)
                if (method, target.path) not in self._routes:
                    raise ApiError(404, 20404)
                status, reply = self._carry_out(method, target.path, params)
            except ApiError as error:
                status, reply, code = error.status, error.as_json(params.get("To")), error.code
            self.calls.append(Call(method, target.path, params, status, self.now(), code))
        return status, json.dumps(reply).encode()

    def _carry_out(self, method: str, path: str, params: Json) -> tuple[int, Json]:
        return self._routes[method, path](params)

    def _send(self, params: Json) -> tuple[int, Json]:
        to, sender, body = params.get("To", ""), params.get("From", ""), params.get("Body", "")
        callback = params.get("StatusCallback", "")
        for refused, code in (
            (callback and not callback.startswith(("https://", "http://")), 21609),
            (not to, 21604),
            (not sender, 21603),
            (not body.strip(), 21602),
            (not _E164.fullmatch(to), 21211),
            (sender != self.number, 21606),
            (to == sender, 21266),
            (len(body.encode("utf-16-le")) // 2 > MAX_BODY, 21617),
            (to in self.opted_out, 21610),
        ):
            if refused:
                raise ApiError(400, code)
        text = self._carry(to, body, outbound=True, sid=self._new_sid("SM"), callback=callback)
        return 201, {
            "sid": text.sid,
            "account_sid": self.account_sid,
            "to": to,
            "from": sender,
            "body": body,
            "direction": "outbound-api",
            "status": "queued",
            "num_segments": str(text.segments),
            "error_code": None,
            "error_message": None,
        }


def _parameters(method: str, query: str, headers: Mapping[str, str], body: bytes) -> Json:
    is_form = header(headers, "content-type").startswith("application/x-www-form-urlencoded")
    try:
        # Twilio reads no JSON: such a request simply lacks its fields.
        return parse_form(query if method == "GET" else body.decode() if is_form else "")
    except ValueError:
        raise ApiError(400, 20001) from None
