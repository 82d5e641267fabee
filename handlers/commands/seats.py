"""/new, /join, /begin and the rest of getting a game going."""

from dataclasses import replace
from functools import partial

from domain.game import Options, Strength
from domain.refusals import Refusal, RefusalReason
from domain.table import lobby, seating
from domain.table.draft import Happened
from domain.table.flow import end
from handlers.commands import game_start, questions
from handlers.commands.decks import drop_unavailable
from handlers.commands.displays import show_status
from handlers.commands.invites import give_invitation
from handlers.commands.options import NewGame, options_of, read_new_game, strength_in
from handlers.core.abilities import is_by_phone
from handlers.core.errors import InputError, InputProblem
from handlers.messages import general
from handlers.messages import lobby as words
from handlers.messages.happenings import happened
from handlers.outbox import contacts
from handlers.outbox.contexts import language_of
from handlers.outbox.queue import post
from handlers.outbox.schedule import board_moment
from handlers.parsing.text import words_of
from handlers.tables.people import load_person, remember_table
from handlers.tables.request import TableRequest
from infra.languages import translatable
from infra.records.table import GROUP, Board

_SEATED = translatable("You’re in.")


def new(request: TableRequest) -> None:
    wanted = read_new_game(request.args)
    if wanted.rest and not request.by_phone:
        raise InputError(
            InputProblem.UNKNOWN_OPTION, word=wanted.rest.split()[0][:30], options=", ".join(options_of(wanted.kind))
        )
    if wanted.kind is None:
        request.act(partial(lobby.require_free, player=request.player, as_admin=_overrules_the_host(request)))
        request.reply(words.game_menu(request.context(), wanted.options, wanted.pace))
    elif request.table.private:
        _against_computers(request, wanted.kind, wanted)
    else:
        _open_for_friends(request, wanted.kind, wanted)


def solo(request: TableRequest) -> None:
    if request.table.is_open:
        show_status(request)
        return
    _open(request, "solo", Options())
    # The person's record outlasts an unused table.
    if tally := load_person(request.app.repository, request.sender).stats.tallies.get(request.player):
        request.record.table = replace(request.table, best=max(request.table.best, tally.solo_best))
    game_start.deal(request)


def rematch(request: TableRequest) -> None:
    table, moment = request.table, request.incoming.moment
    was_started_by_this_button = moment is not None and moment.game == table.number - 1 and table.is_open
    if table.stage == "lobby" or (was_started_by_this_button and table.is_playing(request.player)):
        join(request)
        return
    if moment and moment.game != table.number:
        raise Refusal(RefusalReason.OLD_BUTTON)
    drop_unavailable(request)
    host = request.prepare_seat()
    request.act(lambda draft: lobby.rematch(draft, host))
    _refresh_the_others(request)
    request.pop_up(_SEATED)
    if request.table.private:
        game_start.deal(request)


def join(request: TableRequest) -> None:
    seat = request.prepare_seat()
    _open_private_chat_if_needed(request)
    is_early = not request.table.is_open and request.incoming.place == "private"
    request.act(lambda draft: (seating.hold_seat if is_early else seating.join)(draft, seat))
    if (index := request.table.index_of(request.player)) is not None:
        request.act(lambda draft: draft.see(index))
    request.pop_up(_SEATED)
    if request.by_phone and request.args:
        request.announce()
        request.reply(general.seated_by_text(request.fmt))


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
    for_two = request.table.traits.option_for_two
    if for_two and for_two in words_of(request.args):
        request.act(lambda draft: lobby.set_options(draft, replace(draft.table.options, **{for_two: True})))
    game_start.deal(request)


def _open_for_friends(request: TableRequest, kind: str, wanted: NewGame) -> None:
    drop_unavailable(request)
    before = request.table
    _open(request, kind, wanted.options, wanted)
    if request.access.group.locked and request.table.settings != before.settings and not request.access.is_admin:
        request.record.table = replace(request.table, settings=before.settings)
        request.reply(request.fmt.say("An admin has locked the settings, so this game keeps them."))
    _refresh_the_others(request)
    if wanted.computers:
        _seat_computers(request, wanted.strength)
    if request.in_group and request.incoming.tapped:
        _turn_menu_into_lobby(request, request.incoming.tapped)
    if request.by_phone:
        request.announce()
        give_invitation(request, with_link=False)
        request.reply(request.fmt.say(general.SMS_FOOTER))


def _against_computers(request: TableRequest, kind: str, wanted: NewGame) -> None:
    fmt = request.fmt
    if request.table.stage == "playing" and not request.incoming.confirmed:
        question = fmt.say(
            "Your game against computers is still going: {game}. End it, and start anew?",
            game=request.context().game_name,
        )
        questions.ask(request, question, fmt.label("Start anew"), fmt.label("Go on with it"))
        return
    if request.table.stage == "playing":
        request.act(lambda draft: end(draft, "finished"))
        request.announce()
    _open(request, kind, replace(wanted.options, party=False), wanted)
    _seat_computers(request, wanted.strength)
    game_start.deal(request)


def _open(request: TableRequest, kind: str, options: Options, wanted: NewGame | None = None) -> None:
    host, table, pace = request.prepare_seat(), request.table, wanted.pace if wanted else None
    as_admin = _overrules_the_host(request)
    settings = replace(table.settings, family=table.settings.family or options.family)
    if not table.number and not settings.language_chosen:
        settings = replace(settings, language=language_of(request.record, request.player).code)
    request.record.table = replace(table, settings=settings)
    request.act(lambda draft: lobby.open_lobby(draft, host, kind, options, pace, as_admin=as_admin))


def _overrules_the_host(request: TableRequest) -> bool:
    return request.table.stage == "lobby" and request.table.host != request.player and request.access.is_admin


def _refresh_the_others(request: TableRequest) -> None:
    """They may have this table down as resting, and may have changed their own settings since it was."""
    app, record = request.app, request.record
    for seat in (*request.table.attending, *request.table.invited):
        if seat.id != request.player and (contact := record.contacts.get(seat.id)):
            person = remember_table(app.repository, seat.id, contact.address, request.table_id, record.group)
            contacts.adopt(record, seat.id, person, is_by_phone(record, seat.id))


def _seat_computers(request: TableRequest, strength: Strength | None) -> None:
    usual: tuple[Strength, ...] = ("easy", "medium")
    for each in usual[: request.table.most - len(request.table.seats)]:
        request.act(partial(seating.add_computer, strength=strength or each))


def _turn_menu_into_lobby(request: TableRequest, menu: int) -> None:
    record = request.record
    if record.board.closing:
        post(record, request.now, GROUP, "shrink", message=record.board.message, text=record.board.closing)
    record.board = Board(menu, board_moment(request.table))
    record.last_message = menu


def _open_private_chat_if_needed(request: TableRequest) -> None:
    context, table = request.context(), request.table
    can_do_without = context.asides and table.settings.pace == "live"
    if table.is_open and table.secret_moves and request.record.contacts[request.player].closed and not can_do_without:
        request.answer.url = context.private_link()
