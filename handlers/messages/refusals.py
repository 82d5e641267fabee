"""Why something was turned down, and what works instead."""

from collections.abc import Callable

from domain.refusals import Refusal, RefusalReason
from handlers.core.errors import InputError
from handlers.games.registry import presenter_of
from handlers.messages import advice
from handlers.messages.problems import PROBLEMS
from handlers.wording.context import RenderContext
from handlers.wording.formatter import Formatter, sentences
from infra.languages import translatable

_NOT_ASKED = translatable("Not saved: that isn’t the move that is due.")
_REFUSALS = {
    RefusalReason.NO_GAME: translatable("No game is open here."),
    RefusalReason.NOT_BEGUN: translatable("The game hasn’t begun yet."),
    RefusalReason.ALREADY_BEGUN: translatable("The game has already begun."),
    RefusalReason.GAME_RUNNING: translatable("A game is running: {game}."),
    RefusalReason.LOBBY_OPEN: translatable("{host} has a lobby open. It can be replaced after 10 quiet minutes."),
    RefusalReason.NOTHING_TO_REPLAY: translatable("There is no game to play again yet."),
    RefusalReason.TOO_FEW: translatable("Too few players: {have} of {needed}."),
    RefusalReason.TABLE_FULL: translatable("The table is full: it seats {most}."),
    RefusalReason.DECK_TOO_SMALL: translatable(
        "Too few cards suit this game: {have} of {needed}. [deck] shows what can be mixed in."
    ),
    RefusalReason.NO_CARDS_LEFT: translatable("Too few cards are left to deal you in. You can join the next game."),
    RefusalReason.NOT_SEATED: translatable("You have no seat in this game."),
    RefusalReason.HAS_LEFT: translatable("You have no seat in this game."),
    RefusalReason.ALREADY_SEATED: translatable("You’re in."),
    RefusalReason.ALREADY_QUEUED: translatable("You already have a seat in the next game."),
    RefusalReason.KICKED: translatable("You were removed from this table. Only its host or an admin can let you back."),
    RefusalReason.NOT_KICKED: translatable("Nobody has been removed from this table."),
    RefusalReason.NO_SUCH_PLAYER: translatable("That player isn’t in this game."),
    RefusalReason.NOT_HOST: translatable("Only {host}, the host, or a group admin can do that."),
    RefusalReason.NOT_ADMIN: translatable("Only a group admin can do that."),
    RefusalReason.LOCKED: translatable("An admin has locked this group’s settings and decks."),
    RefusalReason.STRANGER: translatable("That belongs to a group that you’re not in."),
    RefusalReason.NOT_FOR_GUESTS: translatable("Only members of the group can do that to its decks."),
    RefusalReason.OLDEST_TAKEN: translatable("{name} was quicker to claim that."),
    RefusalReason.OLDEST_UNUSED: translatable("Age doesn’t matter in this game."),
    RefusalReason.NO_ROOM_FOR_COMPUTER: translatable("There is no seat for a computer just now."),
    RefusalReason.ADULT_DECK_NO_SMS: translatable("This game uses the adults’ deck, which can’t go by SMS."),
    RefusalReason.SMS_NO_ADULT_DECK: translatable("Someone here plays by SMS, where the adults’ deck isn’t allowed."),
    RefusalReason.PAUSED: translatable("⏸ The game is paused."),
    RefusalReason.NOT_PAUSED: translatable("The game isn’t paused."),
    RefusalReason.WAITING_FOR_PLAYERS: "",
    RefusalReason.OLD_BUTTON: translatable("That button is from earlier, and the game has moved on."),
    RefusalReason.TOO_LATE: translatable(
        "That was sent before the current cards came up, so I didn’t use it. [status] shows them."
    ),
    RefusalReason.DOUBLE_TAP: translatable("That looked like a double tap, so I took only the first."),
    RefusalReason.NOTHING_TO_CONFIRM: translatable("Nothing is waiting for your OK."),
    RefusalReason.NUDGED_LATELY: translatable("They were nudged a moment ago. Try again in {minutes} min."),
    RefusalReason.NOBODY_TO_NUDGE: translatable("There is nobody to nudge. The day stays open for those who are away."),
    RefusalReason.QUIET_HOURS: translatable("It’s quiet hours, so no nudging. The clock is stopped too."),
    RefusalReason.NOT_YOUR_TURN: translatable("It isn’t your turn."),
    RefusalReason.NO_SUCH_GAP: translatable("Not saved: your ranges go from A to {last}."),
    RefusalReason.NO_PASS: translatable("The puzzle has no passing, and a guess can’t hurt. Pick a range."),
    RefusalReason.WANTS_GUESS: _NOT_ASKED,
    RefusalReason.WANTS_RED_CARD: translatable("Not saved: red cards come first."),
    RefusalReason.WANTS_RANKING: translatable("That isn’t the move that is due: it’s time to rank."),
    RefusalReason.WANTS_NEXT: _NOT_ASKED,
    RefusalReason.VICTIM_PLAYS_NO_RED: translatable("The Victim plays no red card. Your ranking comes next."),
    RefusalReason.RED_ALREADY_ANSWERED: translatable("You’ve had your go at the red cards. Ranking comes next."),
    RefusalReason.ALREADY_WRITTEN: translatable("Not saved: you have written your one red card of this game."),
    RefusalReason.NOTHING_TO_EXPLAIN: translatable("That is for the Victim, once they have ranked their own hand."),
    RefusalReason.ALREADY_EXPLAINED: translatable("That round has your line already. [unsay] takes it back."),
    RefusalReason.NOTHING_TO_CONTEST: translatable(
        "You can object to a card that you have missed, once its rating is shown."
    ),
    RefusalReason.ALREADY_OBJECTED: translatable("You have made your one objection of this game."),
    RefusalReason.OBJECTION_OPEN: translatable("One objection at a time: the vote on the last is still open."),
    RefusalReason.REPEATED: translatable("That came twice, so I played it only once."),
    RefusalReason.FROM_THE_NEXT_ROUND: translatable("You play from the next round."),
    RefusalReason.FROM_THE_NEXT_DAY: translatable("You play from the next day."),
    RefusalReason.DONE_FOR_TODAY: translatable("You have nothing left to play today."),
    RefusalReason.OFFERS_RED_CARD: translatable("Not saved: you have ranked all of today’s hands."),
    RefusalReason.NOTHING_TO_CHANGE: translatable("You have no such ranking that can still be changed."),
    RefusalReason.NO_SUCH_RED_CARD: translatable("Not saved: there is no such red card or scenario."),
    RefusalReason.SCENARIO_COVERED: translatable(
        "Someone was quicker to put a red card on {letter}. You keep yours: pick another scenario, or pass."
    ),
}


def waiting_for(context: RenderContext) -> str:
    names = context.names(context.view.awaited)
    return context.fmt.say("Waiting for {names}.", names=names) if names else ""


def _what_is_due(context: RenderContext, player: str) -> str:
    view = context.view
    is_asked = view.may_move or any(view.players[seat].id == player for seat in view.awaited)
    if is_asked and context.in_group and view.secret_moves and not view.step_traits.ceremony:
        return context.fmt.say("Make your move in private, by the button on the board.")
    return presenter_of(context).how_to_move(context.fmt, view.phase) if is_asked else waiting_for(context)


_ADVICE: dict[RefusalReason, Callable[[RenderContext, str], str]] = {
    RefusalReason.NO_GAME: lambda context, player: advice.to_play_again(context),
    RefusalReason.NOTHING_TO_REPLAY: lambda context, player: advice.to_play_again(context),
    RefusalReason.GAME_RUNNING: advice.to_finish,
    RefusalReason.LOBBY_OPEN: lambda context, player: "" if context.seats(player) else advice.to_join(context),
    RefusalReason.TOO_FEW: lambda context, _: sentences(
        advice.to_add_computer(context), advice.to_play_as_two(context)
    ),
    RefusalReason.NOT_SEATED: advice.to_join,
    RefusalReason.HAS_LEFT: advice.to_join,
    RefusalReason.PAUSED: advice.to_resume,
    RefusalReason.WAITING_FOR_PLAYERS: lambda context, player: advice.too_few(context),
    RefusalReason.NOT_YOUR_TURN: lambda context, player: waiting_for(context),
    RefusalReason.DONE_FOR_TODAY: _what_is_due,
    RefusalReason.OFFERS_RED_CARD: _what_is_due,
    RefusalReason.WANTS_GUESS: _what_is_due,
    RefusalReason.WANTS_RED_CARD: _what_is_due,
    RefusalReason.WANTS_RANKING: _what_is_due,
    RefusalReason.WANTS_NEXT: _what_is_due,
    RefusalReason.NO_SUCH_RED_CARD: _what_is_due,
}


def refusal(fmt: Formatter, error: Refusal | InputError, context: RenderContext | None = None, player: str = "") -> str:
    facts = {name: fmt.text(fact) if isinstance(fact, str) else fact for name, fact in error.facts.items()}
    if isinstance(error, InputError):
        nearest = fmt.say("Did you mean {guess}?", guess=facts["nearest"]) if facts.get("nearest") else ""
        return sentences(*(fmt.say(sentence, **facts) for sentence in PROBLEMS[error.problem]), nearest)
    if context is None:
        return fmt.say(_REFUSALS[error.why], **facts)
    why = fmt.say(_REFUSALS[error.why], **{"game": context.game_name, "host": advice.host_name(context)} | facts)
    if error.why is RefusalReason.NOT_HOST and not context.has_group:
        why = fmt.say("Only {host}, the host, can do that.", **facts)
    return sentences(why, _ADVICE[error.why](context, player) if error.why in _ADVICE else "")
