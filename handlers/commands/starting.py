"""/new, /join, /begin and the rest of getting a game going."""

from dataclasses import replace
from functools import partial

from domain.cards import Deck
from domain.game import Options, Strength
from domain.refusals import Refusal, RefusalReason
from domain.table import lobby, seating
from domain.table.draft import Happened
from domain.table.settings import ADULT_DECK
from domain.table.state import Table
from handlers.commands.decks import drop_unavailable
from handlers.commands.invites import invite
from handlers.commands.library import library_of, with_seen_cards
from handlers.commands.showing import show_status
from handlers.messages import lobby as words
from handlers.messages.general import SMS_FOOTER
from handlers.messages.happenings import happened
from handlers.outbox.queue import post
from handlers.outbox.schedule import board_moment
from handlers.parsing.errors import InputError, InputProblem
from handlers.parsing.options import read_new_game, strength_in
from handlers.parsing.text import words_of
from handlers.tables.people import load_person, remember_table
from handlers.tables.request import TableRequest
from infra.decks.builtin import NAMES, RED_DECK
from infra.records.items import Group
from infra.records.table import GROUP, Board


def new(request: TableRequest) -> None:
    wanted = read_new_game(request.args)
    if wanted.rest and not request.by_phone:
        raise InputError(InputProblem.UNKNOWN_OPTION, word=wanted.rest.split()[0][:30])
    kind = wanted.kind
    if kind is None:
        if request.table.stage == "playing":
            raise Refusal(RefusalReason.GAME_RUNNING)
        request.reply(words.game_menu(request.context(), wanted.options, wanted.pace))
        return
    drop_unavailable(request)
    before = request.table
    host, as_admin = request.prepare_seat(), before.stage == "lobby" and request.access.is_admin
    request.act(lambda draft: lobby.open_lobby(draft, host, kind, wanted.options, wanted.pace, as_admin=as_admin))
    _remember_the_seated(request)
    _explain_missing_texters(request, before)
    if wanted.computers:
        _seat_computers(request, wanted.strength)
    if request.incoming.tapped:
        _turn_menu_into_lobby(request, request.incoming.tapped)
    if request.by_phone:
        request.announce()
        invite(request)
        request.reply(SMS_FOOTER)


def against_computers(request: TableRequest) -> None:
    wanted = read_new_game(request.args)
    if wanted.rest and not request.by_phone:
        raise InputError(InputProblem.UNKNOWN_OPTION, word=wanted.rest.split()[0][:30])
    assert wanted.kind is not None
    _open_alone(request, wanted.kind, wanted.options)
    _seat_computers(request, wanted.strength)
    begin(request)


def solo(request: TableRequest) -> None:
    if request.table.is_open:
        show_status(request)
    else:
        _open_alone(request, "solo", Options())
        # The person's record outlasts an unused table.
        if tally := load_person(request.app, request.sender).stats.tallies.get(request.player):
            request.record.table = replace(request.table, best=max(request.table.best, tally.solo_best))
        begin(request)


def rematch(request: TableRequest) -> None:
    drop_unavailable(request)
    before = request.table
    host = request.prepare_seat()
    request.act(lambda draft: lobby.rematch(draft, host))
    _remember_the_seated(request)
    _explain_missing_texters(request, before)
    if request.table.private:
        begin(request)


def join(request: TableRequest) -> None:
    seat = request.prepare_seat()
    _open_private_chat_if_needed(request)
    request.act(lambda draft: seating.join(draft, seat))
    request.answer.popup = words.JOINED
    if request.by_phone and request.args:
        request.announce()
        request.reply(SMS_FOOTER)


def leave(request: TableRequest) -> None:
    request.act(lambda draft: seating.leave(draft, request.player))


def claim_oldest(request: TableRequest) -> None:
    request.act(lambda draft: lobby.claim_oldest(draft, request.player))


def add_computer(request: TableRequest) -> None:
    strength = strength_in(words_of(request.args))
    if words_of(request.args) and strength is None:
        raise InputError(InputProblem.UNKNOWN_STRENGTH)
    request.act(lambda draft: seating.add_computer(draft, strength or "medium"))
    if request.table.private:  # where joining is not news, since a game starts with its computers
        request.reply(happened(request.context(), Happened("joined", (request.table.seats[-1].who,))))


def begin(request: TableRequest) -> None:
    table = request.table
    decks = _chosen_decks(request) if table.stage == "lobby" else ()
    reds = request.app.decks.builtin_for_play(RED_DECK) if decks and table.traits.red_cards(table.options) else None
    request.record.table = with_seen_cards(
        request.app, request.record.group, request.table, (*decks, reds) if reds else decks
    )
    request.act(lambda draft: lobby.begin(draft, request.player, request.app.token(96), decks, reds))
    request.record.recap = ()


def _open_alone(request: TableRequest, kind: str, options: Options) -> None:
    host = request.prepare_seat()
    request.act(lambda draft: lobby.open_lobby(draft, host, kind, options))


def _remember_the_seated(request: TableRequest) -> None:
    """Those who were carried over may have this table down as resting."""
    for seat in request.table.known:
        if seat.id != request.player and (contact := request.record.contacts.get(seat.id)):
            remember_table(request.app, seat.id, contact.address, request.table_id, request.record.group)


def _seat_computers(request: TableRequest, strength: Strength | None) -> None:
    usual: tuple[Strength, ...] = ("easy", "medium")
    for each in usual:
        request.act(partial(seating.add_computer, strength=strength or each))


def _chosen_decks(request: TableRequest) -> tuple[Deck, ...]:
    app, group_id, shown = request.app, request.record.group, request.table.deck_names
    group = Group() if set(request.table.settings.all_decks) <= set(NAMES) else library_of(app, group_id)
    drop_unavailable(request, group)
    names = request.table.deck_names
    if names != shown:
        request.reply(words.decks_swapped(shown, names))
    return tuple(
        app.decks.own_for_play(group_id, name, own.digest) if own else app.decks.builtin_for_play(name)
        for name in names
        for own in [group.deck(name)]
    )


def _turn_menu_into_lobby(request: TableRequest, menu: int) -> None:
    record = request.record
    if record.board.closing:
        post(record, request.now, GROUP, "edit", message=record.board.message, text=record.board.closing)
    record.board = Board(menu, board_moment(request.table))
    record.last_message = menu


def _open_private_chat_if_needed(request: TableRequest) -> None:
    context = request.context()
    if request.table.is_open and context.moves_in_private and request.record.contacts[request.player].closed:
        request.answer.url = context.private_link()


def _explain_missing_texters(request: TableRequest, before: Table) -> None:
    """They can't see the new lobby, and would otherwise wait for a game that they are not in."""
    table = request.table
    texters = [seat for seat in before.seats + before.queue if seat.by_phone and seat.status == "active"]
    dropped = [seat for seat in texters if table.seat_of(seat.id) is None]
    for_adults = ADULT_DECK in table.deck_names
    for seat in dropped:
        if before.stage == "lobby" or seat in before.queue:
            post(request.record, request.now, seat.id, "news", text=words.unseated(for_adults))
    if dropped and (for_adults or before.stage == "lobby"):
        request.reply(words.texters_left_out(request.context(), dropped, for_adults))
