"""Sends texts: one to each phone, within the daily caps."""

import logging
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial

from domain.table.settings import ADULT_DECK
from domain.table.state import Table
from handlers.messages.general import CAP_NOTICE, NOT_BY_TEXT
from handlers.messages.tables import label
from handlers.outbox.outgoing import OutgoingMessage, outgoing_messages
from handlers.outbox.storage import has_time
from handlers.ports.app import App
from handlers.ports.channel import Batch, Report, Send
from handlers.wording.context import RenderContext
from handlers.wording.formatter import Formatter, clipped
from infra.config import TwilioConfig
from infra.decks.builtin import builtin_deck, references
from infra.failures import GiveUp, SendFailed, TryLater
from infra.logs import log
from infra.records.address import Address, phone_address
from infra.records.items import CarrierNotes, Person
from infra.records.keys import CARRIER, person_key
from infra.records.repository import Repository
from infra.records.table import OutboxEntry, TableRecord
from infra.stores.base import Conflict, StoreDown
from infra.twilio import meter
from infra.twilio.api import BadCallback
from infra.twilio.gsm import MAX_BODY, segments, to_gsm
from infra.twilio.reports import Prompt, callback_url


def as_sent(text: str) -> str:
    """One stray curly quote in the wording would more than double the price."""
    return clipped(re.sub(r"(?<=[?!])\.(?!\.)", "", to_gsm(text)).strip(), MAX_BODY)  # a card may bring its own stop


def metered_sends(app: App, record: TableRecord, batches: Sequence[Batch]) -> list[Send]:
    """Counts the whole table's texts in one write, and returns the sends."""
    messages = {to: outgoing_messages(record, context, entries)[0] for to, context, entries in batches}
    assert app.config.twilio is not None
    people = {to: record.contacts[to].address.person for to in messages}
    stored = {to: app.repository.find(person_key(people[to]), Person) or Person("") for to in messages}
    barred = {to: why for to in messages if (why := _bar(app.config.twilio, record.contacts[to].address, stored[to]))}
    contexts = {batch.to: batch.context for batch in batches}
    bodies = {
        to: _body(stored[to], record, contexts[to], outgoing) for to, outgoing in messages.items() if to not in barred
    }
    wanted = {people[to]: segments(body, app.config.twilio.number) for to, body in bodies.items() if body}
    prompted = {to for to, outgoing in messages.items() if any(entry.kind == "prompt" for entry in outgoing.entries)}
    webhook = webhook_of(app) if prompted else ""
    prompt = Prompt(batches[0].context.table_id, record.table.number, record.table.step)
    callbacks = dict.fromkeys(prompted, callback_url(webhook, prompt)) if webhook else {}
    grants = meter.reserve(app.repository, app.config.twilio, wanted, app.clock.now())
    return [
        partial(Report, to, failure=GiveUp("closed", barred[to]))
        if to in barred
        else partial(
            _send,
            app,
            record,
            contexts[to],
            messages[to],
            bodies[to],
            grants.get(people[to], "send"),
            callbacks.get(to, ""),
        )
        for to in messages
    ]


def refund_unsent(repository: Repository, record: TableRecord, reports: Sequence[Report]) -> None:
    unsent = {record.contacts[one.to].address.person: one.unsent_segments for one in reports if one.unsent_segments}
    if unsent:
        with suppress(Conflict, StoreDown):
            meter.refund(repository, unsent, repository.clock.now())


def send_alone(app: App, address: Address, text: str) -> None:
    """A text that belongs to no table. Over a cap it is dropped, and the notice is kept for a reply or a table."""
    caps, body, person, now = app.config.twilio, as_sent(text), address.person, app.clock.now()
    assert caps is not None
    stored = app.repository.find(person_key(person), Person) or Person("")
    if why := _bar(caps, address, stored):
        raise GiveUp("closed", why)
    if stored.unheard:
        raise GiveUp("rejected", "it has not texted since a restore")
    cost = segments(body, caps.number)
    grant = meter.reserve(app.repository, caps, {person: cost}, now)[person]
    if grant == "notice":
        with suppress(Conflict, StoreDown):
            meter.refund(app.repository, {person: 1}, now, notices=True)
    if grant != "send":
        raise GiveUp("rejected", "over a daily cap")
    try:
        app.twilio.send(address.id, body)
    except SendFailed as failure:
        if failure.answered:
            with suppress(Conflict, StoreDown):
                meter.refund(app.repository, {person: cost}, now)
        raise


def _bar(config: TwilioConfig, address: Address, person: Person) -> str:
    """Why a phone may not be texted, if it may not. Either reason may be newer than its seat."""
    if not address.id.startswith(config.countries):
        return "its country is not allowed"
    return "it has opted out" if person.opted_out else ""


def _body(person: Person, record: TableRecord, context: RenderContext, outgoing: OutgoingMessage) -> str:
    """Every text of a table leaves through here."""
    body = as_sent(outgoing.message.text)
    if is_for_adults(record.table, outgoing.entries, body, context.fmt):
        body = as_sent(context.fmt.say(NOT_BY_TEXT))
    return as_sent(f"{label(context)}: {body}") if body and len(person.tables) > 1 else body


def _send(
    app: App,
    record: TableRecord,
    context: RenderContext,
    outgoing: OutgoingMessage,
    body: str,
    grant: meter.Grant,
    callback: str,
) -> Report:
    report = Report(outgoing.entries[0].to, capped=grant == "capped")
    number = record.contacts[report.to].address.id
    if grant != "send":
        return _send_notice(app, record, as_sent(context.fmt.say(CAP_NOTICE)), report) if grant == "notice" else report
    if not has_time(record.lease, app.clock.now()):
        report.unsent_segments = segments(body) if body else 0
        return report
    try:
        if body:
            _text(app, number, body, callback)
            report.reached = True
    except SendFailed as failure:
        # With no answer the text may have gone out, so it stays counted.
        report.unsent_segments = segments(body) if failure.answered else 0
        if not (isinstance(failure, GiveUp) and failure.cause == "rejected"):
            report.failure = failure
            return report
        log("unsent", logging.WARNING, why=str(failure))
    report.done.update(entry.id for entry in outgoing.entries)
    return report


def _text(app: App, number: str, body: str, callback: str) -> None:
    """The prompt matters more than its report."""
    try:
        app.twilio.send(number, body, callback)
    except BadCallback:
        log("callback_url_refused", logging.WARNING)
        app.twilio.send(number, body)


def _send_notice(app: App, record: TableRecord, notice: str, report: Report) -> Report:
    """The phone counts as capped only once it has been told, or may have been."""
    number = record.contacts[report.to].address.id
    if has_time(record.lease, app.clock.now()):
        try:
            app.twilio.send(number, notice)
        except SendFailed as failure:
            is_lost = failure.answered if isinstance(failure, TryLater) else _is_closed(failure)
            report.failure = failure if is_lost else None
        report.capped = report.failure is None
    if not report.capped:
        with suppress(Conflict, StoreDown):
            meter.refund(app.repository, {phone_address(number).person: 1}, app.clock.now(), notices=True)
    return report


def _is_closed(failure: SendFailed) -> bool:
    return isinstance(failure, GiveUp) and failure.cause == "closed"


TELLING_START = 30  # characters of a card, since a text may hold only its start


def is_for_adults(table: Table, entries: Sequence[OutboxEntry], body: str, fmt: Formatter) -> bool:
    is_dealt = any(deck.name == ADULT_DECK for deck in table.decks + table.red_decks)
    if is_dealt and any(entry.kind in ("prompt", "status") for entry in entries):
        return True
    if not is_dealt and ADULT_DECK not in (*table.settings.all_decks, *table.dealt_from):
        return False
    cards = (*builtin_deck(ADULT_DECK).cards, *references(ADULT_DECK))
    return any(fmt.card_text(card)[: TELLING_START if is_dealt else None] in body for card in cards)


@lru_cache(1)
def remember_webhook(app: App, url: str) -> None:
    """Only Twilio's calls show the public URL, and another function may send the prompt. Every phone texts first."""
    app.repository.update(CARRIER, CarrierNotes(), lambda notes: replace(notes, webhook=url))


def webhook_of(app: App) -> str:
    assert app.config.twilio is not None
    return app.config.twilio.webhook_url or (app.repository.find(CARRIER, CarrierNotes) or CarrierNotes()).webhook
