"""Why carriers have dropped prompts lately."""

from collections.abc import Iterator

from domain.table.settings import DAY
from handlers.cli.doctor.finding import Finding, ago
from handlers.cli.settings import lacks_file
from handlers.ports.app import App
from infra.records.codec import Unreadable
from infra.records.items import CarrierNotes
from infra.records.keys import CARRIER
from infra.stores.base import StoreDown
from infra.twilio.reports import cause_of

RECENT_SECONDS = 3 * DAY


def check_carriers(app: App) -> Iterator[Finding]:
    try:
        notes = None if lacks_file(app.config) else app.repository.find(CARRIER, CarrierNotes)
    except (StoreDown, Unreadable):  # the table's own check says why
        return
    for code, at in sorted(notes.drops.items() if notes else ()):
        if (age := app.clock.now() - at) < RECENT_SECONDS:
            fact, mend = cause_of(code)
            yield Finding("Carriers", f"a prompt was dropped {ago(age)} with error {code}: {fact}", mend, note=True)
