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
from infra.failures import GiveUp, SendFailed
from infra.gsm import MAX_BODY, segments
from infra.logs import log
from infra.records.keys import person_id
from infra.records.room import Room
from infra.stores.base import Conflict, StoreDown


def metered_sends(app: App, room: Room, parcels: Mapping[str, Parcel]) -> list[Callable[[], Report]]:
    """Counts the whole table's texts in one write, and returns the sends."""
    if not parcels:
        return []
    assert app.config.twilio is not None
    people = {to: person_id(number=room.contacts[to].number) for to in parcels}
    bodies = {to: clipped(parcel.message.text, MAX_BODY) for to, parcel in parcels.items()}
    wanted = {people[to]: segments(body) for to, body in bodies.items() if body}
    grants = meter.reserve(app.archive, app.config.twilio, wanted, app.clock.now())
    return [partial(_send, app, room, parcels[to], bodies[to], grants.get(people[to], "send")) for to in parcels]


def refund_unsent(app: App, room: Room, reports: Sequence[Report]) -> None:
    unsent = {
        person_id(number=room.contacts[one.to].number): one.unsent_segments for one in reports if one.unsent_segments
    }
    if unsent:
        with suppress(Conflict, StoreDown):
            meter.refund(app.archive, unsent, app.clock.now())


def _send(app: App, room: Room, parcel: Parcel, body: str, grant: meter.Grant) -> Report:
    report = Report(parcel.letters[0].to, capped=grant != "send")
    number = room.contacts[report.to].number
    if not has_time(room.lease, app.clock.now()):
        return report
    if report.capped:
        if grant == "notice":
            with suppress(SendFailed):
                app.twilio.send(number, CAP_NOTICE)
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
