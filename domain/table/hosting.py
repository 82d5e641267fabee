"""Keeping a game moving: what the host or an admin may do, and the nudge that any player may give."""

import math
from dataclasses import replace

from domain.refusals import Refusal, Why
from domain.table.deadlines import clock_start, expire
from domain.table.flow import end
from domain.table.playing import check_date
from domain.table.settings import ADULT_DECK, HOUR, MINUTE, Settings
from domain.table.state import StepClock
from domain.table.turn import Actor, Turn


def finish(turn: Turn, actor: Actor) -> None:
    turn.require_open()
    turn.require_host(actor)
    end(turn, "finished")


def skip(turn: Turn, actor: Actor, typed_at: float | None = None) -> None:
    turn.require_moving()
    turn.require_host(actor)
    check_date(turn.table, typed_at)
    turn.touch()
    expire(turn, "skipped")


def pause(turn: Turn, actor: Actor) -> None:
    turn.require_game()
    turn.require_host(actor)
    table = turn.table
    if table.paused:
        raise Refusal(Why.PAUSED)
    spent = 0 if table.stalled else table.settings.elapsed(clock_start(table), turn.now)
    table.clock = replace(table.clock, spent=table.clock.spent + spent)
    table.paused = True
    turn.touch()
    turn.tell("paused")


def resume(turn: Turn, actor: Actor) -> None:
    turn.require_game()
    turn.require_host(actor)
    table = turn.table
    if not table.paused:
        raise Refusal(Why.NOT_PAUSED)
    table.paused = False
    table.clock = replace(table.clock, began=turn.now, started=None)
    turn.touch()
    turn.tell("resumed")


def nudge(turn: Turn, actor: Actor) -> None:
    turn.require_moving()
    table = turn.table
    if not actor.admin:
        turn.require_seat(actor.id)
    if table.settings.quiet_until(turn.now):
        raise Refusal(Why.QUIET_HOURS)
    wait = table.nudged + (MINUTE if table.settings.pace == "live" else HOUR) - turn.now
    if table.nudged and wait > 0:
        raise Refusal(Why.NUDGED_LATELY, minutes=math.ceil(wait / MINUTE))
    table.nudged = turn.now
    turn.tell("nudged", *(table.seats[index] for index in table.awaited()))


def configure(turn: Turn, actor: Actor, settings: Settings) -> None:
    turn.require_host(actor)
    table, old = turn.table, turn.table.settings
    if settings.adults and not old.adults and not actor.admin and actor.id != table.host:
        host = table.seat_of(table.host)
        raise Refusal(Why.NOT_HOST, host=host.name if host else "")
    decks = [(settings.trail_decks, old.trail_decks), (settings.worst_decks, old.worst_decks)]
    if table.has_texters and any(ADULT_DECK in new and ADULT_DECK not in before for new, before in decks):
        raise Refusal(Why.SMS_NO_ADULT_DECK)
    if table.stage == "playing" and (settings.pace, settings.quiet, settings.zone) != (old.pace, old.quiet, old.zone):
        # Otherwise a faster pace could end the step on the spot.
        table.clock = StepClock(table.clock.step, turn.now)
    table.settings = settings
    turn.touch()
    turn.tell("changed")
