"""A table with made-up decks and a clock of its own, so that a test reads as a round of play."""

from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from domain.cards import Card, Deck
from domain.game import PASS, Options
from domain.refusals import Refusal
from domain.table import deadlines, flow, lobby, playing, seating, timing
from domain.table.draft import Happened, Moment
from domain.table.rights import allows, roles_of
from domain.table.settings import Settings
from domain.table.state import Cards, Seat, Table
from domain.table.view import view_of
from domain.trail.gaps import Guess, gap_from_label, gaps_of
from domain.worst.moves import Rank, Worsen
from domain.worst.rules import WorstRules

NOON = datetime(2025, 1, 6, 12, tzinfo=UTC).timestamp()
NAMES = ("ann", "bob", "cat", "dan", "eve", "fay", "gus", "hal", "ida", "jon", "kim", "lou")
TRUTH = "ABCDE"
NO_MATCH = "BCDEA"


def deck(name, size, rated=True):
    """Every rating differs, and lies strictly between 0 and 100."""
    ratings = [round(99 * (number + 1) / size, 1) if rated else None for number in range(size)]
    cards = (Card(f"{name}-{number}", f"{name} card {number}", rating) for number, rating in enumerate(ratings))
    return Deck(name, f"digest of {name}", tuple(cards))


MISHAPS = deck("mishaps", 120)
REDS = deck("reds", 50, rated=False)


def person(name):
    return Seat(name, name.title())


@contextmanager
def refused(why):
    with pytest.raises(Refusal) as caught:
        yield caught
    assert caught.value.why is why


class Play:
    def __init__(self, settings=None, private=False, now=NOON):
        self.table = Table(settings or Settings(), private)
        self.cards = Cards()
        self.now = now
        self.events = []  # of the last action
        self.history = []
        self.prompts_go_out = True

    def do(self, action, *arguments):
        self.table, self.events = flow.apply(self.table, lambda turn: action(turn, *arguments), self.now, self.cards)
        if self.prompts_go_out:
            self.table = timing.with_clock_started(self.table, self.now)
        self.history += self.events
        return self

    def open(self, kind, players, computers=(), **options):
        """In the boxes' order, unless `anytime` is asked for."""
        options = {"turns": not options.get("anytime")} | options
        host, *others = NAMES[:players] if isinstance(players, int) else players
        self.do(lobby.open_lobby, person(host), kind, Options(**options))
        for name in others:
            self.join(name)
        for strength in computers:
            self.do(seating.add_computer, strength)
        return self

    def begin(self, decks=(MISHAPS,), reds=REDS, seed="seed"):
        reds = reds if self.table.kind == "worst" else None
        self.cards = self.cards._replace(
            main=tuple(card for one in decks for card in one.cards), reds=reds.cards if reds else ()
        )
        return self.do(lobby.begin, self.table.host, seed, decks, (reds,) if reds else ())

    def join(self, name):
        return self.do(seating.join, person(name))

    def leave(self, name):
        return self.do(seating.leave, name)

    def tap(self, name, move):
        return self.do(playing.play, name, move, Moment(*self.table.moment_for(name)))

    def types(self, name, move):
        return self.do(playing.play, name, move, None, self.now)

    def passes(self, *names):
        for name in names:
            self.tap(name, PASS)
        return self

    def wait(self, seconds):
        self.now += seconds
        return self.do(deadlines.tick)

    def miss_deadline(self):
        return self.wait(self.deadline - self.now)

    def rig(self, **fields):
        self.table = replace(self.table, game=replace(self.game, **fields))
        return self

    @property
    def game(self):
        return self.table.game

    @property
    def deadline(self):
        return timing.deadline(self.table)

    @property
    def awaited(self):
        return self._ids(self.table.awaited())

    @property
    def winners(self):
        return self._ids(self.game.winners)

    def view(self, name=None):
        return view_of(self.table, name, self.cards, self.now)

    def asked(self, name):
        return self.table.ask(self.table.index_of(name)).phase

    def seat(self, name):
        return self.table.seat_of(name)

    def told(self, kind, ever=False):
        return [event for event in (self.history if ever else self.events) if isinstance(event, kind)]

    def happened(self, what, ever=False):
        """For each time that it happened, to whom."""
        return [[seat.id for seat in event.who] for event in self.told(Happened, ever) if event.what == what]

    def who_may(self, right):
        roles = {seat.id: roles_of(self.table, seat.id, member=True, in_a_group=True) for seat in self.table.seats}
        return [player for player in roles if allows(self.table, roles[player], right)]

    def _ids(self, seats):
        return [self.table.seats[seat].id for seat in seats]

    # Pain Trail and solo

    def lay_out(self, *trails, card):
        """Replaces the trails and the undecided card with cards of these ratings."""
        return self.rig(trails=tuple(tuple(map(self._new_card, trail)) for trail in trails), card=self._new_card(card))

    def ratings(self, name):
        return [card.rating for card in self.view().game.trails[self.table.index_of(name)]]

    def guess(self, name, letter):
        return self.tap(name, Guess(gap_from_label(letter)))

    def card_before(self, name):
        if not self.table.by_day:
            return self.game.card
        return next((offer.card for offer in self.game.offers if offer.seat == self.table.index_of(name)), None)

    def a_guess(self, name, right):
        trail = self.game.trail if self.table.kind == "solo" else self.game.trails[self.table.index_of(name)]
        rating = self.cards.main[self.card_before(name)].rating
        return Guess(next(at for at, gap in enumerate(gaps_of(trail, self.cards.main)) if gap.fits(rating) == right))

    def right(self, *names):
        for name in names:
            self.tap(name, self.a_guess(name, True))
        return self

    def wrong(self, *names):
        for name in names:
            self.tap(name, self.a_guess(name, False))
        return self

    def won_by(self, winner):
        while self.table.is_open:
            (self.right if self.awaited[0] == winner else self.wrong)(self.awaited[0])
        return self

    def _new_card(self, rating):
        number = len(self.cards.main)
        self.cards = self.cards._replace(main=(*self.cards.main, Card(f"laid-{number}", f"laid {number}", rating)))
        return number

    # Worst Case

    @property
    def victim(self):
        return self.table.seats[self.game.victim].id

    def worsen(self, name, letter, card=0):
        return self.tap(name, Worsen(card, gap_from_label(letter)))

    def rank(self, **orders):
        for name, order in orders.items():
            self.tap(name, Rank(order))
        return self

    def skip_red_cards(self):
        return self.passes(*self.awaited) if self.game.phase == "worse" else self

    def play_round(self, *mind_readers):
        """Those named match all five of the Victim's chips, and the others none."""
        self.skip_red_cards()
        return self.rank(**{name: TRUTH if name in (self.victim, *mind_readers) else NO_MATCH for name in self.awaited})


def trail(players=3, computers=(), decks=(MISHAPS,), seed="seed", settings=None, **options):
    return Play(settings).open("trail", players, computers, **options).begin(decks, seed=seed)


def worst(players=3, computers=(), decks=(MISHAPS,), reds=REDS, seed="seed", settings=None, **options):
    return Play(settings).open("worst", players, computers, **options).begin(decks, reds, seed)


def solo(decks=(MISHAPS,), seed="seed"):
    return Play(private=True).open("solo", 1).begin(decks, seed=seed)


def logged_cards(game):
    """The cards that a game's log refers to."""
    if isinstance(game, WorstRules):
        return {card for row in game.log for card in row.scenarios}
    return {card for row in game.log for card in row[2:5] if card >= 0}
