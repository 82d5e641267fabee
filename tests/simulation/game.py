"""One seeded game, from the lobby to the statistics."""

from contextlib import ExitStack
from dataclasses import replace
from unittest.mock import patch

from domain.table.settings import DAY, HOUR, MINUTE
from domain.worst.scoring import LETTERS
from infra.languages import ENGLISH
from infra.records.items import Group
from infra.records.keys import group_key
from tests.handlers.channels.sms.kit import NAMES
from tests.kit import Phone
from tests.simulation.arrivals import Arrivals
from tests.simulation.clocks import Clocks
from tests.simulation.crowd import Crowd
from tests.simulation.leaks import Leaks
from tests.simulation.ledger import Ledger
from tests.simulation.network import Network
from tests.simulation.nights import Nights
from tests.simulation.phones import Phones
from tests.simulation.plans import ANYTIME, GAMES, OWN_REDS, plan_for
from tests.simulation.players import Players
from tests.simulation.puzzle import PuzzleDay
from tests.simulation.restores import Restores
from tests.simulation.serving import ServedNetwork

WAYS = {"lambda": Network, "serve": ServedNetwork}
SCHEDULES = {"turns": GAMES, "anytime": ANYTIME}
BYSTANDERS = ("Mo", "Nia", "Oz")
JOINS_LATE = 0.1  # the chance for each step, once it is time
MOST_STEPS = 20_000
MOST_TRIES = 30
CATCH_UP_MINUTES = 45  # three times the longest backoff
PAINTERS = ("games.worst.pictures.reveal.draw_reveal", "pictures.ending.draw_ending")
BLANK_JPEG = b"\xff\xd8\xff"


class Failure(AssertionError):
    pass


def play(seed, store=None, way="lambda", schedule="turns", **changes):
    """Returns counts of what happened. `changes` are to the seed's plan."""
    plan = replace(plan_for(seed, SCHEDULES[schedule]), **changes)
    caps = dict(zip(("SMS_DAILY_CAP_PER_NUMBER", "SMS_DAILY_CAP"), map(str, plan.caps or ()), strict=False))
    world = WAYS[way](seed, store, EPHEMERAL_MOVES="off" if plan.asides == "off" else None, **caps)
    try:
        with world.watching_the_log(), ExitStack() as stack:
            for painter in () if plan.draws else PAINTERS:  # drawing costs more than all the rest of a game
                stack.enter_context(patch(f"handlers.{painter}", lambda *_, **__: BLANK_JPEG))
            return _simulation(world, plan, seed).run()
    except Exception as error:
        again = f"make soak ARGS='--first {seed} --games 1 --way {way} --schedule {schedule}'"
        raise Failure(f"seed {seed} ({plan.command}): {error}\nTo see it again: {again}") from error


def _person(world, name, planned):
    if planned.by_phone:
        return world.phone(name)
    friend = world.friend(name, started=False)
    friend.user.language = planned.language
    if planned.started:
        friend.whisper("/start")
    return friend


def _simulation(world, plan, seed):
    world.weather.calm, world.telegram.supports_ephemeral = True, plan.asides != "unsupported"
    people = [_person(world, name, one) for name, one in zip(NAMES, plan.people, strict=False)]
    bystanders = [world.friend(name, started=False) for name in BYSTANDERS if plan.has_group and plan.talks]
    friends = [one for one in people if not isinstance(one, Phone)]
    chat = world.group(friends + bystanders * ("today" not in plan.options)) if plan.has_group else None
    world.weather.calm = False
    if "today" in plan.options:
        return PuzzleDay(world, plan, people, chat)
    return Simulation(world, plan, people, chat, bystanders, seed)


class Simulation:
    def __init__(self, world, plan, people, chat, bystanders, seed):
        self.world, self.plan, self.people, self.chat, self.dice = world, plan, people, chat, world.dice
        self.bystanders = bystanders
        self.ledger = ledger = Ledger(world)
        self.leaks = Leaks(world, ledger, plan, people)
        self.arrivals = Arrivals(world, ledger, plan, people, chat)
        self.phones, self.crowd, self.restores = Phones(self.arrivals, seed), Crowd(self, seed), Restores(self, seed)
        self.players = Players(self.arrivals, self.leaks, self.phones)
        checks = (self.leaks, self.arrivals, self.phones, self.crowd, Nights(world, ledger, people))
        world.watchers = [ledger, *checks, Clocks(world, ledger), world]

    @property
    def table(self):
        return self.ledger.record.table

    def run(self):
        self._gather()
        players, abandoned_at = self.players, self.plan.abandoned_at
        for _ in range(MOST_STEPS):
            self.restores.mishap()
            if not self.table.is_open:
                return self._audit()
            if abandoned_at is not None and self.table.moves >= abandoned_at:
                players.silent = dict.fromkeys(self.people, MOST_STEPS)
            self.world.clock.advance(self.dice.uniform(0.5, 6))
            self.world.mishap()
            self.phones.mishap()
            self.crowd.note_the_votes()
            self._join_late()
            if self.world.in_flight and self.dice.random() < 0.5:
                self.world.deliver_one()
            elif players.act():
                self.crowd.act()
            elif not self.world.in_flight and not self.phones.rest():
                self._lull()
                players.rest(wake=self.table.stalled and self.dice.random() < 0.9)
            self.world.hear_complaints()
        raise AssertionError(f"the game has not ended after {MOST_STEPS} steps")

    def may_speak(self, player):
        is_there = not self.players.silent.get(player) and not self.phones.is_out_of_reach(player)
        return is_there and self.table.is_attending(self.ledger.id_of(player))

    def settle(self):
        """Until nothing is on its way in or out."""
        self.world.deliver_all()
        self._catch_up()
        self.world.deliver_all()
        self.world.catch_breath()
        self.world.hear_complaints()

    def _join_late(self):
        latecomer, joins_at = self.people[-1], self.plan.people[-1].joins_at
        if joins_at is None or self.table.moves < joins_at or self.ledger.id_of(latecomer):
            return
        is_invited = self.ledger.record.invite_expires > self.world.clock.now() + HOUR
        if is_invited and not self.world.in_flight and self.dice.random() < JOINS_LATE:
            self.world.post(latecomer, self._way_in(latecomer), chat=self.chat)

    def _gather(self):
        plan, ledger = self.plan, self.ledger
        early = {one: how for one, how in zip(self.people, plan.people, strict=True) if how.joins_at is None}
        host, *guests = early
        if isinstance(host, Phone):
            self._insist(host, f"/new {plan.command} {host.name}", lambda: self.table.is_open)
        else:
            self._insist(host, f"/{'new' if self.chat else 'invite'} {plan.command}", lambda: self.table.is_open)
        if plan.quiet:
            self._insist(host, "/settings quiet 22-8", lambda: self.table.settings.quiet)
        if plan.red_decks:
            self._insist(host, "/addcard " + "\n".join(f"...{card}" for card in OWN_REDS), lambda: self._group().decks)
            self._insist(host, f"/deck red {plan.red_decks}", lambda: "reds" in self.table.settings.red_decks)
        if len(self.people) > 1 and (self.arrivals.phones or not self.chat or len(early) < len(self.people)):
            self._insist(host, "/invite", lambda: ledger.record.invite)
        for guest in guests:
            self._insist(guest, self._way_in(guest), lambda guest=guest: ledger.seat_of(guest) is not None)
        for player, planned in early.items():
            self._set_up(player, planned)
        if plan.computer:
            self._insist(host, "/addbot", lambda: self.table.seats[-1].computer)
        if plan.red_decks:
            self._catch_up()  # the answer to /addcard names cards that are about to be secret
        self._insist(host, "/begin", lambda: self.table.game)

    def _way_in(self, guest):
        code = self.ledger.record.invite
        on_telegram = "/join" if self.chat else f"/start j_{code}"
        return f"JOIN {code} {guest.name}" if isinstance(guest, Phone) else on_telegram

    def _set_up(self, player, planned):
        def hours():
            return self.table.seats[self.ledger.seat_of(player)].hours

        if planned.zone:
            self._insist(player, f"/me zone {planned.zone}", hours)
            self._insist(player, "/me quiet 22-8", lambda: hours().quiet)
        if planned.by_phone and (planned.language != ENGLISH or self.table.settings.language != ENGLISH):
            contact = self.ledger.id_of(player)
            self._insist(
                player, f"/me language {planned.language}", lambda: self.ledger.record.contacts[contact].language
            )

    def _group(self):
        return self.world.app.repository.find(group_key(self.ledger.record.group), Group) or Group()

    def _insist(self, player, words, done):
        for _ in range(MOST_TRIES):
            self.world.clock.advance(5)
            self.world.post(player, words, chat=self.chat)
            self.world.deliver_all()
            self.world.hear_complaints()
            if done():
                return
        raise AssertionError(f"{player.name}'s {words!r} had no effect")

    def _lull(self):
        """Nobody has anything to do. Either a message is held up, or it takes a deadline to go on."""
        if self._is_sending() and self.dice.random() < 0.5:
            self.world.wait(MINUTE)
            return
        was_sending = self._is_sending()
        self._catch_up()
        self.world.weather.calm = True
        self.arrivals.mend_lost_edits()
        self._catch_up()
        self.arrivals.check_prompts()
        if not was_sending:
            timers = [item.due for item in self.world.store.scan() if item.due is not None]
            assert timers or not self.table.is_open, "the table waits, and has no timer"
            self.world.wait(max(MINUTE, min(timers, default=0) - self.world.clock.now()))

    def _is_sending(self):
        return any(not letter.lazy and not self.arrivals.is_held(letter.to) for letter in self.ledger.record.outbox)

    def _catch_up(self):
        self.world.weather.calm = True
        for _ in range(CATCH_UP_MINUTES):
            if not self._is_sending():
                self.world.weather.calm = False
                return
            self.world.wait(MINUTE)
        raise AssertionError("letters are stuck, though nothing has failed for a while")

    def _audit(self):
        self.world.deliver_all()
        self.world.weather.calm = True
        self.world.wait(DAY)
        self.world.hear_complaints()
        record, counts = self.ledger.record, self.world.weather.counts
        unsent = [one for one in record.outbox if not one.lazy and not self.arrivals.is_capped(one.to)]
        assert not unsent, f"{unsent} were never sent"
        self.arrivals.check_reveals()
        counts["reveals"] += self.arrivals.reveals
        tallies = self._group().stats.tallies
        counted = 0 if record.table.team else 1  # a duo has no rivals, and is no game in the record
        assert {tally.games for tally in tallies.values()} == ({counted} if record.table.game.log else set()), (
            "miscounted"
        )
        assert all(tally.chips <= len(LETTERS) * len(record.table.game.log) for tally in tallies.values())
        counts["games won" if record.table.ending == "played" else "games closed as idle"] += 1
        counts.update(self.plan.features())
        is_late = self.plan.people[-1].joins_at is not None
        counts["latecomers seated"] += is_late and self.ledger.seat_of(self.people[-1]) is not None
        counts["moves"] += self.ledger.counted
        return counts
