"""Deadlines, news that is owed, and credit. Each watches the stored table, and holds it against what was shown."""

import re
from typing import NamedTuple

from domain.table.settings import DAY, HOUR, MINUTE
from domain.table.timing import deadline
from handlers.channels.sms.formatter import SmsFormatter
from handlers.messages.happenings import _MISSED_A_DAY, _OF_YOU
from infra.records.table import GROUP

_UNITS = {" min": MINUTE, "h": HOUR, " day": DAY}
SLACK = 6  # seconds, for rounding
SENDING = 2 * MINUTE  # the clock starts once every prompt is out, and a group's can take a minute
_A_VOTE_CLOSES = re.compile(r"(?:objects!|Your objection goes).*?(?:</tg-time>|Due in \d+)", re.DOTALL)
_WAY_BACK = re.compile(r"(?i)\bjoin\b|is full|adults. deck")


class Deadlines:
    def __init__(self, cast, counts):
        self.cast, self.counts = cast, counts
        self.shown = {}  # by reader: the moment, and the earliest and latest that it could have meant
        self.held_up = None  # a moment whose clock has waited for a prompt to go out

    def check(self, before, news, by_the_clock):
        cast, table = self.cast, self.cast.table
        if by_the_clock and before.is_moving and before.moment != table.moment:
            for person, (earliest, _) in self._last_shown(before):
                self.counts["misses timed"] += 1
                assert cast.world.clock.now() >= earliest - SLACK, f"{person.name} was timed out early"
        if not table.is_moving:
            self.shown.clear()
            return
        for shown in news:
            if span := _deadline_in(shown):
                self.shown[shown.reader] = (table.moment, span)
        if table.clock.started is None:
            self.held_up = table.moment
        real = deadline(table)
        for person, (earliest, latest) in self._last_shown(table):
            self.counts["deadlines"] += 1
            assert real >= earliest - SLACK, f"{person.name} has {earliest - real:.0f} s less than they were shown"
            is_told = real <= latest + SENDING or self.held_up == table.moment or self._is_queued(person)
            assert is_told, f"{person.name} has {real - latest:.0f} s more than they were shown"

    def _is_queued(self, person):
        return any(entry.to in (GROUP, self.cast.ids[person]) for entry in self.cast.record.outbox)

    def _last_shown(self, table):
        for person in self.cast.people:
            if table.index_of(self.cast.ids[person]) in table.awaited():
                readers = (person, None) if person in self.cast.friends else (person,)
                spans = [self.shown[one][1] for one in readers if self.shown.get(one, [None])[0] == table.moment]
                if spans:
                    yield person, max(spans)


def _deadline_in(shown):
    html, text = (_A_VOTE_CLOSES.sub("", one) for one in (shown.html, shown.text))
    if found := re.findall(r'<tg-time unix="(\d+)"', html):
        return int(found[-1]), int(found[-1])
    if found := re.findall(r"Due in (\d+)( min|h| day)", text):
        number, unit = int(found[-1][0]), _UNITS[found[-1][1]]
        at_least = 0 if (number, unit) == (1, MINUTE) else number * unit
        return shown.at + at_least, shown.at + (number + 1) * unit
    return None


class Debt(NamedTuple):
    person: object
    any_of: tuple
    needs_way_back: bool = False


class Notices:
    """A seat's fate is worked out from the table before and after, and not from the events that the bot goes by."""

    def __init__(self, cast, counts):
        self.cast, self.counts, self.owed = cast, counts, []

    def check(self, before, news, actor, expired):
        cast = self.cast
        for person in cast.people:
            if person is not actor and not cast.is_alone:
                self.owed += self._debts(person, before, cast.table, expired)
        paid = [debt for debt in self.owed if any(self._pays(shown, debt) for shown in news)]
        self.counts["notices"] += len(paid)
        self.owed = [debt for debt in self.owed if debt not in paid]
        waiting = {entry.to for entry in cast.record.outbox if not entry.lazy}
        for debt in self.owed:
            assert waiting & {GROUP, cast.ids[debt.person]}, f"{debt.person.name} was not told: {debt[1:]}"

    def _debts(self, person, before, after, expired):
        player = self.cast.ids[person]
        old, new = before.seat_of(player), after.seat_of(player)
        if expired and before.index_of(player) in before.awaited() and not before.step_traits.ceremony:
            yield Debt(person, ("missed a day" if before.by_day else "missed", "skipped"))
        if after.has_kicked(player) and not before.has_kicked(player):
            yield Debt(person, ("kicked",))
        elif before.has_kicked(player) and not after.has_kicked(player):
            # With no private chat, a new seat is announced to the group like anyone's.
            if old or not after.is_attending(player) or not self.cast.record.contacts[player].closed:
                yield Debt(person, ("readmitted", "returned", "joined", "queued", "took_seat"))
        elif after.has_kicked(player) or not after.is_open:
            return
        elif old and new and (old.status, new.status) == ("active", "away"):
            yield Debt(person, ("away",), True)
        elif old and not new and before.number == after.number:
            yield Debt(person, ("took_over",), True)
        elif before.is_attending(player) and not after.is_attending(player):
            played_to_the_end = not before.is_open and old and old.status == "active"
            if not (played_to_the_end and self.cast.chat and person in self.cast.friends):  # who see the new lobby
                yield Debt(person, ("unseated",), True)

    def _pays(self, shown, debt):
        is_theirs = shown.reader is debt.person or (shown.reader is None and debt.person in self.cast.friends)
        for line in shown.text.splitlines() if is_theirs else ():
            is_addressed = shown.reader or debt.person.name in line
            if is_addressed and any(_opening(what) in line.replace("’", "'") for what in debt.any_of):
                return not (debt.needs_way_back and self._is_still_out(debt.person)) or _WAY_BACK.search(line)
        return False

    def _is_still_out(self, person):
        """By the time a held text goes, they may be back, or have nothing to come back to."""
        table, player = self.cast.table, self.cast.ids[person]
        is_back = any(seat.id == player and seat.status == "active" for seat in table.seats + table.queue)
        return table.is_open and not is_back and not table.has_kicked(player)


def _opening(what):
    sentence = (_OF_YOU | {"took_seat": "You take over from", "missed a day": _MISSED_A_DAY})[what].partition("{")[0]
    assert re.search(r"(?i)\byou", sentence)
    return SmsFormatter().say(sentence).replace("’", "'")


class Credit:
    """The statistics go by tenures, so those must give each revealed move to whoever was seen to make it."""

    def __init__(self, cast, counts):
        self.cast, self.counts = cast, counts
        self.movers = {}  # by game and seat: the person who last moved from it
        self.credited = {}

    def check(self, before, actor):
        table = self.cast.table
        if actor and table.moves > before.moves and before.game:
            player = self.cast.ids[actor]
            self.movers[before.number, before.index_of(player)] = player
        for call in table.game.calls() if table.game and not table.traits.alone else ():
            owners = [one.seat for one in table.tenures if one.covers(call.seat, call.round)]
            key, seat = (table.number, call), table.seats[call.seat]
            if key not in self.credited:
                self.counts["moves credited"] += 1
                self.credited[key] = seat.id if seat.computer else self.movers.get((table.number, call.seat))
            assert [one.id for one in owners] == [self.credited[key]], f"{call} was made by {self.credited[key]}"
