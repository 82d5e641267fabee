"""What is said away from any one game: greetings, help, and notices about the bot itself."""

from collections.abc import Sequence

from domain.solo.game import SoloView
from domain.trail.view import TrailView
from domain.worst.view import WorstView
from handlers.messages.context import RenderContext
from handlers.messages.formatter import Formatter, clipped, lines, sentences
from handlers.parsing.button_data import write_data
from handlers.request import Buttons, Message
from infra.buttons import Button

DESCRIPTION = (
    "Two party games about ranking life's disasters, for a group chat, in ten minutes or over a week.\n\n"
    "Pain Trail: guess where a misfortune fits on your trail of misery.\n"
    "Worst Case: predict how your friends rank five scenarios.\n\n"
    "Add me to a group, or press Start to play on your own."
)
SHORT_DESCRIPTION = "Party games about ranking life's disasters. Add me to a group, or play solo."
GROUP_COMMANDS = (
    ("new", "Start a game"),
    ("join", "Take a seat"),
    ("status", "Where things stand"),
    ("nudge", "Remind whoever is up"),
    ("rules", "How to play"),
    ("addbot", "Seat a computer player"),
    ("settings", "Pace, quiet hours and time zone"),
    ("deck", "Choose cards, or add your own"),
    ("stats", "Wins, and who knows whom best"),
    ("leave", "Leave the game"),
    ("finish", "End the game early"),
    ("help", "Every command"),
)
PRIVATE_COMMANDS = (
    ("status", "Where things stand, and your move"),
    ("games", "Your games, and which wait for you"),
    ("solo", "A run on your own"),
    ("new", "Play against computers"),
    ("rules", "How to play"),
    ("stats", "Your record"),
    ("help", "Every command"),
    ("forget", "Erase what is stored about you"),
)

SLOW_DOWN = "That's too fast for me, so I'm ignoring it. Wait a few seconds and try again."
BROKEN = "Something went wrong on my side. Please check /status, and try again."
BROKEN_BY_TEXT = "Something went wrong on my side. Please text STATUS, and try again."
TRY_AGAIN = "Telegram didn’t take that. Please tap again."
DEAD_BUTTON = "That button no longer works."
CAP_NOTICE = (
    "Could Be Worse: today's text limit is used up, so I'm quiet until midnight UTC. You keep your seat, "
    "and your moves still count."
)
NAMELESS = "Player"
SAID = "Sent."
FORGOTTEN = "Done. Your name, number and statistics are erased, and you have left your games."
SMS_FOOTER = "MENU lists commands. STOP opts out."
SMS_WELCOME = (
    "Could Be Worse: party games by text. Got a code? Text JOIN, the code and your name. "
    f"Or text NEW WORST, NEW TRAIL or SOLO. {SMS_FOOTER}"
)
OPTED_OUT = "Could Be Worse won't text you again, and you have left your games with friends. START brings you back."
START_IS_NOT_BEGIN = "START only turns texts on, and they are on. To begin the game, text BEGIN."
SMS_MENU = (
    "Start: NEW TRAIL or NEW WORST + your name (or + BOTS), JOIN code name, SOLO\n"
    "Table: BEGIN, ADDBOT, INVITE (or INVITE OFF), OLDEST, STATUS, GAMES, SAY words, NUDGE, LEAVE, REMATCH\n"
    "Moves: B, 1 C, CAEBD, PASS\n"
    "Host: SKIP, PAUSE, RESUME, KICK or READMIT name, FINISH, SETTINGS, DECK, ADDCARD\n"
    "Also: RULES, STATS, FORGET. STOP opts out."
)

_INTRO = (
    "I run two party games about life’s disasters.\n\n"
    "🥾 <b>Pain Trail</b>: guess where a misfortune fits among your cards, by its hidden misery rating.\n"
    "😱 <b>Worst Case</b>: predict how your friends rank five scenarios."
)


def group_welcome(context: RenderContext) -> Message:
    text = f"👋 {_INTRO}\n\nPlay in ten minutes or over a week. /new starts a game, and /rules teaches them."
    buttons = (context.table_button("🎲 New game", "new", style="primary"), context.table_button("📖 Rules", "rules"))
    return Message(text, (buttons,))


def private_welcome(bot: str) -> Message:
    text = f"👋 {_INTRO}\n\nThey’re best with friends, but you can start right here."
    add = Button("👥 Add me to a group", url=f"https://t.me/{bot}?startgroup=new")
    return Message(text, ((Button("🧗 Solo run", write_data("solo")),), *_against_computers(), (add,)))


def own_game_menu(fmt: Formatter) -> Message:
    if fmt.brief:
        return Message("Which game? Text NEW TRAIL or NEW WORST, then your name. Add BOTS to play against computers.")
    harder = f"For other opponents, type {fmt.command('new trail hard')} or {fmt.command('new worst easy')}"
    return Message(f"Play against two computers, with no deadlines. Which game?\n\n{harder}", _against_computers())


def help_text(fmt: Formatter, in_group: bool, sms_on: bool) -> str:
    if fmt.brief:
        return SMS_MENU
    command = fmt.command
    return fmt.paragraphs(
        lines(
            fmt.bold("Play"),
            "/new a game, /join it, /begin, /leave, /rematch" if in_group else "/solo run, /new game against computers",
            "/status shows where things stand, and /rules how to play"
            + ("" if in_group else "\n/games lists your tables"),
            "/addbot seats a computer, /oldest claims the first turn as Victim, /nudge reminds whoever is up",
            "/invite a friend to play by SMS, and /say something to them" if sms_on else "",
        ),
        lines(
            fmt.bold("Moves have buttons, or type them"),
            f"{command('guess B')}, {command('worse 1 C')}, {command('rank C A E B D')}, /pass",
        ),
        lines(fmt.bold("Host or admin"), "/skip, /kick, /readmit, /pause, /resume, /finish, /settings, /deck"),
        lines(fmt.bold("Also"), "/addcard adds an inside joke, /stats keeps score, /forget erases you"),
    )


def hint(fmt: Formatter, phases: Sequence[str]) -> str:
    """`phases` are those of the tables that wait for the reader."""
    forms = {"guess": "a gap's letter, like B, or PASS", "worse": "a red card, like 1 C, or PASS"}
    forms["rank"] = "five letters, mildest first, like CAEBD"
    expected = f"Reply with {forms[phases[0]]}." if len(set(phases)) == 1 else ""
    talk = "" if not fmt.brief else "SAY and your words talks to the table."
    return sentences("I didn't get that.", expected, talk, f"{fmt.command('help')} lists the commands.")


def carrier_help() -> str:
    return f"Could Be Worse is a party game by text. {SMS_FOOTER}"


def opted_in() -> str:
    return f"Welcome back to Could Be Worse. {SMS_FOOTER}"


def no_tables(fmt: Formatter) -> str:
    if fmt.brief:
        return "You're not in a game. Text JOIN, a code and your name, or NEW WORST and your name, or SOLO."
    return "You’re not in a game. Try /solo, or /new against computers, or add me to a group."


def no_seat_by_link() -> str:
    return "You don’t have a seat at that table. To get one, tap Join in its group."


def not_allowed(chat: int) -> str:
    return f"This bot is private. Its host can allow this chat by its id: <code>{chat}</code>"


def only_in_private(context: RenderContext, verb: str) -> Message:
    return Message(
        f"/{verb} works in our private chat.", ((Button("Open it", url=context.fmt.link(f"start={verb}")),),)
    )


def forget_question(fmt: Formatter) -> Message:
    what = (
        "This erases your name, number and statistics everywhere, and takes you out of your games. It can't be undone."
    )
    button = Button("Yes, forget me", write_data("forget", "me"), style="danger")
    return Message(sentences(what, "" if not fmt.brief else "Text FORGET ME to go ahead."), ((button,),))


def which_table(fmt: Formatter, contexts: Sequence[RenderContext], message: str) -> Message:
    choices = (f"{number} {table_label(context)}{_in_play(context)}" for number, context in enumerate(contexts, 1))
    question = sentences("Which game is that for?", "" if not fmt.brief else "Reply with its number.")
    return Message(lines(question, *choices), _table_buttons(contexts, "which", message))


def games_list(fmt: Formatter, contexts: Sequence[RenderContext]) -> Message:
    if not contexts:
        return Message(no_tables(fmt))
    text = lines(fmt.bold("Your games:"), *(f"{table_label(context)}: {_standing(context)}" for context in contexts))
    return Message(text, _table_buttons(contexts, "status"))


def _table_buttons(contexts: Sequence[RenderContext], verb: str, args: str = "") -> Buttons:
    """Numbered where they would look alike, as two topics of one group do."""
    labels = [_plain_label(context) for context in contexts]
    if len(set(labels)) < len(labels):
        labels = [f"{number} {label}" for number, label in enumerate(labels, 1)]
    return tuple((context.table_button(label, verb, args),) for context, label in zip(contexts, labels, strict=True))


def table_label(context: RenderContext) -> str:
    return context.fmt.name(_plain_label(context))


def _plain_label(context: RenderContext) -> str:
    view = context.view
    if view.private:
        return context.game_name if view.kind == "solo" else f"{context.game_name} against computers"
    others = [player.name for seat, player in enumerate(view.players) if seat != view.viewer][:3]
    if context.title:
        return f"{context.game_name} in {context.title}"
    return f"{context.game_name} with {', '.join(others)}" if others else context.game_name


def _in_play(context: RenderContext) -> str:
    """How a reader tells two tables apart, where the prompts gave them no name or the same one."""
    game = context.view.game
    if isinstance(game, WorstView):
        return f": Victim {context.name(game.victim)}"
    card = game.card if isinstance(game, TrailView | SoloView) else None
    return f': "{context.fmt.text(clipped(card.text, 30))}"' if card else ""


def _standing(context: RenderContext) -> str:
    view = context.view
    if view.viewer in view.awaited:
        return sentences(context.fmt.icon("👉") + context.fmt.bold("your move."), context.time_left())
    if view.viewer is None:
        return "you're in the next game"
    if view.players[view.viewer].status == "away":
        return "you're away"
    if view.awaited:
        return f"waiting for {context.names(view.awaited)}"
    return "in the lobby" if view.stage == "lobby" else "paused" if view.paused else "waiting for players"


def _against_computers() -> tuple[tuple[Button, ...], ...]:
    return (
        (Button("🥾 Pain Trail against computers", write_data("new", "trail")),),
        (Button("😱 Worst Case against computers", write_data("new", "worst")),),
    )
