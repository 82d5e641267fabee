"""Where Twilio takes an incoming text, and how often it tries."""

from collections.abc import Callable
from typing import Any
from urllib.parse import parse_qsl

from infra.twilio.standin.api import Api
from infra.twilio.standin.phones import Phones

TOTAL_SECONDS = 15

Json = dict[str, Any]


class Webhook(Phones, Api):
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
