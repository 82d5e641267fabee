"""What is said away from any one game: greetings, and notices about the bot itself."""

from collections.abc import Sequence

from handlers.core.button_data import write_data
from handlers.core.request import Buttons, Message
from handlers.games.registry import offered
from handlers.messages.puzzle import play_button
from handlers.wording.context import RenderContext
from handlers.wording.formatter import Formatter, lines, sentences
from infra.buttons import Button
from infra.languages import translatable
from infra.records.items import Asked

SLOW_DOWN = translatable("That’s too fast for me, so I’m ignoring it. Wait a few seconds and try again.")
BROKEN = translatable("Something went wrong on my side. Please check [status], and try again.")
TRY_AGAIN = translatable("Telegram didn’t take that. Please tap again.")
DEAD_BUTTON = translatable("That button no longer works.")
HELD_UP = translatable("Got it. Telegram limits how fast I can post here, so it may take a minute to show.")
SAVED = translatable("Saved.")
UNCHANGED = translatable("Nothing has changed.")
CAP_NOTICE = translatable("Could Be Worse: no more texts until midnight UTC. You keep your seat, and your moves count.")
# Translators: STOP and START are the phone carriers' own words, and stay in English.
SMS_FOOTER = translatable("[help] lists commands. STOP opts out.")
OPTED_OUT = translatable("Could Be Worse won’t text you again, and you have left your games. START brings you back.")
START_IS_NOT_BEGIN = translatable("START only turns texts on, and they are on. To begin the game, text [begin].")
LAST_REPLY = translatable("To avoid a loop, I won’t answer that again for an hour. Moves and commands still work.")
NOT_BY_TEXT = translatable("This game uses the adults’ deck, which can’t go by SMS.")


def group_welcome(context: RenderContext) -> Message:
    fmt = context.fmt
    text = fmt.paragraphs(_introduction(fmt), fmt.say("Play in ten minutes, or over a week."))
    new = context.table_button(fmt.label("🎲 New game"), "new", style="primary")
    return Message(text, ((new, context.table_button(fmt.label("📖 Rules"), "rules")),))


def private_welcome(fmt: Formatter) -> Message:
    return Message(
        fmt.paragraphs(_introduction(fmt), fmt.say("They’re best with friends, but you can start right here.")),
        ways_to_play(fmt),
    )


def ways_to_play(fmt: Formatter) -> Buttons:
    alone = (
        Button(fmt.label("🧗 Solo run"), write_data("solo")),
        Button(fmt.label("🤖 With computers"), write_data("new")),
    )
    invite = Button(fmt.label("🔗 Invite friends"), write_data("invite", "new"))
    return (
        (play_button(fmt),),
        alone,
        (invite, Button(fmt.label("👥 Add to a group"), url=fmt.link("startgroup=new"))),
    )


def own_game_menu(fmt: Formatter, options: str = "") -> Message:
    """`options` are those that came with the request, and hold for whichever game is picked."""
    asks = Asked("game", ("new", options))
    if not fmt.buttons:
        text = fmt.say("Which game? Text [new trail] or [new worst]. To play against computers, text [new trail bots].")
        return Message(text, asks=asks)
    text = fmt.say(
        "Play against two computers, with no deadlines. For other opponents, type [new trail hard] or [new worst easy]"
    )
    buttons = (
        (Button(f"{one.icon} {fmt.say(one.name)}", write_data("new", f"{kind} {options}".strip())),)
        for kind, one in offered().items()
    )
    return Message(text, tuple(buttons), asks=asks)


def sms_welcome(fmt: Formatter) -> str:
    pitch = fmt.say(
        "Could Be Worse: party games by text. Got a code? Text [join], the code and your name. Or text [new] or [solo]."
    )
    return sentences(pitch, fmt.say(SMS_FOOTER))


def carrier_help(fmt: Formatter) -> str:
    return sentences(fmt.say("Could Be Worse is a party game by text."), fmt.say(SMS_FOOTER))


def opted_in(fmt: Formatter) -> str:
    return sentences(fmt.say("Welcome back to Could Be Worse."), fmt.say(SMS_FOOTER))


def hint(fmt: Formatter, moves: Sequence[str], nearest: str, can_talk: bool) -> Message:
    """`moves` say how to make each move that waits for the reader. A phone is told of STOP, which it may have meant."""
    meant = fmt.say("Did you mean {guess}?", guess=fmt.command(nearest)) if nearest else ""
    talk = fmt.say("To talk to the table, use [say].") if can_talk and fmt.brief and not meant else ""
    expected = moves[0] if len(set(moves)) == 1 and not meant else ""
    ending = fmt.say("[help] lists what you can do.") if fmt.buttons else fmt.say(SMS_FOOTER)
    text = sentences(fmt.say("I didn’t get that."), meant, expected, talk, ending)
    return Message(text, asks=Asked("yes", (nearest, "")) if nearest else None)


def asked_back(fmt: Formatter, choices: Sequence[str]) -> str:
    if not choices:
        return fmt.say("Is that a yes or a no?")
    return fmt.say("Which do you mean: {choices}?", choices=fmt.language.either(map(fmt.text, choices)))


def language_offer(fmt: Formatter) -> str:
    return fmt.say("To have every message in this language, send [language {code}].", code=fmt.language.code)


def seated_by_text(fmt: Formatter) -> str:
    return sentences(fmt.say(SMS_FOOTER), fmt.say("Other languages: [language]."))


def no_tables(fmt: Formatter) -> Message:
    if not fmt.buttons:
        return Message(fmt.say("You’re not in a game. Text [join], a code and your name, or [new], or [solo]."))
    return Message(fmt.say("You’re not in a game. Here is how to start one."), ways_to_play(fmt))


def no_seat_by_link(fmt: Formatter) -> str:
    return fmt.say("You have no seat at that table. To get one, join in its group.")


def not_allowed(fmt: Formatter, chat: int) -> str:
    return fmt.say("This bot is private. Its host can allow this chat by its id: {id}", id=f"<code>{chat}</code>")


def only_in_private(context: RenderContext, verb: str) -> Message:
    fmt = context.fmt
    link = Button(fmt.label("🔒 Open the private chat"), url=fmt.link(f"start={verb}"))
    return Message(fmt.say("That one works in our private chat."), ((link,),))


def _introduction(fmt: Formatter) -> str:
    games = (f"{fmt.icon(one.icon)}{fmt.bold(fmt.say(one.name))}: {fmt.say(one.pitch)}" for one in offered().values())
    return fmt.paragraphs(fmt.say("👋 I run party games about life’s disasters."), lines(*games))
