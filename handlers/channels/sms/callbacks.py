"""Where Twilio is asked to report on a prompt."""

from dataclasses import replace
from functools import lru_cache

from handlers.runtime import App
from infra.records.items import CarrierNotes
from infra.records.keys import CARRIER


@lru_cache(1)
def remember_webhook(app: App, url: str) -> None:
    """Only Twilio's calls show the public URL, and another function may send the prompt. Every phone texts first."""
    app.repository.update(CARRIER, CarrierNotes(), lambda notes: replace(notes, webhook=url))


def webhook_of(app: App) -> str:
    assert app.config.twilio is not None
    return app.config.twilio.webhook_url or (app.repository.find(CARRIER, CarrierNotes) or CarrierNotes()).webhook
