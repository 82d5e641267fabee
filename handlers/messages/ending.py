"""The end of a game."""

from handlers.core.button_data import write_data
from handlers.core.request import Buttons, Message
from handlers.games.registry import presenter_of
from handlers.games.standings import SCORE_PAD, folded_if_many
from handlers.messages import advice
from handlers.wording.context import RenderContext, in_rows
from handlers.wording.formatter import lines, sentences
from infra.buttons import Button


def ending(context: RenderContext) -> Message:
    fmt, view = context.fmt, context.view
    if view.game is None:
        return Message(sentences(fmt.say("The lobby has closed."), advice.to_play_again(context)))
    again = "" if fmt.buttons else advice.to_play_again(context)
    highlights = lines(*presenter_of(context).highlights(context))
    # The picture tells the same story, and it is what should be on the screen.
    folded = fmt.folded(highlights) if highlights else ""
    text = lines(
        _headline(context),
        folded_if_many(context, _scores(context)),
        presenter_of(context).postscript(context),
        folded,
        again,
    )
    return Message(text, _buttons(context))


def own_ending(context: RenderContext) -> Message:
    """For a private chat, while the group gets the picture."""
    return Message(lines(context.heading(context.game_name), _headline(context), _scores(context)), context.to_group())


def standings(context: RenderContext) -> str:
    fmt, players = context.fmt, context.view.players
    if len(players) > 1 and context.view.traits.one_score(context.view.options):
        return f"{context.names(range(len(players)))}: {players[0].score}"
    notes = {"active": "", "away": f" ({fmt.say('away')})", "left": f" ({fmt.say('gone')})"}
    return fmt.dot.join(
        f"{context.name(at)}{notes[players[at].status]} {players[at].score}" for at in context.standings()
    )


def _scores(context: RenderContext) -> str:
    view = context.view
    return "" if view.traits.one_score(view.options) and presenter_of(context).headline(context) else standings(context)


def _headline(context: RenderContext) -> str:
    fmt, view, game = context.fmt, context.view, context.game_name
    if own := presenter_of(context).headline(context):
        return own
    if view.ending == "idle":
        return fmt.say("🏁 Nobody had played for so long that the game has closed, with no winner.")
    if not view.winners:
        return fmt.say("🏁 The game was finished early, with no winner.")
    if view.winners == (view.viewer,):
        return fmt.say("🏆 <b>You win {game}!</b>", game=game)
    names = context.names(view.winners)
    if len(view.winners) == 1:
        return fmt.say("🏆 <b>{name} wins {game}!</b>", name=names, game=game)
    return fmt.say("🏆 <b>{names} share the win!</b>", names=names)


def _buttons(context: RenderContext) -> Buttons:
    label, view = context.fmt.label, context.view
    # A private table has no statistics of its own, so its button asks for the player's.
    stats = Button(label("📊 Stats"), write_data("stats", table="" if view.private else context.table_id))
    buttons = [context.game_button(label("🔁 Play again"), "rematch", style="primary"), stats]
    if not view.private:
        buttons.append(context.game_button(label("🎲 Another game"), "new"))
    if presenter_of(context).details(context, SCORE_PAD):
        buttons.append(context.game_button(label("📋 Score pad"), "chips", str(SCORE_PAD)))
    return in_rows(buttons, 2)
