"""The playground's Twilio, with what only tests need: the number's set-up, retries, reports and faults on request."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl

from infra.twilio.standin.api import ApiError, Json, TwilioStandIn
from infra.twilio.standin.phones import Text
from tests.standins.faults import Faults

TOTAL_SECONDS = 15

_NUMBER_SID = "PN" + "0" * 31 + "1"
_SERVICE_SID = "MG" + "0" * 31 + "1"
_APPLICATION_SID = "AP" + "0" * 31 + "1"


@dataclass(slots=True)
class MessagingService:
    url: str = ""
    defers_to_number: bool = False
    has_number: bool = True


class FullTwilio(TwilioStandIn):
    def __init__(self, account_sid: str, auth_token: str, number: str, now: Callable[[], float] = time.time) -> None:
        super().__init__(account_sid, auth_token, number, now)
        self.sms_url = ""
        self.sms_method = "POST"
        self.sms_application_sid = self.application_url = ""
        self.service: MessagingService | None = None
        self._faults: Faults[ApiError] = Faults()
        account = f"/2010-04-01/Accounts/{account_sid}"
        self._routes |= {
            ("GET", f"{account}.json"): self._account,
            ("GET", f"{account}/IncomingPhoneNumbers.json"): self._list_numbers,
            ("POST", f"{account}/IncomingPhoneNumbers/{_NUMBER_SID}.json"): self._configure_number,
            ("GET", f"{account}/Applications/{_APPLICATION_SID}.json"): self._application,
            ("GET", "/v1/Services"): self._list_services,
            ("GET", f"/v1/Services/{_SERVICE_SID}/PhoneNumbers/{_NUMBER_SID}"): self._service_number,
        }

    def inbound_url(self) -> str:
        if self.service and self.service.has_number and not self.service.defers_to_number:
            return self.service.url
        return self.application_url if self.sms_application_sid else self.sms_url

    def deliver(self, number: str, body: str, handle: Callable[[Json], Json]) -> bool:
        """Texts the bot under the retry settings of its URL. False if the text was lost.

        `handle` takes as long as it moves the stand-in's clock.
        """
        if not (url := self.inbound_url()):
            return False
        settings = {"rc": "1", "rp": "ct", "rt": "15000"} | dict(parse_qsl(url.partition("#")[2]))
        event, left = self.text(number, body, url=url), float(TOTAL_SECONDS)
        for _ in range(1 + min(int(settings["rc"]), 5)):
            started, patience = self.now(), min(int(settings["rt"]) / 1000, left)
            response = handle(event)
            took = self.now() - started
            outcome = "rt" if took > patience else f"{response['statusCode'] // 100}xx"
            if outcome == "2xx":
                self.finish(event, response)
                return True
            left -= min(took, patience)
            if left <= 0 or not {outcome, "all"} & set(settings["rp"].split(",")):
                break
        return False

    def fail(self, status: int, code: int, *, times: int = 1, to: str | None = None) -> None:
        """Refuses the next calls, or the next sends to one number."""
        with self.lock:
            self._faults.plan(ApiError(status, code), None, to, times)

    def use_application(self, url: str) -> None:
        """Hands the number's texts to a TwiML App."""
        self.sms_application_sid, self.application_url = _APPLICATION_SID, url

    def stop_failing(self) -> None:
        with self.lock:
            self._faults.clear()

    def status_callback(self, text: Text, status: str = "delivered", error_code: int | None = None) -> dict[str, Any]:
        """Returns the event that reports on a text of the bot's. One that failed is taken off the phone.

        "undelivered" goes with 30003 (unreachable), 30007 (filtered as spam) or 30034 (sender not registered).
        """
        if not text.status_callback:
            raise ValueError("that text was sent without a StatusCallback")
        with self.lock:
            if status in ("undelivered", "failed") and text in self._texts[text.number]:
                self._texts[text.number].remove(text)
        fields = {
            **dict.fromkeys(("MessageSid", "SmsSid"), text.sid),
            **dict.fromkeys(("MessageStatus", "SmsStatus"), status),
            "AccountSid": self.account_sid,
            "ApiVersion": "2010-04-01",
            "From": self.number,
            "To": text.number,
            **({"ErrorCode": str(error_code)} if error_code else {}),
        }
        return self._signed_event(text.status_callback, fields, base64=True)

    def _carry_out(self, method: str, path: str, params: Json) -> tuple[int, Json]:
        self._faults.raise_if_planned(method, params.get("To"))
        return super()._carry_out(method, path, params)

    def _account(self, params: Json) -> tuple[int, Json]:
        return 200, {"sid": self.account_sid, "friendly_name": "Stand-in", "status": "active", "type": "Full"}

    def _list_numbers(self, params: Json) -> tuple[int, Json]:
        numbers = [self._number_json()] if params.get("PhoneNumber", "") in self.number else []
        return 200, {"incoming_phone_numbers": numbers, "page": 0, "page_size": 50, "next_page_uri": None}

    def _configure_number(self, params: Json) -> tuple[int, Json]:
        url, method = params.get("SmsUrl", self.sms_url), params.get("SmsMethod", self.sms_method)
        if url and not url.startswith(("https://", "http://")):
            raise ApiError(400, 21402)
        if method not in ("GET", "POST"):
            raise ApiError(400, 21403)
        self.sms_url, self.sms_method = url, method
        self.sms_application_sid = params.get("SmsApplicationSid", self.sms_application_sid)
        return 200, self._number_json()

    def _application(self, params: Json) -> tuple[int, Json]:
        return 200, {"sid": _APPLICATION_SID, "sms_url": self.application_url}

    def _list_services(self, params: Json) -> tuple[int, Json]:
        services = []
        if service := self.service:
            inbound = {
                "inbound_request_url": service.url or None,
                "use_inbound_webhook_on_number": service.defers_to_number,
            }
            services.append({"sid": _SERVICE_SID, **inbound})
        return 200, {"services": services, "meta": {"key": "services", "next_page_url": None}}

    def _service_number(self, params: Json) -> tuple[int, Json]:
        if not (self.service and self.service.has_number):
            raise ApiError(404, 20404)
        return 200, {"sid": _NUMBER_SID, "service_sid": _SERVICE_SID, "phone_number": self.number}

    def _number_json(self) -> Json:
        return {
            "sid": _NUMBER_SID,
            "account_sid": self.account_sid,
            "phone_number": self.number,
            "sms_url": self.sms_url,
            "sms_method": self.sms_method,
            "sms_application_sid": self.sms_application_sid,
            "capabilities": {"sms": True, "mms": True, "voice": True},
        }
