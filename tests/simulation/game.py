"""One seeded game, from the lobby to the statistics."""

from contextlib import ExitStack
from unittest.mock import patch

from domain.table.settings import DAY, MINUTE
from domain.worst.scoring import LETTERS
from infra.languages import ENGLISH
from infra.records.items import Group
from infra.records.keys import group_key
from tests.handlers.channels.sms.kit import NAMES
from tests.kit import Phone
from tests.simulation.arrivals import Arrivals
from tests.simulation.leaks import Leaks
from tests.simulation.ledger import Ledger, seat_of
from tests.simulation.network import Network
from tests.simulation.nights import Nights
from tests.simulation.plans import OWN_REDS, plan_for
from tests.simulation.players import Players
from tests.simulation.puzzle import PuzzleDay
from tests.simulation.serving import ServedNetwork

WAYS = {"lambda": Network, "serve": ServedNetwork}
MOST_STEPS = 20_000
MOST_TRIES = 30
CATCH_UP_MINUTES = 45  # three times the longest backoff
PAINTERS = ("games.worst.pictures.reveal.draw_reveal", "pictures.ending.draw_ending")
BLANK_JPEG = b"\xff\xd8\xff"


class Failure(AssertionError):
    pass


def play(seed, store=None, way="lambda"):
    """Returns counts of what happened."""
    plan = plan_for(seed)
    world = WAYS[way](seed, store, EPHEMERAL_MOVES="off" if plan.asides == "off" else None)
    try:
        with world.watching_the_log(), ExitStack() as stack:
            for painter in () if plan.draws else PAINTERS:  # drawing costs more than all the rest of a game
                stack.enter_context(patch(f"handlers.{painter}", lambda *_, **__: BLANK_JPEG))
            return _simulation(world, plan).run()
    except Exception as error:
        again = f"make soak ARGS='--first {seed} --games 1 --way {way}'"
        raise Failure(f"seed {seed} ({plan.command}): {error}\nTo see it again: {again}") from error


def _person(world, name, planned):
    if planned.by_phone:
        return world.phone(name)
    friend = world.friend(name, started=False)
    friend.user.language = planned.language
    if planned.started:
        friend.whisper("/start")
    return friend


def _simulation(world, plan):
    world.weather.calm, world.telegram.supports_ephemeral = True, plan.asides != "unsupported"
    people = [_person(world, name, one) for name, one in zip(NAMES, plan.people, strict=False)]
    chat = world.group([one for one in people if not isinstance(one, Phone)]) if plan.has_group else None
    world.weather.calm = False
    return (PuzzleDay if "today" in plan.options else Simulation)(world, plan, people, chat)


class Simulation:
    def __init__(self, world, plan, people, chat):
        self.world, self.plan, self.people, self.chat, self.dice = world, plan, people, chat, world.dice
        self.ledger = ledger = Ledger(world)
        self.leaks = Leaks(world, ledger, plan, self.people)
        self.arrivals = Arrivals(world, ledger, plan, self.people, self.chat)
        world.watchers = [ledger, self.leaks, self.arrivals, Nights(world, ledger, self.people), world]

    @property
    def table(self):
        return self.ledger.record.table

    def run(self):
        self._gather()
        players, abandoned_at = Players(self.arrivals, self.leaks), self.plan.abandoned_at
        for _ in range(MOST_STEPS):
            if not self.table.is_open:
                return self._audit()
            if abandoned_at is not None and self.table.moves >= abandoned_at:
                players.silent = dict.fromkeys(self.people, MOST_STEPS)
            self.world.clock.advance(self.dice.uniform(0.5, 6))
            self.world.mishap()
            if self.world.in_flight and self.dice.random() < 0.5:
                self.world.deliver_one()
            elif not players.act() and not self.world.in_flight:
                self._lull()
                players.rest(wake=self.table.stalled and self.dice.random() < 0.9)
            self.world.hear_complaints()
        raise AssertionError(f"the game has not ended after {MOST_STEPS} steps")

    def _gather(self):
        (host, *guests), plan, ledger = self.people, self.plan, self.ledger
        if isinstance(host, Phone):
            self._insist(host, f"/new {plan.command} {host.name}", lambda: self.table.is_open)
        else:
            self._insist(host, f"/{'new' if self.chat else 'invite'} {plan.command}", lambda: self.table.is_open)
        if plan.quiet:
            self._insist(host, "/settings quiet 22-8", lambda: self.table.settings.quiet)
        if plan.red_decks:
            self._insist(host, "/addcard " + "\n".join(f"...{card}" for card in OWN_REDS), lambda: self._group().decks)
            self._insist(host, f"/deck red {plan.red_decks}", lambda: "reds" in self.table.settings.red_decks)
        if guests and (plan.people[-1].by_phone or not self.chat):
            self._insist(host, "/invite", lambda: ledger.record.invite)
        for guest in guests:
            self._seat(guest)
        for player, planned in zip(self.people, plan.people, strict=True):
            self._set_up(player, planned)
        if plan.computer:
            self._insist(host, "/addbot", lambda: self.table.seats[-1].computer)
        if plan.red_decks:
            self._catch_up()  # the answer to /addcard names cards that are about to be secret
        self._insist(host, "/begin", lambda: self.table.game)

    def _seat(self, guest):
        code = self.ledger.record.invite
        on_telegram = "/join" if self.chat else f"/start j_{code}"
        words = f"JOIN {code} {guest.name}" if isinstance(guest, Phone) else on_telegram
        self._insist(guest, words, lambda: seat_of(self.table, guest) is not None)

    def _set_up(self, player, planned):
        def hours():
            return self.table.seats[seat_of(self.table, player)].hours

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
        assert [letter for letter in record.outbox if not letter.lazy] == []
        self.arrivals.check_reveals()
        counts["reveals"] += self.arrivals.reveals
        tallies = self._group().stats.tallies
        counted = 0 if record.table.team else 1  # a duo has no rivals, and is no game in the record
        assert {tally.games for tally in tallies.values()} == ({counted} if record.table.game.log else set())
        assert all(tally.chips <= len(LETTERS) * len(record.table.game.log) for tally in tallies.values())
        counts["games won" if record.table.ending == "played" else "games closed as idle"] += 1
        counts.update(self.plan.features())
        counts["moves"] += self.ledger.counted
        return counts
