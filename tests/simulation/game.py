"""One seeded game, from the lobby to the statistics."""

from domain.table.settings import DAY, MINUTE
from infra.records.items import Group
from infra.records.keys import group_key
from tests.handlers.channels.sms.kit import NAMES, PhoneTable
from tests.kit import Phone
from tests.simulation.arrivals import check_prompts, check_reveals
from tests.simulation.leaks import Leaks
from tests.simulation.ledger import Ledger, seat_of
from tests.simulation.network import Network
from tests.simulation.players import Players
from tests.simulation.serving import ServedNetwork

WAYS = {"lambda": Network, "serve": ServedNetwork}
GAMES = ("trail", "trail together", "worst", "worst nored")
MOST_STEPS = 20_000
MOST_TRIES = 30
CATCH_UP_MINUTES = 45  # three times the longest backoff
ABANDONED = 0.03


class Failure(AssertionError):
    pass


def play(seed, store=None, way="lambda"):
    """Returns counts of what happened."""
    simulation = Simulation(WAYS[way](seed, store), seed)
    try:
        with simulation.world.watching_the_log():
            return simulation.run()
    except Exception as error:
        again = f"make soak ARGS='--first {seed} --games 1 --way {way}'"
        raise Failure(f"seed {seed} ({simulation.command}): {error}\nTo see it again: {again}") from error


class Simulation:
    def __init__(self, world, seed):
        self.world = world
        self.dice = dice = world.dice
        game = GAMES[seed % len(GAMES)]
        self.command = f"/new {game} {dice.choice(['quick', 'quick', ''])} {dice.choice(['live', 'daily', 'slow'])}"
        count = dice.choice([3, 3, 3, 4, 4, 4, 5, 6, 12] if "worst" in game else [2, 2, 3, 3, 4, 4, 5, 6, 12])
        self.computers = dice.choice([0, 0, 0, 1])
        people = count - self.computers
        texters = dice.choice([0, 0, 1, min(2, people), people])
        world.weather.calm = True
        friends = world.friends(people - texters)
        self.people = [*friends, *(world.phone(name) for name in NAMES[len(friends) : people])]
        self.chat = world.group(friends) if friends else None
        self.ledger = Ledger()
        self.leaks = Leaks(world, self.ledger, self.people)
        world.watchers = [self.ledger, self.leaks, world]
        world.weather.calm = False

    @property
    def table(self):
        return self.ledger.record.table

    def run(self):
        self._gather()
        players = Players(self.chat, self.ledger, self.leaks)
        abandoned_at = self.dice.randrange(20) if self.dice.random() < ABANDONED else None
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
            self._hear_complaints()
        raise AssertionError(f"the game has not ended after {MOST_STEPS} steps")

    def _gather(self):
        host, *guests = self.people
        self._insist(host, f"{self.command} {'' if self.chat else host.name}", lambda: self.table.is_open)
        if self.dice.random() < 0.25:
            self._insist(host, "/settings quiet 22-8", lambda: self.table.settings.quiet)
        if isinstance(self.people[-1], Phone):
            self._insist(host, "/invite", lambda: self.ledger.record.invite)
        for guest in guests:
            words = f"JOIN {self.ledger.record.invite} {guest.name}" if isinstance(guest, Phone) else "/join"
            self._insist(guest, words, lambda guest=guest: seat_of(self.table, guest) is not None)
        if self.computers:
            self._insist(host, "/addbot", lambda: self.table.seats[-1].computer)
        self._insist(host, "/begin", lambda: self.table.game)
        self.chat = self.chat or PhoneTable(host)
        self.chat.members = self.people

    def _insist(self, player, words, done):
        for _ in range(MOST_TRIES):
            self.world.clock.advance(5)
            self.world.post(player, words, chat=self.chat)
            self.world.deliver_all()
            self._hear_complaints()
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
        check_prompts(self.chat, self.table)
        if not was_sending:
            timers = [item.due for item in self.world.store.scan() if item.due is not None]
            assert timers or not self.table.is_open, "the table waits, and has no timer"
            self.world.wait(max(MINUTE, min(timers, default=0) - self.world.clock.now()))

    def _is_sending(self):
        record = self.ledger.record
        is_quiet = record.table.settings.hours.quiet_until(self.world.clock.now())
        held = [player for player, contact in record.contacts.items() if contact.address.channel == "sms" and is_quiet]
        return any(not letter.lazy and letter.to not in held for letter in record.outbox)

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
        self._hear_complaints()
        record, counts = self.ledger.record, self.world.weather.counts
        assert [letter for letter in record.outbox if not letter.lazy] == []
        counts["reveals"] += check_reveals(self.chat, self.ledger.history)
        tallies = (self.world.app.repository.find(group_key(record.group), Group) or Group()).stats.tallies
        assert {tally.games for tally in tallies.values()} == ({1} if record.table.game.log else set())
        counts["games won" if record.table.ending == "played" else "games closed as idle"] += 1
        counts["games with a phone"] += isinstance(self.people[-1], Phone)
        counts["moves"] += self.ledger.counted
        return counts

    def _hear_complaints(self):
        if self.world.complaints:
            raise self.world.complaints[0]
