"""A table's state. Every field holds an immutable value, so a shallow copy is a safe draft."""

import math
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from domain.cards import Card
from domain.days import Ask, ByDay
from domain.events import Who
from domain.fears.taste import Taste
from domain.game import Context, Game, Move, Options, Strength
from domain.kinds import FIRST_KIND, KINDS
from domain.table.hours import Hours
from domain.table.settings import ADULT_DECK, Settings
from domain.traits import Step, Traits

Status = Literal["active", "away", "left"]
Stage = Literal["empty", "lobby", "playing", "over"]
Ending = Literal["", "played", "finished", "idle"]


@dataclass(frozen=True)
class LastMove:
    step: int
    move: Move
    made: float


@dataclass(frozen=True)
class Seat:
    id: str
    name: str
    computer: Strength | None = None
    by_phone: bool = False  # through a carrier, so outside any group, and with no adult cards
    status: Status = "active"
    misses: int = 0
    missed_steps: tuple[int, ...] = ()  # of the latest misses
    missed_round: int = 0  # a typed move in a later round may be meant for this one
    unconfirmed: tuple[int, Move] | None = None  # a step, and the move that needs an OK
    excused: bool = False  # no prompt is reaching them
    unreached: int = 0  # steps in a row that ran out while none was
    last: LastMove | None = None
    seen_at: tuple[int, ...] = ()  # minutes after midnight UTC at which they have played lately
    since: int = 0  # the first round that is this player's, if they took the seat over
    hours: Hours | None = None  # their own
    any_game: bool = False  # in the queue: waits for whichever game is next, and not only for this one again
    taste: Taste | None = None  # for computers to study

    @property
    def is_active_human(self) -> bool:
        return self.status == "active" and self.computer is None

    @property
    def counted_misses(self) -> tuple[int, ...]:
        """The steps that still count towards being away."""
        return self.missed_steps[-self.misses :] if self.misses else ()

    @property
    def who(self) -> Who:
        return Who(self.id, self.name, self.computer)


@dataclass(frozen=True)
class DeckRef:
    name: str
    digest: str
    size: int


@dataclass(frozen=True)
class StepClock:
    step: int = 0
    began: float = 0
    started: float | None = None  # when the prompts had gone out
    spent: float = 0  # before a pause
    reminded: bool = False  # everyone, by a release that had one reminder for all
    reminders: tuple[int, ...] = ()  # the seats that have had theirs
    unrung: tuple[int, ...] = ()  # the seats whose only reminder would have woken someone else
    settings: Settings | None = None  # as they were when the step began, if they have changed since
    sleepers: tuple[Hours, ...] = ()  # of those whom the step asked
    tapped_by: int | None = None  # the seat whose tap began it
    ran: tuple[tuple[float, float], ...] = ()  # from and until, before each pause: an outage then is still owed


@dataclass(frozen=True)
class Objection:
    player: str
    card: int
    closes: float


class Tenure(NamedTuple):
    """A seat, for as long as it was one player's."""

    seat: Seat
    at: int
    until: float = math.inf

    def covers(self, seat: int, round: int) -> bool:
        return seat == self.at and self.seat.since <= round < self.until


class Cards(NamedTuple):
    """The cards of a table's game, which are stored apart from it."""

    main: tuple[Card, ...] = ()
    reds: tuple[Card, ...] = ()
    withheld: frozenset[str] = frozenset()
    votes: tuple[tuple[str, bool], ...] = ()  # on the open objection, by player


@dataclass
class Table:
    settings: Settings = field(default_factory=Settings)
    private: bool = False  # one person's own table, with no deadlines
    dealt: dict[str, str] = field(default_factory=dict)  # deck name to the cards that the table has seen
    dealt_from: dict[str, str] = field(default_factory=dict)  # deck name to the digest that those were counted in
    best: int = 0  # of this player or pair, before this game
    bests: dict[str, int] = field(default_factory=dict)  # by `team`, where all play for one score
    number: int = 0
    kind: str = FIRST_KIND
    options: Options = field(default_factory=Options)
    stage: Stage = "empty"
    ending: Ending = ""
    seats: tuple[Seat, ...] = ()
    queue: tuple[Seat, ...] = ()  # have a place in the next game
    kicked: tuple[Seat, ...] = ()
    invited: tuple[Seat, ...] = ()  # have lost a seat, and need no code or link to take another
    replaced: tuple[tuple[Seat, int, int], ...] = ()  # the tenures that ended in a takeover
    host: str = ""
    oldest: str = ""
    seed: str = ""
    decks: tuple[DeckRef, ...] = ()
    red_decks: tuple[DeckRef, ...] = ()
    game: Game | None = None
    objection: Objection | None = None  # the one that is open
    objectors: tuple[int, ...] = ()  # the seats that have made theirs, which numbers them
    moves: int = 0  # by people, in all games
    clock: StepClock = field(default_factory=StepClock)
    paused: bool = False
    stalled: bool = False
    touched: float = 0
    idle_warned: bool = False
    nudged: float = 0

    @property
    def traits(self) -> Traits:
        return KINDS[self.kind]

    @property
    def fewest(self) -> int:
        return self.traits.players(self.options)[0]

    @property
    def most(self) -> int:
        return self.traits.players(self.options)[-1]

    @property
    def secret_moves(self) -> bool:
        return self.traits.secret_moves(self.options) or self.by_day

    @property
    def by_day(self) -> bool:
        """Whether the game is on the `anytime` schedule, or the lobby's would be."""
        options = self.options
        if self.game or "anytime" not in self.traits.options:
            return options.anytime
        is_ruled_out = options.turns or options.together or options.party or self.settings.pace == "live"
        # A lobby of one is waiting for more.
        people = sum(not seat.computer for seat in self.seats)
        return not is_ruled_out and (options.anytime or people > 1 or (people == len(self.seats) and not self.private))

    @property
    def step_traits(self) -> Step:
        return self.traits.steps[self.game.phase] if self.game else Step(())

    @property
    def timing(self) -> Settings:
        """What the current step is timed by, so that a deadline which has been shown holds."""
        return self.clock.settings or self.settings

    @property
    def team(self) -> str:
        """Who plays for one score, if the game is of that kind."""
        return " ".join(sorted(seat.id for seat in self.seats)) if self.traits.one_score(self.options) else ""

    @property
    def tenures(self) -> tuple[Tenure, ...]:
        return (*(Tenure(*one) for one in self.replaced), *(Tenure(seat, at) for at, seat in enumerate(self.seats)))

    @property
    def is_open(self) -> bool:
        return self.stage in ("lobby", "playing")

    @property
    def is_moving(self) -> bool:
        return self.stage == "playing" and not self.paused and not self.stalled

    @property
    def step(self) -> int:
        return self.game.step if self.game else 0

    @property
    def moment(self) -> tuple[int, int]:
        return self.number, self.step

    def ask(self, index: int | None) -> Ask:
        """What is in front of one seat or, for None, the table. They differ only in `anytime`."""
        if self.game and isinstance(self.game, ByDay) and index is not None:
            return self.game.ask(index, self.context(Cards()))
        return Ask(self.step, self.game.phase if self.game else "")

    def moment_for(self, reader: str) -> tuple[int, int]:
        return self.number, self.ask(self.index_of(reader)).step

    def asked_at(self, index: int | None) -> float:
        """When the cards in front of that seat came up, at the earliest."""
        last = self.seats[index].last if self.by_day and index is not None else None
        return max(self.clock.began, last.made if last else 0)

    @property
    def has_enough(self) -> bool:
        context = self.context(Cards())
        return context.enough and (context.quorum or not self.is_cut_off)

    @property
    def is_cut_off(self) -> bool:
        """Whether someone is away only because no prompt reaches them."""
        return any(seat.excused and seat.status == "away" for seat in self.seats)

    @property
    def deck_names(self) -> tuple[str, ...]:
        """Of the running game, or else of the next one."""
        if self.stage == "playing":
            return tuple(deck.name for deck in self.decks)
        return self.settings.decks_for(self.traits.deck_slot)

    @property
    def is_for_adults(self) -> bool:
        return ADULT_DECK in self.deck_names

    @property
    def attending(self) -> tuple[Seat, ...]:
        """All who have a seat, or a place in the next game, and have not left."""
        return tuple(seat for seat in self.seats + self.queue if seat.status != "left")

    @property
    def known(self) -> tuple[Seat, ...]:
        """Everyone whose private messages may be meant for this table."""
        return self.seats + self.queue + self.kicked + self.invited

    def knows(self, player: str) -> bool:
        return any(seat.id == player for seat in self.known)

    def has_kicked(self, player: str) -> bool:
        return any(seat.id == player for seat in self.kicked)

    def is_playing(self, player: str) -> bool:
        return self.is_open and self.is_attending(player)

    @property
    def has_phones(self) -> bool:
        return self.is_open and any(seat.by_phone for seat in self.attending)

    def quiet_until(self, player: str | None, now: float) -> float | None:
        """When the bot may make this player's phone ring again, or for None, everyone's."""
        seats = self.attending if player is None else [seat for seat in self.known if seat.id == player]
        own = [seat.hours for seat in seats if seat.hours and self.settings.pace != "live"]
        return max(filter(None, (hours.quiet_until(now) for hours in (self.settings.hours, *own))), default=None)

    def is_attending(self, player: str) -> bool:
        return any(seat.id == player for seat in self.attending)

    def index_of(self, player: str) -> int | None:
        return next((index for index, seat in enumerate(self.seats) if seat.id == player), None)

    def seat_of(self, player: str) -> Seat | None:
        return next((seat for seat in self.seats if seat.id == player), None)

    def context(self, cards: Cards) -> Context:
        seats, fewest = self.seats, self.fewest
        active = tuple([index for index, seat in enumerate(seats) if seat.status == "active"])
        present = tuple([index for index, seat in enumerate(seats) if seat.status != "left"])
        # Over days nobody waits for anybody, so those who are away still count.
        counted = present if self.options.anytime else active
        return Context(
            cards.main,
            cards.reds,
            active=active,
            present=present,
            enough=len(counted) >= fewest and any(seats[index].computer is None for index in active),
            excused=tuple([index for index, seat in enumerate(seats) if seat.excused]),
            withheld=cards.withheld,
            family=self.options.family,
            quorum=len(active) >= fewest,
        )

    def awaited(self) -> tuple[int, ...]:
        """People only: a computer that has yet to play its red card is itself waiting for them."""
        if not (self.game and self.is_moving):
            return ()
        return tuple(index for index in self.game.awaited(self.context(Cards())) if self.seats[index].computer is None)

    def movers(self) -> tuple[int, ...]:
        """All who `may_move`."""
        if not (self.game and self.is_moving):
            return ()
        context = self.context(Cards())
        return tuple(index for index in context.active if self.game.legal(index, context))

    def may_move(self, index: int) -> bool:
        """True of the awaited, and of those who may still answer or change their answer."""
        if not (self.game and self.is_moving and self.seats[index].status == "active"):
            return False
        return bool(self.game.legal(index, self.context(Cards())))
