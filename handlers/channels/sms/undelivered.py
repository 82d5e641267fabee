"""A prompt that a carrier dropped. The report may come late, twice or out of order."""

import logging
from dataclasses import replace

from domain.table.deadlines import forgive
from handlers.core.request import HOUSEKEEPING
from handlers.messages import happenings
from handlers.outbox.audience import follows_the_table
from handlers.outbox.contacts import change_contact
from handlers.outbox.contexts import context_for
from handlers.outbox.keyboards import doubt_the_prompt
from handlers.outbox.queue import post
from handlers.ports.app import App
from handlers.tables.request import TableRequest
from handlers.tables.transaction import at_table
from infra.logs import log
from infra.records.address import phone_address
from infra.records.items import CarrierNotes
from infra.records.keys import CARRIER
from infra.records.table import GROUP
from infra.twilio.reports import Prompt, cause_of


def on_undelivered(app: App, prompt: Prompt, number: str, code: str) -> None:
    code = code if code.isdecimal() and len(code) <= 6 else "unknown"
    # The first of these sets off the host's alarm.
    log("unsent" if cause_of(code).mend else "text_dropped", logging.WARNING, table=prompt.table, why=f"error {code}")
    at_table(app, prompt.table, HOUSEKEEPING, lambda request: _excuse(request, prompt, number), max_wait=0)
    drop = {code: int(app.clock.now())}
    app.repository.update(CARRIER, CarrierNotes(), lambda notes: replace(notes, drops=notes.drops | drop))


def _excuse(request: TableRequest, prompt: Prompt, number: str) -> None:
    record, table, moment = request.record, request.table, (prompt.game, prompt.step)
    player = next((one for one, contact in record.contacts.items() if contact.address == phone_address(number)), "")
    index = table.index_of(player)
    if index is None or not table.is_playing(player) or table.number != prompt.game or table.stage != "playing":
        return
    seat, before = table.seats[index], record.contacts[player].dropped
    if table.moment == moment:
        doubt_the_prompt(record, request.now, player)
    was_missed = prompt.step in seat.counted_misses
    if not (was_missed or (table.moment == moment and index in table.awaited())):
        return
    if moment > before:
        change_contact(record, player, dropped=moment)  # which excuses the seat for as long as the step lasts
        has_been_silent_since = before[0] == prompt.game and seat.missed_round
        if not has_been_silent_since:
            _tell_the_others(request, prompt.table, index)
    if was_missed:
        request.act(lambda draft: forgive(draft, index, prompt.step))


def _tell_the_others(request: TableRequest, table_id: str, index: int) -> None:
    record = request.record
    others = (seat.id for at, seat in enumerate(record.table.seats) if at != index and seat.is_active_human)
    for reader in [*([GROUP] if record.chat else []), *(one for one in others if follows_the_table(record, one))]:
        text = happenings.not_delivered(context_for(request.app, table_id, record, reader, request.now), index)
        post(record, request.now, reader, "news", text=text)
