"""The Twilio calls that the bot makes, without Twilio's library, which is slow to import."""

import json
from base64 import b64encode
from typing import Any, Literal, NamedTuple
from urllib.parse import quote, urlencode

from infra.config import TWILIO_API_URL, TwilioConfig
from infra.failures import GiveUp, SendFailed, TryLater
from infra.http import Transport, Unreachable

VALIDITY_SECONDS = 4 * 3600  # Twilio would keep a stale prompt queued for ten hours
DEFER_TO_NUMBER = "In Twilio's console, set the Messaging Service's Integration to defer to the sender's webhook"

_MESSAGING_URL = "https://messaging.twilio.com"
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
_BAD_CALLBACK = 21609

Json = dict[str, Any]


class Webhook(NamedTuple):
    url: str
    owner: Literal["number", "TwiML App", "Messaging Service"]


class NotFound(TryLater):
    """Unless the caller asked for something that may not exist, the account's SID is wrong."""


class BadCallback(GiveUp):
    """Twilio won't call that URL, so it sent nothing."""


class TwilioApi:
    """Thread-safe. Each failure is one of `infra.failures`."""

    def __init__(self, config: TwilioConfig, transport: Transport) -> None:
        self._transport = transport
        self._number = config.number
        self._account_url = f"{config.api_url}/2010-04-01/Accounts/{config.account_sid}"
        messaging_url = _MESSAGING_URL if config.api_url == TWILIO_API_URL else config.api_url
        self._services_url = f"{messaging_url}/v1/Services"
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

    def webhook_in_force(self) -> Webhook:
        """Where texts really go. A Messaging Service or a TwiML App overrides the number's own URL."""
        number = self._own_number()
        for service in _objects(self._fetch(f"{self._services_url}?PageSize=1000"), "services"):
            if not service.get("use_inbound_webhook_on_number") and self._is_in(service, number):
                return Webhook(service.get("inbound_request_url") or "", "Messaging Service")
        if number.get("sms_application_sid"):
            application = self._get(f"/Applications/{_sid(number, 'sms_application_sid')}.json")
            return Webhook(application.get("sms_url") or "", "TwiML App")
        return Webhook(number.get("sms_url") or "", "number")

    def set_webhook_url(self, url: str) -> None:
        """A URL also takes the number from any TwiML App."""
        fields = {"SmsUrl": url, "SmsMethod": "POST"} | ({"SmsApplicationSid": ""} if url else {})
        self._post(f"/IncomingPhoneNumbers/{_sid(self._own_number())}.json", **fields)

    def _is_in(self, service: Json, number: Json) -> bool:
        try:
            self._fetch(f"{self._services_url}/{_sid(service)}/PhoneNumbers/{_sid(number)}")
        except NotFound:
            return False
        return True

    def _own_number(self) -> Json:
        query = urlencode({"PhoneNumber": self._number})
        # Twilio's filter also matches part of a number.
        for number in _objects(self._get(f"/IncomingPhoneNumbers.json?{query}"), "incoming_phone_numbers"):
            if number.get("phone_number") == self._number:
                return number
        raise GiveUp("rejected", "TWILIO_NUMBER is not one of this Twilio account's numbers")

    def _get(self, path: str) -> Json:
        return self._fetch(self._account_url + path)

    def _fetch(self, url: str) -> Json:
        return self._call("GET", url, self._headers, b"")

    def _post(self, path: str, **fields: str | int) -> Json:
        headers = self._headers | {"Content-Type": "application/x-www-form-urlencoded"}
        return self._call("POST", self._account_url + path, headers, urlencode(fields, errors="replace").encode())

    def _call(self, method: str, url: str, headers: dict[str, str], body: bytes) -> Json:
        try:
            status, reply = self._transport.request(method, url, headers, body)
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


def _sid(answer: Json, name: str = "sid") -> str:
    return quote(_text(answer, name), safe="")


def _objects(answer: Json, name: str) -> list[Json]:
    found = answer.get(name)
    if not isinstance(found, list):
        raise _unreadable()
    return [one for one in found if isinstance(one, dict)]


def _unreadable() -> TryLater:
    return TryLater("Twilio's answer was unreadable", answered=False)


def _failure(status: int, code: object) -> SendFailed:
    """Goes by the code alone: Twilio's message can quote the phone number."""
    if status in (401, 404):
        kind = NotFound if status == 404 else TryLater
        return kind(f"Twilio rejected the account ({status}): check TWILIO_ACCOUNT_SID and TWILIO_AUTH_TOKEN")
    if not isinstance(code, int):
        return TryLater(f"Twilio answered {status}")
    if code in _CLOSED:
        return GiveUp("closed", f"Twilio error {code}: {_CLOSED[code]}")
    if code == _BAD_CALLBACK:
        return BadCallback("rejected", f"Twilio error {code}")
    if status == 400 and code != _QUEUE_FULL:
        return GiveUp("rejected", f"Twilio error {code}")
    return TryLater(f"Twilio answered {status}, error {code}")
