"""Fetches a game's cards, and begins it."""

from dataclasses import replace

from domain.cards import Deck
from domain.table import lobby
from domain.table.settings import RED_SLOT
from handlers.commands.decks import drop_unavailable
from handlers.commands.library import library_of, with_seen_cards
from handlers.outbox.statistics import stats_of
from handlers.tables.request import TableRequest
from infra.decks.builtin import NAMES
from infra.records.items import Group


def deal(request: TableRequest) -> None:
    app, record = request.app, request.record
    can_begin = request.table.stage == "lobby" and len(request.table.seats) >= request.table.fewest
    decks, reds = _chosen_decks(request) if can_begin else ((), ())
    record.table = with_seen_cards(app, record.group, request.table, decks + reds)
    if request.table.stage == "lobby" and any(seat.computer == "hard" for seat in request.table.seats):
        _let_computers_study(request)
    request.act(lambda draft: lobby.begin(draft, request.player, app.token(96), decks, reds))
    record.recap, record.quoting = (), {}


def _chosen_decks(request: TableRequest) -> tuple[tuple[Deck, ...], tuple[Deck, ...]]:
    app, group_id, shown = request.app, request.record.group, request.table.deck_names
    group = Group() if set(request.table.settings.all_decks) <= set(NAMES) else library_of(app.repository, group_id)
    drop_unavailable(request, group)
    table, fmt = request.table, request.fmt
    if gone := [name for name in shown if name not in table.deck_names]:
        used = fmt.listed(table.deck_names)
        request.reply(fmt.say("This game uses {decks}, as I no longer have {gone}.", decks=used, gone=fmt.listed(gone)))

    def fetched(names: tuple[str, ...]) -> tuple[Deck, ...]:
        return tuple(
            app.decks.own_for_play(group_id, name, own.digest) if own else app.decks.builtin_for_play(name)
            for name in names
            for own in [group.deck(name)]
        )

    reds = table.settings.decks_for(RED_SLOT) if table.traits.red_cards(table.options) else ()
    return fetched(table.deck_names), fetched(reds)


def _let_computers_study(request: TableRequest) -> None:
    tallies = stats_of(request.app.repository, request.record).tallies
    seats = (
        replace(seat, taste=tallies[seat.id].taste) if seat.id in tallies else seat for seat in request.table.seats
    )
    request.record.table = replace(request.table, seats=tuple(seats))
