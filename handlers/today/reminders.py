"""The daily reminder: one item for each person who asked for it, which the clock finds by its timer."""

import logging
import math
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, time

from domain.table.hours import Hours, tzinfo_of
from domain.table.settings import MINUTE
from domain.today.puzzle import date_of, day_at
from handlers.core.abilities import ABILITIES
from handlers.core.request import IncomingMessage, Sender
from handlers.messages import puzzle
from handlers.outbox.contexts import formatter_for
from handlers.ports.app import App
from handlers.tables.allow_list import is_welcome
from handlers.tables.people import with_profile
from handlers.today.days import hours_of, streak_before, todays_run
from infra.failures import GiveUp, SendFailed, TryLater
from infra.logs import log
from infra.records.items import Person
from infra.records.keys import person_key, reminder_key
from infra.records.repository import Repository
from infra.records.today import Reminder
from infra.stores.base import Conflict

MOST_IGNORED = 3
RETRY_SECONDS = 15 * MINUTE


def is_on(repository: Repository, sender: Sender) -> bool:
    return repository.find(reminder_key(sender.person), Reminder) is not None


def turn_on(repository: Repository, sender: Sender, person: Person) -> None:
    key, now, hours = reminder_key(sender.person), repository.clock.now(), hours_of(person)
    reminder = Reminder(sender.address, int(now), day_at(now, hours.zone))
    repository.until_stored(
        lambda _: repository.save(key, reminder, repository.load(key).version, _next_due(reminder, hours))
    )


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
    if not isinstance(reminder, Reminder) or person is None or not _is_wanted(app, reminder, person):
        app.store.delete(key)
        return
    hours, run = hours_of(person), todays_run(app.repository, person)
    # Their hours or their zone may have changed since the timer was set.
    at = max(now, _next_due(reminder, hours), _time_on(run.day, reminder, hours) if run.day > reminder.day + 1 else 0)
    at = hours.quiet_until(at) or at
    with suppress(Conflict):  # another run of the clock has it, or the person has just changed it
        if at > now:
            app.repository.save(key, reminder, version, math.ceil(at))
            return
        done = replace(reminder, day=run.day)
        if not run.over:
            done = replace(done, sent=run.day, ignored=_ignored(reminder, person) + 1)
        app.repository.save(key, done, version, _next_due(done, hours))
        if not run.over and (wait := _send(app, key, done, person)):
            app.repository.save(key, reminder, version + 1, math.ceil(now + wait))


def _send(app: App, key: str, reminder: Reminder, person: Person) -> float | None:
    """How long to wait, if it surely did not go and may yet."""
    run, fmt = todays_run(app.repository, person), formatter_for(app, _as_incoming(reminder, person))
    streak = streak_before(person.today, run.day).on(run.day)
    message = puzzle.reminder(fmt, run, streak, is_last=reminder.ignored == MOST_IGNORED)
    try:
        app.channels[reminder.address.channel].tell(reminder.address, message, rings=True)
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
    return 0 if max(person.today.run.day, person.today.excused) >= reminder.sent else reminder.ignored


def _as_incoming(reminder: Reminder, person: Person) -> IncomingMessage:
    address = reminder.address
    chat = 0 if ABILITIES[address.channel].by_phone else int(address.id)
    return with_profile(IncomingMessage("", Sender(person.player, "", address), "private", chat=chat), person)


def _next_due(reminder: Reminder, hours: Hours) -> int:
    return _time_on(reminder.day + 1, reminder, hours)


def _time_on(day: int, reminder: Reminder, hours: Hours) -> int:
    """A time in the quiet hours gives way to their end, on that same date."""
    zone = tzinfo_of(hours.zone)
    chosen, midnight = (
        datetime.combine(date_of(day), clock, zone).timestamp()
        for clock in (datetime.fromtimestamp(reminder.chosen, zone).time(), time())
    )
    awake = hours.quiet_until(chosen) or chosen
    return int(awake if day_at(awake, hours.zone) == day else hours.quiet_until(midnight) or midnight)
