"""Commands that only show something."""

from dataclasses import replace

from domain.refusals import Refusal, RefusalReason
from domain.stats import Stats, Tally
from domain.table.rights import Right
from handlers.commands.own_words import typed_in_an_aside
from handlers.commands.play import offer_move
from handlers.core.errors import InputError, InputProblem
from handlers.core.request import Command, Message
from handlers.games.presenter import Presenter
from handlers.games.registry import PRESENTERS, offered, presenter_of
from handlers.messages import general
from handlers.messages.fears import group_fears
from handlers.messages.stats import group_stats, stats_of_one
from handlers.outbox.migration import repost
from handlers.outbox.queue import post, post_prompt
from handlers.outbox.schedule import board_moment
from handlers.parsing.text import folded, words_of
from handlers.tables.request import TableRequest
from handlers.wording.formatter import Formatter
from infra.decks.builtin import references
from infra.records.table import GROUP

ONESELF = ("me", "my", "mine")
_EVERYONE = ("", "table", "group", "all", "everyone")
_JOINING_WORDS = ("for", "of", "the", "this", "our")


def show_status(request: TableRequest) -> None:
    record, table = request.record, request.table
    if table.stage == "lobby" and request.in_group:
        repost(record, request.now)
        return
    if table.stage == "lobby" and not record.chat and not request.by_phone and table.seat_of(request.player):
        post_prompt(record, request.now, request.player, direct=True)
        return
    if table.traits.alone:
        # Swaps a card that has come up at another table meanwhile.
        request.act(lambda draft: None)
        request.announce()
    spoken = request.popup_fmt.language.code
    post(record, request.now, request.reader, "status", about=request.player, language=spoken, direct=True)
    if request.in_group and (not board_moment(table) or table.step_traits.ceremony):
        repost(record, request.now)
    offer_move(request)


def arrive(request: TableRequest) -> None:
    """A player has opened the private chat by this table's link."""
    if request.table.stage == "lobby" and request.record.chat and request.table.seat_of(request.player):
        ready = request.fmt.say("You’re all set. Your cards will arrive here once the game begins.")
        request.reply(Message(ready, request.context().to_group()))
    elif not offer_move(request):
        request.require(Right.SEE)
        show_status(request)
    _refresh_board(request)


def reopen(request: TableRequest) -> None:
    """A player who could not be reached can be now."""
    if request.table.index_of(request.player) in request.table.awaited():
        offer_move(request)
    _refresh_board(request)


def show_round(request: TableRequest) -> None:
    context = request.context(fmt=request.own_fmt)
    details = presenter_of(context).details(context, int(request.args[:9])) if request.args.isdigit() else ""
    if not details:
        raise Refusal(RefusalReason.OLD_BUTTON)
    request.reply(details)


def show_rules(request: TableRequest) -> None:
    games, deck = games_named_in(request.args), request.table.settings.trail_decks[0]
    deck = deck if request.app.config.after_dark and not request.by_phone and not request.table.settings.family else ""
    request.reply(rules_of(request.fmt, games, deck))
    if any(game.has_scale for game in games):
        post(request.record, request.now, request.reader, "scale", about=deck)


def games_named_in(args: str) -> list[Presenter]:
    """Every game, if none is."""
    words = set(words_of(args))
    return [game for game in PRESENTERS.values() if words & set(game.typed_as)][:1] or list(offered().values())


def rules_of(fmt: Formatter, games: list[Presenter], deck: str = "") -> str:
    return fmt.paragraphs(*(game.rules(fmt, references(deck)) for game in games))


def show_stats(request: TableRequest) -> None:
    stats = _stats_by_todays_names(request)
    named = (stats_of_one(request.fmt, stats, tally) for tally in _named_in(request, stats))
    request.reply(request.fmt.paragraphs(*named) or group_stats(request.fmt, stats))


def show_fears(request: TableRequest) -> None:
    stats = _stats_by_todays_names(request)
    request.reply(group_fears(request.fmt, _named_in(request, stats) or stats.tallies.values()))


def greet(request: TableRequest) -> None:
    if request.table.is_open:
        request.record.chat_closed = False
        repost(request.record, request.now)
    else:
        request.reply(general.group_welcome(request.context()))


def hint(request: TableRequest) -> Command | None:
    if request.incoming.text and (meant := typed_in_an_aside(request)):
        return meant
    request.answer.refused = True
    request.reply(general.hint(request.own_fmt, (), request.args, can_talk=False))
    return None


def point_to_private(request: TableRequest) -> None:
    request.reply(general.only_in_private(request.context(), request.incoming.command.verb))


def _named_in(request: TableRequest, stats: Stats) -> list[Tally]:
    """Those whom `/stats Bo` asks about. None, if it asks about everyone."""
    name = " ".join(word for word in folded(request.args).split() if word not in _JOINING_WORDS)
    if name in _EVERYONE or not stats.tallies:
        return []
    asker = request.player if name in ONESELF else None
    named = [one for player, one in stats.tallies.items() if folded(one.name) == name or player == asker]
    if not named:
        raise InputError(InputProblem.EXTRA_WORDS, words=request.args[:40])
    return named


def _stats_by_todays_names(request: TableRequest) -> Stats:
    stats, names = request.access.group.stats, {seat.id: seat.name for seat in request.table.known}
    return replace(
        stats, tallies={one: replace(tally, name=names.get(one, tally.name)) for one, tally in stats.tallies.items()}
    )


def _refresh_board(request: TableRequest) -> None:
    if request.record.board.message:
        post(request.record, request.now, GROUP, "board")
