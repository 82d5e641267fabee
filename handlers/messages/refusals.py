"""Why something was turned down, and what works instead. `[join]` is a command, written as the channel writes it."""

import re

from domain.refusals import Refusal, RefusalReason
from handlers.messages.formatter import Formatter
from handlers.parsing.errors import InputError, InputProblem

_RANK = "Give all five letters, mildest first, like [rank C A E B D]"

_REFUSALS = {
    RefusalReason.NO_GAME: "No game is open here. [new] starts one.",
    RefusalReason.NOT_BEGUN: "The game hasn't begun. Send [begin] when everyone is in.",
    RefusalReason.ALREADY_BEGUN: "The game has already begun. [status] shows where it stands.",
    RefusalReason.GAME_RUNNING: (
        "{game} is running. {finishers} can end it with [finish]. [status] shows where it stands."
    ),
    RefusalReason.LOBBY_OPEN: (
        "{host}'s {game} lobby is open. You can [join] it, or replace it once it has been quiet for 10 minutes."
    ),
    RefusalReason.NOTHING_TO_REPLAY: "There is no game to play again yet. [new] starts one.",
    RefusalReason.TOO_FEW: (
        "{game} needs {needed} players and has {have}. Wait for friends, or [addbot] seats a computer."
    ),
    RefusalReason.TABLE_FULL: "The table is full: it seats {most}.",
    RefusalReason.DECK_TOO_SMALL: (
        "This game needs {needed} cards{rated}, and the deck has {have}. Mix in another with [deck]."
    ),
    RefusalReason.NO_CARDS_LEFT: "There aren't enough cards left to deal you in. You can join the next game.",
    RefusalReason.NOT_SEATED: "You're not in this game. [join] first.",
    RefusalReason.ALREADY_SEATED: "You're already in.",
    RefusalReason.ALREADY_QUEUED: "You already have a seat in the next game.",
    RefusalReason.HAS_LEFT: "You left this game. [join] takes your seat back.",
    RefusalReason.KICKED: "You were removed from this game. Only the host or an admin can [readmit] you.",
    RefusalReason.NOT_KICKED: "Nobody has been removed from this game.",
    RefusalReason.NO_SUCH_PLAYER: "That player isn't in this game.",
    RefusalReason.NOT_HOST: "Only {finishers_lower} can do that.",
    RefusalReason.NOT_ADMIN: "Only a group admin can do that.",
    RefusalReason.LOCKED: "An admin has locked this group's settings and decks.",
    RefusalReason.STRANGER: "That belongs to a group that you're not in.",
    RefusalReason.NOT_FOR_GUESTS: "The group's decks can be changed only from the group.",
    RefusalReason.OLDEST_TAKEN: "{name} claimed to be the oldest first.",
    RefusalReason.OLDEST_UNUSED: "Age only matters in Worst Case.",
    RefusalReason.NO_ROOM_FOR_COMPUTER: "This game has begun, and has no empty seat for a computer.",
    RefusalReason.ADULT_DECK_NO_SMS: (
        "This table uses the adults' deck, which phone carriers don't allow by SMS. The host can change it with [deck]."
    ),
    RefusalReason.SMS_NO_ADULT_DECK: "Someone here plays by SMS, and phone carriers don't allow the adults' deck.",
    RefusalReason.PAUSED: "The game is paused. The host or an admin can [resume] it.",
    RefusalReason.NOT_PAUSED: "The game isn't paused.",
    RefusalReason.WAITING_FOR_PLAYERS: "The game is waiting for more players. [addbot] seats a computer.",
    RefusalReason.OLD_BUTTON: "That button is from earlier, and the game has moved on. [status] shows where it stands.",
    RefusalReason.TOO_LATE: "That was sent before the current cards came up, so I didn't use it. [status] shows them.",
    RefusalReason.NOTHING_TO_CONFIRM: "Nothing is waiting for your OK.",
    RefusalReason.NUDGED_LATELY: "They were nudged a moment ago. Try again in {minutes} min.",
    RefusalReason.QUIET_HOURS: "It's quiet hours, so no nudging. The clock is stopped too.",
    RefusalReason.NOT_YOUR_TURN: "It isn't your turn. We're waiting for {awaited}.",
    RefusalReason.NO_SUCH_GAP: "Your trail's gaps go from A to {last}.",
    RefusalReason.WANTS_GUESS: "This is Pain Trail: name a gap, like [guess B], or [pass].",
    RefusalReason.WANTS_RED_CARD: "Red cards come first. Play one, like [worse 1 C], or [pass]. The Victim just waits.",
    RefusalReason.WANTS_RANKING: f"It's time to rank. {_RANK}",
    RefusalReason.VICTIM_PLAYS_NO_RED: "The Victim plays no red card. Your ranking comes next.",
    RefusalReason.RED_ALREADY_ANSWERED: "You've had your go at the red cards. Ranking comes next.",
    RefusalReason.NO_SUCH_RED_CARD: "Pick red card 1 or 2, and a scenario from A to E, like [worse 1 C]",
    RefusalReason.SCENARIO_COVERED: (
        "Someone has already put a red card on {letter}. You keep yours: pick another scenario, or pass."
    ),
}

_PROBLEMS = {
    InputProblem.UNKNOWN_COMMAND: "I didn't understand that. [help] lists what I know.",
    InputProblem.UNKNOWN_OPTION: (
        'I don\'t know "{word}". Try [new trail] or [new worst], then any of: quick, together, nored, live, '
        "daily, slow."
    ),
    InputProblem.OPTION_FOR_OTHER_GAME: (
        '"{option}" belongs to the other game: together is for Pain Trail, and nored for Worst Case.'
    ),
    InputProblem.NO_GAP: "Name one gap by its letter, like [guess B]",
    InputProblem.NO_RED_CARD: "Name a red card and a scenario, like [worse 1 C]",
    InputProblem.NO_RANKING: _RANK,
    InputProblem.RANKING_MISSING: f"Not saved: your ranking is missing {{letters}}. {_RANK}",
    InputProblem.RANKING_REPEATED: f"Not saved: you repeated {{letters}}. {_RANK}",
    InputProblem.RANKING_STRAY: f"Not saved: there is no scenario {{letter}}. {_RANK}",
    InputProblem.RANKING_BARE_NUMBERS: (
        "Not saved: are those numbers places or chips? Give letters, mildest first, like [rank C A E B D], "
        "or chips, like [rank A2 B4 C1 D5 E3]"
    ),
    InputProblem.RANKING_BAD_CHIPS: (
        "Not saved: a chip is missing or repeated. Use 1 to 5 once each, like [rank A2 B4 C1 D5 E3]"
    ),
    InputProblem.RANKING_BOTH_WAYS: f"Not saved: the signs point both ways. {_RANK}",
    InputProblem.SECRET_IN_GROUP: "Shh! That move is secret, so I didn't take it. Send it in our private chat.",
    InputProblem.MASKED: (
        "You're posting anonymously, so I can't give you a seat. Tap a button instead, or post as yourself."
    ),
    InputProblem.NOT_IN_GROUP: "That belongs to a group that you're not in.",
    InputProblem.GROUP_NOT_ALLOWED: "This bot is private now, and no longer plays in that group.",
    InputProblem.NEEDS_OTHER_PEOPLE: (
        "That's for a game with friends, and you're not in one. [help] shows how to start one."
    ),
    InputProblem.WHICH_PLAYER: "Who? Add one of these names: {names}.",
    InputProblem.UNKNOWN_STRENGTH: "A computer can be easy, medium or hard, like [addbot hard]",
    InputProblem.UNKNOWN_SETTING: (
        "I don't know that setting. Try [settings daily], [settings quiet 22-8] or [settings zone Paris]"
    ),
    InputProblem.BAD_QUIET_HOURS: (
        "Quiet hours need a start and an end, at most 16 hours apart, like [settings quiet 22-8]"
    ),
    InputProblem.UNKNOWN_ZONE: (
        "I don't know that time zone. Try the nearest big city, like [settings zone Paris], or UTC+2."
    ),
    InputProblem.NOTHING_TO_SAY: "Put your message after the command, like [say good luck]",
    InputProblem.SAID_TOO_MUCH: "Not sent: that is over {most} characters.",
    InputProblem.NOBODY_TEXTING: "Nobody here plays by SMS, so everyone can already see that.",
    InputProblem.SMS_OFF: "SMS isn't set up for this bot.",
    InputProblem.NEEDS_NAME: "What name should the others see? Reply with just that, or text {example} Sam",
    InputProblem.NUMBER_AS_NAME: "The other players see your name, so don't put a phone number in it.",
    InputProblem.WRONG_CODE: "That code is wrong, or has expired. Text JOIN, the 6-character code, and your name.",
    InputProblem.TOO_MANY_CODES: "Too many wrong codes. Try again tomorrow.",
    InputProblem.INVITATION_ONLY: (
        "This bot is private. Ask a player for a code, and text JOIN, the code and your name."
    ),
    InputProblem.DECK_USAGE: "Try [deck], [deck trail everyday jokes], [deck export jokes] or [deck delete jokes]",
    InputProblem.NO_SUCH_DECK: 'There is no deck called "{name}" here. [deck] lists them.',
    InputProblem.DECK_NOT_FOR_TRAIL: '"{name}" has no ratings to play with, so it serves Worst Case only.',
    InputProblem.LAST_DECK: "A game needs at least one deck. Pick another first.",
    InputProblem.BUILT_IN_DECK: "Only this group's own decks can be exported or deleted.",
    InputProblem.EXPORT_DURING_GAME: "An export shows the ratings, so it has to wait until no game is running.",
    InputProblem.EXPORT_BY_SMS: "A deck can't be sent by SMS.",
    InputProblem.ADULT_DECK_DISABLED: "The after-dark deck is turned off for this bot.",
    InputProblem.TOO_MANY_DECKS: "A group can keep {most} decks. Delete one first, with [deck].",
    InputProblem.NO_CARD: (
        "Put the card after the command, like [addcard Sam does the speech]. For Pain Trail, "
        "end it with a rating: | 42.5"
    ),
    InputProblem.BAD_CARD: "Not added. {problem}",
    InputProblem.NO_UPLOAD_LINK: "Which group is this for? Send [deck] there, tap Upload, and then send me the file.",
}


def refusal(fmt: Formatter, error: Refusal | InputError, **known: str) -> str:
    """`known` are public facts of the table, already worded."""
    template = _REFUSALS[error.why] if isinstance(error, Refusal) else _PROBLEMS[error.problem]
    facts = {name: fmt.name(fact) if isinstance(fact, str) else fact for name, fact in error.facts.items()}
    host = known.pop("host", "") or str(facts.get("host", ""))
    admins = known.pop("admins", "")
    finishers = " or ".join(filter(None, (f"{host} (the host)" if host else "", admins)))
    with_commands = re.sub(r"\[([^\]]+)\]", lambda found: fmt.command(found[1]), template)
    blanks = {"game": "A game", "awaited": "someone else", "rated": "", "host": host}
    names = {"finishers": finishers if host else "Anyone", "finishers_lower": finishers or "the host"}
    return with_commands.format(**blanks | known | names | facts)
