"""/new, /join, /begin and the rest of getting a game going."""

from dataclasses import replace
from functools import partial

from domain.cards import Deck
from domain.game import Options, Strength
from domain.kinds import Kind
from domain.refusals import Refusal, Why
from domain.table import lobby, seating
from domain.table.settings import ADULT_DECK
from domain.table.state import Table
from domain.table.turn import Happened
from handlers.actions.decks import drop_unavailable
from handlers.actions.invites import invite
from handlers.actions.library import library_of, with_seen_cards
from handlers.actions.looking import show_status
from handlers.actions.people import load_person
from handlers.actions.visit import Visit
from handlers.outbox.letters import post
from handlers.outbox.schedule import board_moment
from handlers.parsing.commands import words_of
from handlers.parsing.options import read_new_game, strength_in
from handlers.parsing.unclear import Trouble, Unclear
from handlers.wording import lobby as words
from handlers.wording.general import SMS_FOOTER
from handlers.wording.happenings import happened
from infra.decks.builtin import NAMES, RED_DECK
from infra.records.room import GROUP, Board
from infra.records.shapes import Group


def new(visit: Visit) -> None:
    wanted, sender = read_new_game(visit.args), visit.request.sender
    if wanted.rest and not sender.number:
        raise Unclear(Trouble.UNKNOWN_OPTION, word=wanted.rest.split()[0][:30])
    kind = wanted.kind
    if kind is None:
        if visit.table.stage == "playing":
            raise Refusal(Why.GAME_RUNNING)
        visit.reply(words.game_menu(visit.scene(), wanted.options, wanted.pace))
        return
    drop_unavailable(visit)
    before = visit.table
    visit.prepare_seat()
    visit.act_as_host(lambda turn, actor: lobby.open_lobby(turn, actor, sender.seat, kind, wanted.options, wanted.pace))
    _explain_missing_texters(visit, before)
    if wanted.computers:
        _seat_computers(visit, wanted.strength)
    if visit.request.tapped:
        _turn_menu_into_lobby(visit, visit.request.tapped)
    if sender.number:
        visit.announce()
        invite(visit)
        visit.reply(SMS_FOOTER)


def against_computers(visit: Visit) -> None:
    wanted = read_new_game(visit.args)
    if wanted.rest and not visit.request.sender.number:
        raise Unclear(Trouble.UNKNOWN_OPTION, word=wanted.rest.split()[0][:30])
    assert wanted.kind is not None
    _open_alone(visit, wanted.kind, wanted.options)
    _seat_computers(visit, wanted.strength)
    begin(visit)


def solo(visit: Visit) -> None:
    if visit.table.is_open:
        show_status(visit)
    else:
        _open_alone(visit, "solo", Options())
        # The person's record outlasts an unused table.
        if tally := load_person(visit.app, visit.request.sender).stats.tallies.get(visit.player):
            visit.room.table = replace(visit.table, best=max(visit.table.best, tally.solo_best))
        begin(visit)


def rematch(visit: Visit) -> None:
    drop_unavailable(visit)
    before = visit.table
    visit.prepare_seat()
    visit.act(lambda turn: lobby.rematch(turn, visit.request.sender.seat))
    _explain_missing_texters(visit, before)
    if visit.table.private:
        begin(visit)


def join(visit: Visit) -> None:
    visit.prepare_seat()
    _open_private_chat_if_needed(visit)
    visit.act(lambda turn: seating.join(turn, visit.request.sender.seat))
    visit.answer.popup = words.JOINED
    if visit.request.sender.number and visit.args:
        visit.announce()
        visit.reply(SMS_FOOTER)


def leave(visit: Visit) -> None:
    visit.act(lambda turn: seating.leave(turn, visit.player))


def claim_oldest(visit: Visit) -> None:
    visit.act(lambda turn: lobby.claim_oldest(turn, visit.player))


def add_computer(visit: Visit) -> None:
    strength = strength_in(words_of(visit.args))
    if words_of(visit.args) and strength is None:
        raise Unclear(Trouble.UNKNOWN_STRENGTH)
    visit.act_as_host(lambda turn, actor: seating.add_computer(turn, actor, strength or "medium"))
    if visit.table.private:  # where joining is not news, since a game starts with its computers
        visit.reply(happened(visit.scene(), Happened("joined", visit.table.seats[-1:])))


def begin(visit: Visit) -> None:
    table, shelf = visit.table, visit.app.shelf
    decks = _chosen_decks(visit) if table.stage == "lobby" else ()
    reds = shelf.builtin_for_play(RED_DECK) if decks and table.kind == "worst" and not table.options.nored else None
    visit.room.table = with_seen_cards(visit.app, visit.room.group, visit.table, (*decks, reds) if reds else decks)
    visit.act(lambda turn: lobby.begin(turn, visit.player, visit.app.token(96), decks, reds))
    visit.room.recap = ()


def _open_alone(visit: Visit, kind: Kind, options: Options) -> None:
    visit.prepare_seat()
    visit.act_as_host(lambda turn, actor: lobby.open_lobby(turn, actor, visit.request.sender.seat, kind, options))


def _seat_computers(visit: Visit, strength: Strength | None) -> None:
    usual: tuple[Strength, ...] = ("easy", "medium")
    for each in usual:
        visit.act_as_host(partial(seating.add_computer, strength=strength or each))


def _chosen_decks(visit: Visit) -> tuple[Deck, ...]:
    app, group_id, shown = visit.app, visit.room.group, visit.table.deck_names
    group = Group() if set(visit.table.settings.all_decks) <= set(NAMES) else library_of(app, group_id)
    drop_unavailable(visit, group)
    names = visit.table.deck_names
    if names != shown:
        visit.reply(words.decks_swapped(shown, names))
    return tuple(
        app.shelf.own_for_play(group_id, name, own.digest) if own else app.shelf.builtin_for_play(name)
        for name in names
        for own in [group.deck(name)]
    )


def _turn_menu_into_lobby(visit: Visit, menu: int) -> None:
    room = visit.room
    if room.board.closing:
        post(room, visit.now, GROUP, "edit", message=room.board.message, text=room.board.closing)
    room.board = Board(menu, board_moment(visit.table))
    room.last_message = menu


def _open_private_chat_if_needed(visit: Visit) -> None:
    scene = visit.scene()
    if scene.view.stage in ("lobby", "playing") and scene.moves_in_private and visit.player in scene.unreached:
        visit.answer.url = scene.private_link()


def _explain_missing_texters(visit: Visit, before: Table) -> None:
    """They can't see the new lobby, and would otherwise wait for a game that they are not in."""
    table = visit.table
    texters = [seat for seat in before.seats + before.queue if seat.texting and seat.status == "active"]
    dropped = [seat for seat in texters if table.seat_of(seat.id) is None]
    for_adults = ADULT_DECK in table.deck_names
    for seat in dropped:
        if before.stage == "lobby" or seat in before.queue:
            post(visit.room, visit.now, seat.id, "news", text=words.unseated(for_adults))
    if dropped and (for_adults or before.stage == "lobby"):
        visit.reply(words.texters_left_out(visit.scene(), dropped, for_adults))
