"""Commands that only show something."""

from handlers.messages import general, lobby
from handlers.messages.rules import rules
from handlers.messages.stats import group_stats
from handlers.outbox.migration import repost
from handlers.outbox.queue import post, post_prompt
from handlers.parsing.text import words_of
from handlers.request import Message
from handlers.tables.request import TableRequest
from infra.decks.builtin import references
from infra.records.items import Group
from infra.records.keys import group_key
from infra.records.table import GROUP


def show_status(request: TableRequest) -> None:
    if request.in_group and request.table.stage == "lobby":
        repost(request.record, request.now)
        return
    if request.table.traits.against_own_best:
        # Swaps a card that has come up at another table meanwhile.
        request.act(lambda draft: None)
        request.announce()
    post(request.record, request.now, request.reader, "status", about=request.player, direct=True)
    _offer_move(request)


def arrive(request: TableRequest) -> None:
    """A player has opened the private chat by this table's link."""
    if request.table.stage == "lobby":
        request.reply(Message(lobby.ALL_SET, request.context().to_group()))
    elif not _offer_move(request):
        show_status(request)
    _refresh_board(request)


def reopen(request: TableRequest) -> None:
    """A player who could not be reached can be now."""
    if request.table.index_of(request.player) in request.table.awaited():
        _offer_move(request)
    _refresh_board(request)


def show_rules(request: TableRequest) -> None:
    kind, deck = game_named_in(request.args), request.table.settings.trail_decks[0]
    deck = deck if request.app.config.after_dark else ""
    request.reply(rules(request.context().fmt, kind, references(deck)))
    if kind != "worst":
        post(request.record, request.now, request.reader, "scale", about=deck)


def show_help(request: TableRequest) -> None:
    request.reply(general.help_text(request.context().fmt, in_group=True, sms_on=request.app.config.twilio is not None))


def show_stats(request: TableRequest) -> None:
    group = request.app.repository.find(group_key(request.record.group), Group) or Group()
    request.reply(group_stats(request.context().fmt, group.stats))


def greet(request: TableRequest) -> None:
    if request.table.is_open:
        request.record.chat_closed = False
        repost(request.record, request.now)
    else:
        request.reply(general.group_welcome(request.context()))


def point_to_private(request: TableRequest) -> None:
    request.reply(general.only_in_private(request.context(), request.incoming.command.verb))


def game_named_in(args: str) -> str | None:
    words = words_of(args)
    return "worst" if "worst" in words else "trail" if {"trail", "pain", "solo"} & set(words) else None


def _offer_move(request: TableRequest) -> bool:
    seat = request.table.index_of(request.player)
    offered = not request.in_group and seat is not None and request.table.may_move(seat)
    if offered:
        post_prompt(request.record, request.now, request.player, direct=True)
    return offered


def _refresh_board(request: TableRequest) -> None:
    if request.record.board.message:
        post(request.record, request.now, GROUP, "board")
