"""Opening a lobby, and beginning its game."""

from dataclasses import replace

from domain.cards import Card, Deck
from domain.chance import Pile
from domain.game import Options, Setup
from domain.kinds import KINDS
from domain.refusals import Refusal, RefusalReason
from domain.table.draft import TableDraft
from domain.table.seating import fresh_seat, invite, named_apart, take_lobby_seat
from domain.table.settings import MINUTE, Pace
from domain.table.state import Cards, DeckRef, Seat, StepClock, Table

ABANDONED_SECONDS = 10 * MINUTE


def open_lobby(
    draft: TableDraft, host: Seat, kind: str, options: Options, pace: Pace | None = None, *, as_admin: bool = False
) -> None:
    table = draft.table
    require_free(draft, host.id, as_admin=as_admin)
    # Changing one's mind about the game should not empty the lobby.
    waiting = tuple(seat for seat in table.queue if seat.any_game or kind == table.kind)
    _reset(draft, host, kind, options, table.seats if _is_in_use(draft, host.id) else waiting)
    if table.options.anytime and table.settings.pace == "live":
        pace = pace or "daily"
    if pace or table.options.party:
        table.settings = replace(table.settings, pace="live" if table.options.party else pace or "daily")


def require_free(draft: TableDraft, player: str, *, as_admin: bool) -> None:
    """Refuses unless the player may open a lobby now."""
    if draft.table.stage == "playing":
        raise Refusal(RefusalReason.GAME_RUNNING)
    if _is_in_use(draft, player) and player != draft.table.host and not as_admin:
        raise Refusal(RefusalReason.LOBBY_OPEN)


def _is_in_use(draft: TableDraft, player: str) -> bool:
    table = draft.table
    return table.stage == "lobby" and (player == table.host or draft.now - table.touched < ABANDONED_SECONDS)


def rematch(draft: TableDraft, host: Seat) -> None:
    table = draft.table
    if table.stage == "lobby" and table.seat_of(host.id):
        raise Refusal(RefusalReason.ALREADY_SEATED)
    if table.is_open:
        raise Refusal(RefusalReason.GAME_RUNNING if table.stage == "playing" else RefusalReason.LOBBY_OPEN)
    if table.game is None:
        raise Refusal(RefusalReason.NOTHING_TO_REPLAY)
    staying = tuple(seat for seat in table.seats if seat.status == "active")
    others, options, for_two = staying + table.queue, table.options, table.traits.option_for_two
    if for_two and len({seat.id for seat in (host, *others)}) > 2:  # whoever is queued was promised a seat
        options = replace(options, **{for_two: False})
    _reset(draft, host, table.kind, options, others)


def _reset(draft: TableDraft, host: Seat, kind: str, options: Options, others: tuple[Seat, ...]) -> None:
    table, before = draft.table, replace(draft.table)
    host = named_apart(host, others)
    table.number += 1
    table.kind, table.stage, table.ending = kind, "lobby", ""
    table.options = _offered(kind, options)
    table.seats = table.queue = table.replaced = table.decks = table.red_decks = ()
    table.kicked = tuple(seat for seat in table.kicked if seat.id != host.id)  # an admin
    table.game, table.objectors = None, ()
    table.host, table.oldest, table.clock = host.id, "", StepClock()
    take_lobby_seat(draft, host)
    draft.see(0)
    for seat in others:
        fits = len(table.seats) < table.most and not (seat.by_phone and table.is_for_adults)
        if fits and table.index_of(seat.id) is None:
            table.seats += (named_apart(fresh_seat(seat), table.seats),)
    draft.tell("opened", host)
    _invite_the_rest(draft, before)


def _invite_the_rest(draft: TableDraft, before: Table) -> None:
    table = draft.table
    dropped = [seat for seat in before.attending if not seat.computer and not table.is_attending(seat.id)]
    invite(table, *dropped)
    counted_on_it = [one for one in dropped if before.is_open or one.status == "away" or one in before.queue]
    if counted_on_it:
        draft.tell("unseated", *counted_on_it)
    if rest := [seat for seat in dropped if seat not in counted_on_it]:
        draft.tell("invited", *rest)


def _offered(kind: str, options: Options) -> Options:
    return Options(**{name: getattr(options, name) for name in KINDS[kind].options})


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
    table = draft.table
    if options.anytime and not table.options.anytime:
        options = replace(options, turns=False, together=False, party=False)
        table.settings = replace(table.settings, pace="daily") if table.settings.pace == "live" else table.settings
    table.options = _offered(table.kind, options)
    if len(table.seats) > table.most:
        raise Refusal(RefusalReason.TABLE_FULL, most=table.most)
    if table.options.party:
        table.settings = replace(table.settings, pace="live")
    draft.touch()
    draft.tell("changed")


def begin(draft: TableDraft, player: str, seed: str, decks: tuple[Deck, ...], red_decks: tuple[Deck, ...] = ()) -> None:
    """Any seated player may begin, so that a lobby never hangs on its host."""
    draft.require_lobby()
    draft.require_seat(player)
    table = draft.table
    if len(table.seats) < table.fewest:
        raise Refusal(RefusalReason.TOO_FEW, needed=table.fewest, have=len(table.seats))
    red_decks = red_decks if table.traits.red_cards(table.options) else ()
    table.options = replace(table.options, family=table.settings.family, anytime=table.by_day)
    draft.cards = Cards(_cards_in(decks), _cards_in(red_decks), draft.cards.withheld)
    usable = len(draft.context.rated if table.traits.needs_ratings else draft.context.distinct)
    needed = table.traits.cards_needed(len(table.seats), table.options)
    if usable < needed:
        raise Refusal(RefusalReason.DECK_TOO_SMALL, needed=needed, have=usable)
    table.stage, table.seed = "playing", seed
    table.decks, table.red_decks = tuple(map(_ref, decks)), tuple(map(_ref, red_decks))
    table.best = max(table.bests.get(table.team, 0), table.best if table.traits.alone else 0)
    first = table.index_of(table.oldest if table.seat_of(table.oldest) else table.host) or 0
    piles = _pile(table, f"{seed}/main", table.decks), _pile(table, f"{seed}/red", table.red_decks)
    table.game = table.traits.start(Setup(len(table.seats), first, table.options, *piles), draft.context)
    draft.see(draft.require_seat(player))
    draft.tell("began")


def _cards_in(decks: tuple[Deck, ...]) -> tuple[Card, ...]:
    return tuple(card for deck in decks for card in deck.cards)


def _ref(deck: Deck) -> DeckRef:
    return DeckRef(deck.name, deck.digest, len(deck.cards))


def _pile(table: Table, seed: str, decks: tuple[DeckRef, ...]) -> Pile:
    """Starts without the cards that this table has already seen."""
    bits = 0
    for deck in reversed(decks):
        bits = bits << deck.size | int(table.dealt.get(deck.name, "0"), 16) % (1 << deck.size)
    return Pile(seed, f"{bits:x}")
