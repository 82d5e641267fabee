"""Talk goes to a phone only within a ration, so that it never uses up what prompts need."""

from handlers.core.abilities import is_by_phone
from handlers.ports.app import App
from infra.records.table import TableRecord
from infra.twilio import meter
from infra.twilio.gsm import segments


def out_of_texts_for_talk(app: App, record: TableRecord, texts: dict[str, str]) -> set[str]:
    """Counts a remark against each phone's ration for talk, and returns the players who have none left."""
    caps = app.config.twilio
    phones = {reader: record.contacts[reader].address.person for reader in texts if is_by_phone(record, reader)}
    if caps is None or not phones:
        return set()
    wanted = {person: segments(texts[reader], caps.number) for reader, person in phones.items()}
    fitting = meter.within_ration(app.repository, caps, meter.TALK, wanted, app.clock.now())
    return {reader for reader, person in phones.items() if person not in fitting}
