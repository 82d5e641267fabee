"""Keeping a game moving: what the host or an admin may do, and the nudge that any player may give."""

import math
from dataclasses import replace

from domain.refusals import Refusal, RefusalReason
from domain.table.deadlines import expire
from domain.table.draft import TableDraft
from domain.table.flow import end
from domain.table.playing import check_date
from domain.table.settings import ADULT_DECK, HOUR, MINUTE, Settings
from domain.table.state import Table
from domain.table.timing import clock_start

REMEMBERED_PAUSES = 8


def finish(draft: TableDraft) -> None:
    draft.require_open()
    end(draft, "finished")


def skip(draft: TableDraft, typed_at: float | None = None) -> None:
    draft.require_moving()
    check_date(draft.table, typed_at)
    draft.touch()
    expire(draft, "skipped")


def pause(draft: TableDraft) -> None:
    draft.require_game()
    table = draft.table
    if table.paused:
        raise Refusal(RefusalReason.PAUSED)
    if not table.stalled:
        ran, clock = (clock_start(table), draft.now), table.clock
        spent = clock.spent + table.timing.hours.elapsed(*ran)
        table.clock = replace(clock, spent=spent, ran=(*clock.ran, ran)[-REMEMBERED_PAUSES:])
    table.paused = True
    draft.touch()
    draft.tell("paused")


def resume(draft: TableDraft) -> None:
    draft.require_game()
    table = draft.table
    if not table.paused:
        raise Refusal(RefusalReason.NOT_PAUSED)
    table.paused = False
    table.clock = replace(table.clock, began=draft.now, started=None)
    draft.touch()
    draft.tell("resumed")


def nudge_refusal(table: Table, now: float) -> Refusal | None:
    if not table.awaited():
        return Refusal(RefusalReason.NOBODY_TO_NUDGE)
    if table.settings.hours.quiet_until(now):
        return Refusal(RefusalReason.QUIET_HOURS)
    wait = table.nudged + (MINUTE if table.settings.pace == "live" else HOUR) - now
    if table.nudged and table.nudged <= now and wait > 0:
        return Refusal(RefusalReason.NUDGED_LATELY, minutes=math.ceil(wait / MINUTE))
    return None


def nudge(draft: TableDraft) -> None:
    draft.require_moving()
    table = draft.table
    if refusal := nudge_refusal(table, draft.now):
        raise refusal
    table.nudged = draft.now
    draft.tell("nudged", *(table.seats[index] for index in table.awaited()))


def configure(draft: TableDraft, settings: Settings) -> None:
    table, old = draft.table, draft.table.settings
    if table.has_phones and settings.all_decks.count(ADULT_DECK) > old.all_decks.count(ADULT_DECK):
        raise Refusal(RefusalReason.SMS_NO_ADULT_DECK)
    if table.stage == "playing":
        table.clock = replace(table.clock, settings=table.timing)
    table.settings = settings
    draft.touch()
    draft.tell("changed")
