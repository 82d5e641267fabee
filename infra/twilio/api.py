"""The Twilio calls that the bot makes, without Twilio's library, which is slow to import."""

import json
from base64 import b64encode
from typing import Any
from urllib.parse import quote, urlencode

from infra.config import TwilioConfig
from infra.failures import GiveUp, SendFailed, TryLater
from infra.http import Transport, Unreachable

VALIDITY_SECONDS = 4 * 3600  # Twilio would keep a stale prompt queued for ten hours

_CLOSED = {
    21211: "not a valid number",
    21268: "a premium-rate number",
    21408: "the account may not text that country",
    21608: "a trial account texts only verified numbers",
    21610: "opted out",
    21612: "no route to that number",
    21614: "not a mobile number",
}
_QUEUE_FULL = 21611

Json = dict[str, Any]


class TwilioApi:
    """Thread-safe. Each failure is one of `infra.failures`."""

    def __init__(self, config: TwilioConfig, transport: Transport) -> None:
        self._transport = transport
        self._number = config.number
        self._account_url = f"{config.api_url}/2010-04-01/Accounts/{config.account_sid}"
        credentials = b64encode(f"{config.account_sid}:{config.auth_token}".encode()).decode()
        self._headers = {"Authorization": f"Basic {credentials}", "Accept": "application/json"}

    def send(self, to: str, body: str, status_callback: str = "") -> None:
        """Success means queued. A carrier's refusal comes later, and only to the `status_callback` URL."""
        report = {"StatusCallback": status_callback} if status_callback else {}
        self._post("/Messages.json", To=to, From=self._number, Body=body, ValidityPeriod=VALIDITY_SECONDS, **report)

    def account_status(self) -> str:
        """`active`, `suspended` or `closed`."""
        return _text(self._get(".json"), "status")

    def webhook_url(self) -> str:
        return str(self._own_number().get("sms_url") or "")

    def set_webhook_url(self, url: str) -> None:
        sid = quote(_text(self._own_number(), "sid"), safe="")
        self._post(f"/IncomingPhoneNumbers/{sid}.json", SmsUrl=url, SmsMethod="POST")

    def _own_number(self) -> Json:
        query = urlencode({"PhoneNumber": self._number})
        numbers = self._get(f"/IncomingPhoneNumbers.json?{query}").get("incoming_phone_numbers")
        if not isinstance(numbers, list):
            raise _unreadable()
        # Twilio's filter also matches part of a number.
        for number in numbers:
            if isinstance(number, dict) and number.get("phone_number") == self._number:
                return number
        raise GiveUp("rejected", "TWILIO_NUMBER is not one of this Twilio account's numbers")

    def _get(self, path: str) -> Json:
        return self._call("GET", path, self._headers, b"")

    def _post(self, path: str, **fields: str | int) -> Json:
        headers = self._headers | {"Content-Type": "application/x-www-form-urlencoded"}
        return self._call("POST", path, headers, urlencode(fields, errors="replace").encode())

    def _call(self, method: str, path: str, headers: dict[str, str], body: bytes) -> Json:
        try:
            status, reply = self._transport.request(method, self._account_url + path, headers, body)
        except Unreachable:
            raise TryLater("Twilio did not answer", answered=False) from None
        answer = _read(reply)
        if not 200 <= status < 300:
            raise _failure(status, answer.get("code"))
        if not answer:
            raise _unreadable()
        return answer


def _read(reply: bytes) -> Json:
    try:
        answer = json.loads(reply)
    except ValueError:
        return {}
    return answer if isinstance(answer, dict) else {}


def _text(answer: Json, name: str) -> str:
    value = answer.get(name)
    if not isinstance(value, str):
        raise _unreadable()
    return value


def _unreadable() -> TryLater:
    return TryLater("Twilio's answer was unreadable", answered=False)


def _failure(status: int, code: object) -> SendFailed:
    """Goes by the code alone: Twilio's message can quote the phone number."""
    if status in (401, 404):
        return TryLater(f"Twilio rejected the account ({status}): check TWILIO_ACCOUNT_SID and TWILIO_AUTH_TOKEN")
    if not isinstance(code, int):
        return TryLater(f"Twilio answered {status}")
    if code in _CLOSED:
        return GiveUp("closed", f"Twilio error {code}: {_CLOSED[code]}")
    if status == 400 and code != _QUEUE_FULL:
        return GiveUp("rejected", f"Twilio error {code}")
    return TryLater(f"Twilio answered {status}, error {code}")
