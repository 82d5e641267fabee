"""The Twilio account, its number, and where that number sends its texts."""

from collections.abc import Iterator
from urllib.parse import parse_qs

from handlers.cli.console import site_of
from handlers.cli.doctor.finding import DEPLOY, Finding
from infra.config import TwilioConfig
from infra.failures import GiveUp, SendFailed
from infra.twilio.api import TwilioApi

RETRY_SETTINGS = "#rc=3&rp=ct,rt,5xx"

_NETWORK = "Check the network, and TWILIO_API_URL if it is set"


def check_twilio(api: TwilioApi, config: TwilioConfig, deployed: bool) -> Iterator[Finding]:
    try:
        status = api.account_status()
    except SendFailed as error:
        mend = "Copy both from Twilio's console" if "TWILIO_AUTH_TOKEN" in str(error) else _NETWORK
        yield Finding("Twilio account", str(error), mend)
        return
    yield Finding("Twilio account", status, "" if status == "active" else "See the billing page of Twilio's console")
    try:
        url = api.webhook_url()
    except GiveUp as error:
        yield Finding("Twilio number", str(error), "Set TWILIO_NUMBER to an active number from Twilio's console")
    except SendFailed as error:
        yield Finding("Twilio number", str(error), _NETWORK)
    else:
        yield Finding("Twilio number", "it belongs to the account")
        yield _webhook(url, config.webhook_url, deployed)


def _webhook(url: str, expected: str, deployed: bool) -> Finding:
    subject, (address, _, fragment) = "Twilio webhook", url.partition("#")
    by_hand = f"In Twilio's console, set the number's webhook to this machine's public URL, ending in {RETRY_SETTINGS}"
    mend = f"{DEPLOY} to set it" if deployed else by_hand
    if not url:
        return Finding(subject, "the number has none, so no text reaches the bot", mend)
    where = f"texts go to {site_of(url)}"
    if expected and address != expected.partition("#")[0]:
        fact = f"{where}, at another URL than TWILIO_WEBHOOK_URL, so their signatures are refused"
        return Finding(subject, fact, "Make the number's webhook and TWILIO_WEBHOOK_URL the same")
    if not _retries_faults(fragment):
        mend = mend if deployed else f"In Twilio's console, end the number's webhook URL with {RETRY_SETTINGS}"
        return Finding(subject, f"{where} without retry settings, so a passing fault loses a move", mend)
    return Finding(subject, f"{where}, with retries")


def _retries_faults(fragment: str) -> bool:
    settings = {name: values[-1] for name, values in parse_qs(fragment).items()}
    return settings.get("rc") != "0" and bool({"5xx", "all"} & set(settings.get("rp", "").split(",")))
