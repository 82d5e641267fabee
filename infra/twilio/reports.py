"""Twilio's status callbacks: the URL that names a prompt, and what a carrier's error codes mean."""

import re
from typing import NamedTuple

from infra.twilio.retries import RETRY_SETTINGS

FAILED = ("undelivered", "failed")  # both are final, so the order of reports doesn't matter
_PROMPT = re.compile(r"(?:^|&)prompt=([a-z0-9]{1,32})\.([0-9]{1,9})\.([0-9]{1,9})$")


class Prompt(NamedTuple):
    """Says nothing of whose it is: the report has the number."""

    table: str
    game: int
    step: int


class Cause(NamedTuple):
    fact: str
    mend: str = ""  # only what the host can put right has one


_CARRIER_CAP = "Have the brand vetted for a higher one in Twilio's console, or lower SMS_DAILY_CAP"
_CAUSES = {
    "21610": Cause("the phone has opted out"),
    "30002": Cause("the Twilio account is suspended", "See the billing page of Twilio's console, or ask its support"),
    "30003": Cause("the phone was off or out of reach"),
    "30005": Cause("the carrier does not know the number"),
    "30006": Cause("the number is a landline, or its carrier can't be reached"),
    "30007": Cause("a carrier filtered it as spam", "Check the number's registration, and ask Twilio's support"),
    "30023": Cause("a carrier's daily cap for the campaign was reached", _CARRIER_CAP),
    "30024": Cause("the phone's carrier blocks this number", "Use a number from its country"),
    "30027": Cause("T-Mobile's daily cap for the brand was reached", _CARRIER_CAP),
    "30032": Cause("the toll-free number is not verified", "Verify it in Twilio's console"),
    "30033": Cause("the A2P 10DLC campaign is suspended", "See the campaign in Twilio's console, or ask its support"),
    "30034": Cause("the number is not registered for A2P 10DLC", "Register a brand and a campaign in Twilio's console"),
}


def cause_of(code: str) -> Cause:
    return _CAUSES.get(code) or Cause("Twilio's message log has the reason")


def callback_url(webhook: str, prompt: Prompt) -> str:
    url = webhook.partition("#")[0]
    url += "" if re.search(r"//.*[/?]", url) else "/"  # as it will be called, and so signed
    return f"{url}{'&' if '?' in url else '?'}prompt={prompt.table}.{prompt.game}.{prompt.step}{RETRY_SETTINGS}"


def prompt_in(query: str) -> Prompt | None:
    found = _PROMPT.search(query)
    return Prompt(found[1], int(found[2]), int(found[3])) if found else None
