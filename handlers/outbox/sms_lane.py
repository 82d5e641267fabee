"""Sends texts: one to each phone, within the daily caps."""

import logging
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial

from handlers.outbox.parcels import Parcel
from handlers.outbox.report import Report
from handlers.outbox.rooms import has_time
from handlers.runtime import App
from handlers.wording.general import CAP_NOTICE
from handlers.wording.voice import clipped
from infra import meter
from infra.failures import GiveUp, SendFailed, TryLater
from infra.gsm import MAX_BODY, segments, to_gsm
from infra.logs import log
from infra.records.keys import person_id
from infra.records.room import Room
from infra.stores.base import Conflict, StoreDown


def as_sent(text: str) -> str:
    """One stray curly quote in the wording would more than double the price."""
    return clipped(to_gsm(text).strip(), MAX_BODY)


def metered_sends(app: App, room: Room, parcels: Mapping[str, Parcel]) -> list[Callable[[], Report]]:
    """Counts the whole table's texts in one write, and returns the sends."""
    if not parcels:
        return []
    assert app.config.twilio is not None
    # The host may have narrowed the countries since a phone sat down.
    barred = [to for to in parcels if not room.contacts[to].number.startswith(app.config.twilio.countries)]
    people = {to: person_id(number=room.contacts[to].number) for to in parcels}
    bodies = {to: as_sent(parcel.message.text) for to, parcel in parcels.items() if to not in barred}
    wanted = {people[to]: segments(body) for to, body in bodies.items() if body}
    grants = meter.reserve(app.archive, app.config.twilio, wanted, app.clock.now())
    return [
        *(partial(Report, to, failure=GiveUp("closed", "its country is not allowed")) for to in barred),
        *(partial(_send, app, room, parcels[to], body, grants.get(people[to], "send")) for to, body in bodies.items()),
    ]


def refund_unsent(app: App, room: Room, reports: Sequence[Report]) -> None:
    unsent = {
        person_id(number=room.contacts[one.to].number): one.unsent_segments for one in reports if one.unsent_segments
    }
    if unsent:
        with suppress(Conflict, StoreDown):
            meter.refund(app.archive, unsent, app.clock.now())


def _send(app: App, room: Room, parcel: Parcel, body: str, grant: meter.Grant) -> Report:
    report = Report(parcel.letters[0].to, capped=grant == "capped")
    number = room.contacts[report.to].number
    if grant != "send":
        return _send_notice(app, room, report) if grant == "notice" else report
    if not has_time(room.lease, app.clock.now()):
        report.unsent_segments = segments(body) if body else 0
        return report
    try:
        if body:
            app.twilio.send(number, body)
            report.reached = True
    except SendFailed as failure:
        # With no answer the text may have gone out, so it stays counted.
        report.unsent_segments = segments(body) if failure.answered else 0
        if not (isinstance(failure, GiveUp) and failure.cause == "rejected"):
            report.failure = failure
            return report
        log("unsent", logging.WARNING, why=str(failure))
    report.done.update(letter.id for letter in parcel.letters)
    return report


def _send_notice(app: App, room: Room, report: Report) -> Report:
    """The phone counts as capped only once it has been told, or may have been."""
    number = room.contacts[report.to].number
    if has_time(room.lease, app.clock.now()):
        try:
            app.twilio.send(number, CAP_NOTICE)
        except SendFailed as failure:
            is_lost = failure.answered if isinstance(failure, TryLater) else _is_closed(failure)
            report.failure = failure if is_lost else None
        report.capped = report.failure is None
    if not report.capped:
        with suppress(Conflict, StoreDown):
            meter.refund(app.archive, {person_id(number=number): 1}, app.clock.now(), notices=True)
    return report


def _is_closed(failure: SendFailed) -> bool:
    return isinstance(failure, GiveUp) and failure.cause == "closed"
