"""The Twilio account, its number, where that number sends its texts, and why carriers have dropped any lately."""

from collections.abc import Iterator

from domain.table.settings import DAY
from handlers.cli.console import site_of
from handlers.cli.doctor.finding import DEPLOY, Finding, ago
from handlers.cli.settings import lacks_file
from handlers.ports.app import App
from infra.config import TwilioConfig
from infra.failures import GiveUp, SendFailed
from infra.records.codec import Unreadable
from infra.records.items import CarrierNotes
from infra.records.keys import CARRIER
from infra.stores.base import StoreDown
from infra.twilio.api import DEFER_TO_NUMBER, TwilioApi, Webhook
from infra.twilio.reports import cause_of
from infra.twilio.retries import RETRY_SETTINGS, retries_every_fault

_NETWORK = "Check the network, and TWILIO_API_URL if it is set"
RECENT_SECONDS = 3 * DAY


def check_twilio(api: TwilioApi, config: TwilioConfig, deployed: bool) -> Iterator[Finding]:
    try:
        status = api.account_status()
    except SendFailed as error:
        mend = "Copy both from Twilio's console" if "TWILIO_AUTH_TOKEN" in str(error) else _NETWORK
        yield Finding("Twilio account", str(error), mend)
        return
    yield Finding("Twilio account", status, "" if status == "active" else "See the billing page of Twilio's console")
    try:
        own_url, in_force = api.webhook_url(), api.webhook_in_force()
    except GiveUp as error:
        yield Finding("Twilio number", str(error), "Set TWILIO_NUMBER to an active number from Twilio's console")
    except SendFailed as error:
        yield Finding("Twilio number", str(error), _NETWORK)
    else:
        yield Finding("Twilio number", "it belongs to the account")
        if in_force.owner == "number":
            yield _webhook(own_url, config.webhook_url, deployed)
        else:
            yield _overridden(in_force, config.webhook_url or own_url)


def _webhook(url: str, expected: str, deployed: bool) -> Finding:
    subject, address = "Twilio webhook", url.partition("#")[0]
    by_hand = f"In Twilio's console, set the number's webhook to this machine's public URL, ending in {RETRY_SETTINGS}"
    mend = f"{DEPLOY} to set it" if deployed else by_hand
    if not url:
        return Finding(subject, "the number has none, so no text reaches the bot", mend)
    where = f"texts go to {site_of(url)}"
    if expected and address != expected.partition("#")[0]:
        fact = f"{where}, at another URL than TWILIO_WEBHOOK_URL, so their signatures are refused"
        return Finding(subject, fact, "Make the number's webhook and TWILIO_WEBHOOK_URL the same")
    if not retries_every_fault(url):
        mend = mend if deployed else f"In Twilio's console, end the number's webhook URL with {RETRY_SETTINGS}"
        return Finding(subject, f"{where} without all the retry settings, so a passing fault loses a move", mend)
    return Finding(subject, f"{where}, with retries")


def _overridden(webhook: Webhook, expected: str) -> Finding:
    url, owner = webhook
    fact = f"a {owner} overrides the number's, and sends texts {f'to {site_of(url)}' if url else 'nowhere'}"
    if not url or url.partition("#")[0] != expected.partition("#")[0]:
        mend = DEFER_TO_NUMBER if owner == "Messaging Service" else "In Twilio's console, take the app off the number"
        return Finding("Twilio webhook", fact, mend)
    if not retries_every_fault(url):
        mend = f"In Twilio's console, end the {owner}'s URL with {RETRY_SETTINGS}"
        return Finding("Twilio webhook", f"{fact} without all the retry settings", mend)
    return Finding("Twilio webhook", f"{fact}, with retries")


def check_carriers(app: App) -> Iterator[Finding]:
    try:
        notes = None if lacks_file(app.config) else app.repository.find(CARRIER, CarrierNotes)
    except (StoreDown, Unreadable):  # the table's own check says why
        return
    for code, at in sorted(notes.drops.items() if notes else ()):
        if (age := app.clock.now() - at) < RECENT_SECONDS:
            fact, mend = cause_of(code)
            yield Finding("Carriers", f"a prompt was dropped {ago(age)} with error {code}: {fact}", mend, note=True)
