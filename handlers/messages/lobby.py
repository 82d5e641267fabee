"""Choosing a game, and its lobby."""

from dataclasses import asdict

from domain.game import Options
from domain.kinds import KINDS
from domain.table.settings import Pace
from handlers.core.request import Buttons, Message
from handlers.games.registry import offered, presenter_of
from handlers.messages import advice
from handlers.messages.settings import family_button, summary
from handlers.wording.context import RenderContext, in_rows
from handlers.wording.formatter import lines, sentences
from infra.languages import translatable

_STRENGTHS = {"easy": translatable("easy"), "medium": translatable("medium"), "hard": translatable("hard")}


def game_menu(context: RenderContext, options: Options, pace: Pace | None) -> Message:
    fmt, entries, choices = context.fmt, [], []
    days = "slow" if (pace or context.view.settings.pace) == "slow" else "daily"
    for kind, game in offered().items():
        name = fmt.say(game.name)
        entries.append(f"{fmt.icon(game.icon)}{fmt.bold(name)}: {fmt.say(game.pitch)}")
        typed = [
            option
            for option, chosen in asdict(options).items()
            if chosen and option in (*KINDS[kind].options, "family")
        ]
        for preset in game.presets:
            args = " ".join(dict.fromkeys((kind, *typed, *preset.words.replace("days", days).split())))
            choices.append(context.game_button(f"{game.icon} {fmt.label(preset.label, game=name)}", "new", args[:36]))
    how_long = fmt.say(
        "For 2 to 12 players. A game takes 15 to 30 minutes in one go, or about four days at one visit a day."
    )
    return Message(fmt.paragraphs(*entries, how_long), in_rows(choices, 1))


def board(context: RenderContext) -> Message:
    fmt, view = context.fmt, context.view
    needs_private = view.secret_moves and context.in_group and not (context.asides and view.settings.pace == "live")
    shut = fmt.listed(context.mentioned(one) for one in view.players if needs_private and one.id in context.unreached)
    text = fmt.paragraphs(
        lines(closing(context), fmt.say(presenter_of(context).pitch), presenter_of(context).goal(context)),
        lines(*(_seat(context, seat) for seat in range(len(view.players)))),
        summary(context),
        fmt.say("🔒 {names}: open our private chat and press Start, so that I can bring you your cards.", names=shut)
        if shut
        else "",
        _readiness(context) or fmt.say("Ready when you are!"),
    )
    return Message(text, (*_buttons(context), *(context.to_private() if shut else ())))


def closing(context: RenderContext) -> str:
    return context.heading(title(context))


def in_words(context: RenderContext) -> str:
    """The lobby, for a reader with no buttons."""
    fmt, view = context.fmt, context.view
    names = context.names(range(len(view.players)))
    opening = fmt.say("{game}, so far with {names}.", game=title(context), names=names)
    if not context.seats(context.reader):
        return sentences(opening, advice.to_join(context))
    if missing := _readiness(context):
        return sentences(opening, missing, advice.to_add_computer(context), advice.to_play_as_two(context))
    return sentences(opening, advice.to_begin(context))


def began(context: RenderContext) -> str:
    fmt, view, presenter = context.fmt, context.view, presenter_of(context)
    names = context.names(range(len(view.players)))
    opening = (
        ""
        if view.traits.alone
        else fmt.say("🎬 <b>{game}</b> begins, with {names}.", game=context.game_name, names=names)
    )
    return lines(sentences(opening, presenter.goal(context)), presenter.opening(context))


def title(context: RenderContext) -> str:
    chosen = [
        label
        for option, label in presenter_of(context).options(context).items()
        if getattr(context.view.options, option)
    ]
    return f"{context.game_name} ({', '.join(chosen)})" if chosen else context.game_name


def _readiness(context: RenderContext) -> str:
    missing = context.view.fewest - len(context.view.players)
    return context.fmt.count("It needs {n} more player.", "It needs {n} more players.", missing) if missing > 0 else ""


def _seat(context: RenderContext, seat: int) -> str:
    fmt, view, player = context.fmt, context.view, context.view.players[seat]
    notes = (
        fmt.say("host") if seat == view.host else "",
        fmt.say("goes first") if seat == view.oldest else "",
        fmt.say(_STRENGTHS[player.computer]) if player.computer else "",
        fmt.say("by SMS") if player.by_phone else "",
    )
    return sentences(f"{seat + 1}. {context.name(seat)}", f"({', '.join(filter(None, notes))})" if any(notes) else "")


def _buttons(context: RenderContext) -> Buttons:
    """Only what could be accepted now."""
    label, view, button = context.fmt.label, context.view, context.game_button
    enough, for_two = len(view.players) >= view.fewest, view.traits.option_for_two
    rows = (
        (
            context.in_group and view.has_room and button(label("Join"), "join", style="primary"),
            button(label("Leave"), "leave"),
            enough and button(label("Begin"), "begin", style="success"),
        ),
        (advice.suits_two(context) and button(label("💞 Begin, just the two of us"), "begin", for_two, "success"),),
        (
            view.traits.oldest_starts
            and view.oldest is None
            and button(label("👴 I’m oldest, so I go first"), "oldest"),
        ),
        (
            view.has_room_for_computer and button(label("🤖 Add a computer"), "addbot"),
            (context.in_group or context.is_host) and family_button(context, button),
        ),
        (
            context.table_button(label("⚙️ Settings"), "settings"),
            context.table_button(label("📖 Rules"), "rules", view.kind),
        ),
        (not context.has_group and context.is_host and button(label("🎲 Another game"), "new"),),
    )
    return tuple(filter(None, (tuple(one for one in row if not isinstance(one, bool)) for row in rows)))
