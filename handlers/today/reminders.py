"""The daily reminder: one item for each person who asked for it, which the clock finds by its timer."""

import logging
import math
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, time

from domain.dates import date_of, day_at, midnight_of
from domain.table.hours import Hours, tzinfo_of
from domain.table.settings import MINUTE
from handlers.core.abilities import ABILITIES
from handlers.core.own_day import day_of, zone_of
from handlers.core.request import IncomingMessage, Sender
from handlers.messages import puzzle
from handlers.outbox.contexts import formatter_for
from handlers.ports.app import App
from handlers.tables.allow_list import is_welcome
from handlers.tables.people import note_question, with_profile
from handlers.today.runs import up_to_date
from infra.failures import GiveUp, SendFailed, TryLater
from infra.logs import log
from infra.records.items import Asked, Person
from infra.records.keys import person_key, reminder_key
from infra.records.repository import Repository
from infra.records.today import Reminder
from infra.stores.base import Conflict

MOST_IGNORED = 3
RETRY_SECONDS = 15 * MINUTE


def is_on(repository: Repository, sender: Sender) -> bool:
    return repository.find(reminder_key(sender.person), Reminder) is not None


def turn_on(repository: Repository, sender: Sender, person: Person, minute: int | None) -> int:
    """At `minute` after midnight, or with none at this time of day. Returns when it will first come."""
    key, now = reminder_key(sender.person), repository.clock.now()
    reminder = _from_now(Reminder(sender.address, int(now), 0, minute=minute), person, now)
    due = _next_due(reminder, person)
    repository.until_stored(lambda _: repository.save(key, reminder, repository.load(key).version, due))
    return due


def reschedule(repository: Repository, sender: Sender, person: Person) -> None:
    """For one at a named hour, which a new zone may bring forward. `attend` puts off any other."""

    def attempt(number: int) -> None:
        stored, version, due = repository.load(key := reminder_key(sender.person))
        if isinstance(stored, Reminder) and stored.minute is not None and (due or 0) > (now := repository.clock.now()):
            reminder = _from_now(stored, person, now)
            repository.save(key, reminder, version, _next_due(reminder, person))

    repository.until_stored(attempt)


def turn_off(repository: Repository, sender: Sender) -> None:
    repository.store.delete(reminder_key(sender.person))


def attend(app: App, key: str) -> None:
    """It is noted as sent before it goes, as a reminder that is lost does less harm than one that comes twice."""
    reminder, version, due = app.repository.load(key)
    now = app.clock.now()
    if due is None or due > now:
        return
    person = (
        app.repository.find(person_key(reminder.address.person), Person) if isinstance(reminder, Reminder) else None
    )
    person = person and up_to_date(app.repository, person)
    if not isinstance(reminder, Reminder) or person is None or not _is_wanted(app, reminder, person):
        app.store.delete(key)
        return
    hours, run = person.hours or Hours(), person.today.run_on(day_of(person, now))
    # Their hours or their zone may have changed since the timer was set.
    at = max(now, _next_due(reminder, person), _time_on(run.day, reminder, person) if run.day > reminder.day + 1 else 0)
    at = hours.quiet_until(at) or at
    with suppress(Conflict):  # another run of the clock has it, or the person has just changed it
        if at > now:
            app.repository.save(key, reminder, version, math.ceil(at))
            return
        done = replace(reminder, day=run.day)
        if not run.over:
            done = replace(done, sent=run.day, ignored=_ignored(reminder, person) + 1)
        app.repository.save(key, done, version, _next_due(done, person))
        if not run.over and (wait := _send(app, key, done, person)):
            app.repository.save(key, reminder, version + 1, math.ceil(now + wait))


def _send(app: App, key: str, reminder: Reminder, person: Person) -> float | None:
    """How long to wait, if it surely did not go and may yet."""
    own, fmt = person.today, formatter_for(app, _as_incoming(reminder, person))
    message = puzzle.reminder(
        fmt, own.run_on(reminder.day), own.days_running(reminder.day), is_last=reminder.ignored == MOST_IGNORED
    )
    try:
        app.channels[reminder.address.channel].tell(reminder.address, message, rings=True)
        note_question(app.repository, _as_incoming(reminder, person).sender, Asked("reminder"))
    except SendFailed as failure:
        log("reminder_failed", logging.WARNING, why=str(failure))
        if isinstance(failure, GiveUp) and failure.cause == "closed":
            app.store.delete(key)
        elif isinstance(failure, TryLater) and failure.answered:
            return failure.after or RETRY_SECONDS
    return None


def _is_wanted(app: App, reminder: Reminder, person: Person) -> bool:
    can_reach = app.channels[reminder.address.channel].is_on() and not person.opted_out
    is_heeded = _ignored(reminder, person) < MOST_IGNORED
    return can_reach and is_heeded and is_welcome(app, _as_incoming(reminder, person), person)


def _ignored(reminder: Reminder, person: Person) -> int:
    return 0 if person.today.latest >= reminder.sent else reminder.ignored


def _as_incoming(reminder: Reminder, person: Person) -> IncomingMessage:
    address = reminder.address
    chat = 0 if ABILITIES[address.channel].by_phone else int(address.id)
    return with_profile(IncomingMessage("", Sender(person.player, "", address), "private", chat=chat), person)


def _from_now(reminder: Reminder, person: Person, now: float) -> Reminder:
    """Today's is still to come, unless its time has passed or it has been sent."""
    today = day_of(person, now)
    return replace(reminder, day=max(reminder.sent, today - (_time_on(today, reminder, person) > now)))


def _next_due(reminder: Reminder, person: Person) -> int:
    return _time_on(reminder.day + 1, reminder, person)


def _time_on(day: int, reminder: Reminder, person: Person) -> int:
    """A time in the quiet hours gives way to their end, on that same date."""
    hours, zone, minute = person.hours or Hours(), zone_of(person), reminder.minute
    local = tzinfo_of(zone)
    clock = datetime.fromtimestamp(reminder.chosen, local).time() if minute is None else time(*divmod(minute, 60))
    chosen, midnight = datetime.combine(date_of(day), clock, local).timestamp(), midnight_of(day, zone)
    awake = hours.quiet_until(chosen) or chosen
    return int(awake if day_at(awake, zone) == day else hours.quiet_until(midnight) or midnight)
