"""Opening a lobby, and beginning its game."""

from dataclasses import replace

from domain.cards import Deck, distinct, rated
from domain.chance import Pile
from domain.game import Options, Setup
from domain.kinds import RULES, Kind
from domain.refusals import Refusal, Why
from domain.table.seating import fresh_seat, named_apart, take_lobby_seat
from domain.table.settings import ADULT_DECK, MINUTE, Pace
from domain.table.state import Cards, DeckRef, Seat, StepClock, Table
from domain.table.turn import Actor, Turn

ABANDONED_SECONDS = 10 * MINUTE


def open_lobby(turn: Turn, actor: Actor, host: Seat, kind: Kind, options: Options, pace: Pace | None = None) -> None:
    table = turn.table
    if table.stage == "playing":
        raise Refusal(Why.GAME_RUNNING)
    in_use = table.stage == "lobby" and (actor.id == table.host or turn.now - table.touched < ABANDONED_SECONDS)
    if in_use and actor.id != table.host and not actor.admin:
        raise Refusal(Why.LOBBY_OPEN)
    # Changing one's mind about the game should neither empty the lobby nor undo its kicks.
    kicked = tuple(seat for seat in table.kicked if in_use and seat.id != host.id)
    _reset(turn, host, kind, options, table.seats if in_use else table.queue)
    table.kicked = kicked
    if pace:
        table.settings = replace(table.settings, pace=pace)


def rematch(turn: Turn, host: Seat) -> None:
    table = turn.table
    if table.stage == "lobby" and table.seat_of(host.id):
        raise Refusal(Why.ALREADY_SEATED)
    if table.is_open:
        raise Refusal(Why.GAME_RUNNING if table.stage == "playing" else Why.LOBBY_OPEN)
    if table.game is None:
        raise Refusal(Why.NOTHING_TO_REPLAY)
    staying = tuple(seat for seat in table.seats if seat.status == "active")
    _reset(turn, host, table.kind, table.options, staying + table.queue)


def _reset(turn: Turn, host: Seat, kind: Kind, options: Options, others: tuple[Seat, ...]) -> None:
    table = turn.table
    host = named_apart(host, others)
    table.number += 1
    table.kind, table.stage, table.ending = kind, "lobby", ""
    table.options = Options(**{name: getattr(options, name) for name in RULES[kind].options})
    table.seats = table.queue = table.kicked = table.decks = ()
    table.game = table.red_deck = None
    table.host, table.oldest, table.clock = host.id, "", StepClock()
    take_lobby_seat(turn, host)
    for seat in others:
        fits = len(table.seats) < table.rules.most and not (seat.texting and ADULT_DECK in table.deck_names)
        if fits and table.index_of(seat.id) is None:
            table.seats += (named_apart(fresh_seat(seat), table.seats),)
    turn.tell("opened", host)


def claim_oldest(turn: Turn, player: str) -> None:
    turn.require_lobby()
    table = turn.table
    if table.kind != "worst":
        raise Refusal(Why.OLDEST_UNUSED)
    seat = table.seats[turn.require_seat(player)]
    if claimant := table.seat_of(table.oldest):
        raise Refusal(Why.OLDEST_TAKEN, name=claimant.name)
    table.oldest = player
    turn.touch()
    turn.tell("oldest", seat)


def set_options(turn: Turn, actor: Actor, options: Options) -> None:
    turn.require_lobby()
    turn.require_host(actor)
    turn.table.options = Options(**{name: getattr(options, name) for name in turn.table.rules.options})
    turn.touch()
    turn.tell("changed")


def begin(turn: Turn, player: str, seed: str, decks: tuple[Deck, ...], red_deck: Deck | None) -> None:
    """Any seated player may begin, so that a lobby never hangs on its host."""
    turn.require_lobby()
    turn.require_seat(player)
    table = turn.table
    if len(table.seats) < table.rules.fewest:
        raise Refusal(Why.TOO_FEW, needed=table.rules.fewest, have=len(table.seats))
    cards = tuple(card for deck in decks for card in deck.cards)
    usable = len(rated(cards) if table.rules.needs_ratings else distinct(cards))
    needed = table.rules.cards_needed(len(table.seats), table.options)
    if usable < needed:
        raise Refusal(Why.DECK_TOO_SMALL, needed=needed, have=usable)
    red_deck = red_deck if table.kind == "worst" else None
    turn.cards = Cards(cards, red_deck.cards if red_deck else (), turn.cards.withheld)
    table.stage, table.seed = "playing", seed
    table.decks = tuple(map(_ref, decks))
    table.red_deck = _ref(red_deck) if red_deck else None
    first = table.index_of(table.oldest if table.seat_of(table.oldest) else table.host) or 0
    pile = _pile(table, f"{seed}/main", table.decks)
    red_pile = _pile(table, f"{seed}/red", (table.red_deck,) if table.red_deck else ())
    table.game = table.rules.start(Setup(len(table.seats), first, table.options, pile, red_pile), turn.context)
    turn.touch()
    turn.tell("began")


def _ref(deck: Deck) -> DeckRef:
    return DeckRef(deck.name, deck.digest, len(deck.cards))


def _pile(table: Table, seed: str, decks: tuple[DeckRef, ...]) -> Pile:
    """Starts without the cards that this table has already seen."""
    bits = 0
    for deck in reversed(decks):
        bits = bits << deck.size | int(table.dealt.get(deck.name, "0"), 16) % (1 << deck.size)
    return Pile(seed, f"{bits:x}")
