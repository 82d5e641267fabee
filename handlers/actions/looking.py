"""Commands that only show something."""

from domain.kinds import Kind
from handlers.actions.visit import Visit
from handlers.outbox.letters import post, post_prompt
from handlers.outbox.migration import repost
from handlers.parsing.commands import words_of
from handlers.request import Message
from handlers.wording import general, lobby
from handlers.wording.rules import rules
from handlers.wording.stats import group_stats
from infra.decks.builtin import references
from infra.records.keys import group_key
from infra.records.room import GROUP
from infra.records.shapes import Group


def show_status(visit: Visit) -> None:
    if visit.in_group and visit.table.stage == "lobby":
        repost(visit.room, visit.now)
        return
    if visit.table.kind == "solo":
        # Swaps a card that has come up at another table meanwhile.
        visit.act(lambda turn: None)
        visit.announce()
    post(visit.room, visit.now, visit.reader, "status", about=visit.player, direct=True)
    _offer_move(visit)


def arrive(visit: Visit) -> None:
    """A player has opened the private chat by this table's link."""
    if visit.table.stage == "lobby":
        visit.reply(Message(lobby.ALL_SET, visit.scene().to_group()))
    elif not _offer_move(visit):
        show_status(visit)
    _refresh_board(visit)


def reopen(visit: Visit) -> None:
    """A player who could not be reached can be now."""
    if visit.table.index_of(visit.player) in visit.table.awaited():
        _offer_move(visit)
    _refresh_board(visit)


def show_rules(visit: Visit) -> None:
    kind, deck = game_named_in(visit.args), visit.table.settings.trail_decks[0]
    deck = deck if visit.app.config.after_dark else ""
    visit.reply(rules(visit.scene().voice, kind, references(deck)))
    if kind != "worst":
        post(visit.room, visit.now, visit.reader, "scale", about=deck)


def show_help(visit: Visit) -> None:
    visit.reply(general.help_text(visit.scene().voice, in_group=True, sms_on=visit.app.config.twilio is not None))


def show_stats(visit: Visit) -> None:
    group = visit.app.archive.find(group_key(visit.room.group), Group) or Group()
    visit.reply(group_stats(visit.scene().voice, group.stats))


def greet(visit: Visit) -> None:
    if visit.table.is_open:
        visit.room.chat_closed = False
        repost(visit.room, visit.now)
    else:
        visit.reply(general.group_welcome(visit.scene()))


def point_to_private(visit: Visit) -> None:
    visit.reply(general.only_in_private(visit.scene(), visit.request.command.verb))


def ask_before_forgetting(visit: Visit) -> None:
    visit.reply(general.forget_question(visit.scene().voice))


def game_named_in(args: str) -> Kind | None:
    words = words_of(args)
    return "worst" if "worst" in words else "trail" if {"trail", "pain", "solo"} & set(words) else None


def _offer_move(visit: Visit) -> bool:
    seat = visit.table.index_of(visit.player)
    offered = not visit.in_group and seat is not None and visit.table.may_move(seat)
    if offered:
        post_prompt(visit.room, visit.now, visit.player, direct=True)
    return offered


def _refresh_board(visit: Visit) -> None:
    if visit.room.board.message:
        post(visit.room, visit.now, GROUP, "board")
