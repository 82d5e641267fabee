"""Opening a lobby, and beginning its game."""

from dataclasses import replace

from domain.cards import Deck, distinct, rated
from domain.chance import Pile
from domain.game import Options, Setup
from domain.kinds import KINDS
from domain.refusals import Refusal, RefusalReason
from domain.table.draft import TableDraft
from domain.table.seating import fresh_seat, named_apart, take_lobby_seat
from domain.table.settings import ADULT_DECK, MINUTE, Pace
from domain.table.state import Cards, DeckRef, Seat, StepClock, Table

ABANDONED_SECONDS = 10 * MINUTE


def open_lobby(
    draft: TableDraft, host: Seat, kind: str, options: Options, pace: Pace | None = None, *, as_admin: bool = False
) -> None:
    table = draft.table
    if table.stage == "playing":
        raise Refusal(RefusalReason.GAME_RUNNING)
    in_use = table.stage == "lobby" and (host.id == table.host or draft.now - table.touched < ABANDONED_SECONDS)
    if in_use and host.id != table.host and not as_admin:
        raise Refusal(RefusalReason.LOBBY_OPEN)
    # Changing one's mind about the game should neither empty the lobby nor undo its kicks.
    kicked = tuple(seat for seat in table.kicked if in_use and seat.id != host.id)
    _reset(draft, host, kind, options, table.seats if in_use else table.queue)
    table.kicked = kicked
    if pace:
        table.settings = replace(table.settings, pace=pace)


def rematch(draft: TableDraft, host: Seat) -> None:
    table = draft.table
    if table.stage == "lobby" and table.seat_of(host.id):
        raise Refusal(RefusalReason.ALREADY_SEATED)
    if table.is_open:
        raise Refusal(RefusalReason.GAME_RUNNING if table.stage == "playing" else RefusalReason.LOBBY_OPEN)
    if table.game is None:
        raise Refusal(RefusalReason.NOTHING_TO_REPLAY)
    staying = tuple(seat for seat in table.seats if seat.status == "active")
    _reset(draft, host, table.kind, table.options, staying + table.queue)


def _reset(draft: TableDraft, host: Seat, kind: str, options: Options, others: tuple[Seat, ...]) -> None:
    table = draft.table
    host = named_apart(host, others)
    table.number += 1
    table.kind, table.stage, table.ending = kind, "lobby", ""
    table.options = Options(**{name: getattr(options, name) for name in KINDS[kind].options})
    table.seats = table.queue = table.kicked = table.decks = ()
    table.game = table.red_deck = None
    table.host, table.oldest, table.clock = host.id, "", StepClock()
    take_lobby_seat(draft, host)
    for seat in others:
        fits = len(table.seats) < table.most and not (seat.by_phone and ADULT_DECK in table.deck_names)
        if fits and table.index_of(seat.id) is None:
            table.seats += (named_apart(fresh_seat(seat), table.seats),)
    draft.tell("opened", host)


def claim_oldest(draft: TableDraft, player: str) -> None:
    draft.require_lobby()
    table = draft.table
    if not table.traits.oldest_starts:
        raise Refusal(RefusalReason.OLDEST_UNUSED)
    seat = table.seats[draft.require_seat(player)]
    if claimant := table.seat_of(table.oldest):
        raise Refusal(RefusalReason.OLDEST_TAKEN, name=claimant.name)
    table.oldest = player
    draft.touch()
    draft.tell("oldest", seat)


def set_options(draft: TableDraft, options: Options) -> None:
    draft.require_lobby()
    draft.table.options = Options(**{name: getattr(options, name) for name in draft.table.traits.options})
    draft.touch()
    draft.tell("changed")


def begin(draft: TableDraft, player: str, seed: str, decks: tuple[Deck, ...], red_deck: Deck | None) -> None:
    """Any seated player may begin, so that a lobby never hangs on its host."""
    draft.require_lobby()
    draft.require_seat(player)
    table = draft.table
    if len(table.seats) < table.fewest:
        raise Refusal(RefusalReason.TOO_FEW, needed=table.fewest, have=len(table.seats))
    cards = tuple(card for deck in decks for card in deck.cards)
    usable = len(rated(cards) if table.traits.needs_ratings else distinct(cards))
    needed = table.traits.cards_needed(len(table.seats), table.options)
    if usable < needed:
        raise Refusal(RefusalReason.DECK_TOO_SMALL, needed=needed, have=usable)
    red_deck = red_deck if table.traits.red_cards(table.options) else None
    draft.cards = Cards(cards, red_deck.cards if red_deck else (), draft.cards.withheld)
    table.stage, table.seed = "playing", seed
    table.decks = tuple(map(_ref, decks))
    table.red_deck = _ref(red_deck) if red_deck else None
    first = table.index_of(table.oldest if table.seat_of(table.oldest) else table.host) or 0
    pile = _pile(table, f"{seed}/main", table.decks)
    red_pile = _pile(table, f"{seed}/red", (table.red_deck,) if table.red_deck else ())
    table.game = table.traits.start(Setup(len(table.seats), first, table.options, pile, red_pile), draft.context)
    draft.touch()
    draft.tell("began")


def _ref(deck: Deck) -> DeckRef:
    return DeckRef(deck.name, deck.digest, len(deck.cards))


def _pile(table: Table, seed: str, decks: tuple[DeckRef, ...]) -> Pile:
    """Starts without the cards that this table has already seen."""
    bits = 0
    for deck in reversed(decks):
        bits = bits << deck.size | int(table.dealt.get(deck.name, "0"), 16) % (1 << deck.size)
    return Pile(seed, f"{bits:x}")
