"""Which command a text is, if any."""

import re
from typing import NamedTuple

from domain.kinds import move_verbs
from handlers.commands.invites import CODE_ALPHABET, CODE_LENGTH
from handlers.core.request import Command
from handlers.dispatch.registry import COMMANDS, spec_for
from handlers.games.typed_moves import bare_move, without_hedging
from handlers.parsing import words
from handlers.parsing.filler import BEFORE_A_COMMAND, without_courtesy, without_opener
from handlers.parsing.phones import without_signature
from handlers.parsing.text import INVISIBLE, folded, latin_capitals

FREE_TEXT = ("say", "addcard", "removecard")  # what follows is kept as written
_ALIASES = {"menu": "help", "okay": "ok", "decks": "deck", "setting": "settings"}
_EVERYDAY = {"pass": words.PASS, "join": words.JOIN, "help": words.HELP, "status": words.STATUS}
_SLASHED = re.compile(r"[/／]\s?(\w+)(?:@(\w+))?[:,.!]*\s*(.*)", re.DOTALL)
_WORDS = re.compile(r"\W*([^\W\d_]+)(?![\w'’])[:,.!]*\s*(.*)", re.DOTALL)
_CODE = re.compile(rf"[{CODE_ALPHABET}]{{{CODE_LENGTH}}}\b", re.IGNORECASE)
_ME_TOO = re.compile(r'(?:too|neither|either|again|as well)\b|(?!name\b).*["“«]', re.IGNORECASE)
_SPLIT_BY_AUTOCORRECT = re.compile(r"^(\W*(?:add|re))[\s-]+(?=(?:bot|card|match|admit)\b)", re.IGNORECASE)
_REWORDINGS = tuple(
    (re.compile(rf"^\W*{said}", re.IGNORECASE), meant)
    for said, meant in (
        (rf"join(?={_CODE.pattern})", "join "),
        (r"(?:start|begin)\s+(?:the\s+)?game\W*$", "begin"),
        (r"(begin|pause|resume|finish|leave|rematch)(?:\s+(?:the|this))?(?:\s+game)?(?:\s+now)?[\s.!]*$", r"\1"),
        (r"(?:start|play)\s+(?:a\s+)?new\b", "new"),
        (r"(?:start|play)\s+(?=(?:a\s+game\s+of\s+)?(?:pain\s+trail|worst\s+case)\b)", "new "),
        (r"play\s+again\W*$", "rematch"),
        (r"play\s+solo\b", "solo"),
        (r"(?:spin(?:\s+(?:it|the\s+wheel))?|turn(?:\s+it)?\s+over|next\s+(?:card|round))[\s.!]*$", "next"),
        (r"no\s+red\s+card[\s.!]*$", "pass"),
        (r"unpause\b", "resume"),
        (r"time\s?zone\b", "settings zone"),
    )
)
_GAME_OF = re.compile(r"\b(?:a\s+)?(?:game|round)\s+of\b", re.IGNORECASE)


class Typed(NamedTuple):
    command: Command | None
    slashed: bool
    addressee: str = ""  # the bot that it names
    nearest: str = ""  # to a slashed command that is unknown


def read_text(text: str) -> Typed:
    text = without_signature(re.sub(rf"^(?:{INVISIBLE.pattern})+", "", text.strip()))
    if slashed := _SLASHED.fullmatch(text):
        verb, args = _verb(slashed[1]), slashed[3]
        command = Command(verb, args) if _most_words(verb) >= 0 else command_meant(verb, args)
        command = _tidied(command) if command else bare_move(f"{slashed[1]} {args}".strip())
        return Typed(command, True, slashed[2] or "", "" if command else nearest_command(verb))
    return Typed(_unslashed(text) or _after_an_opener(text) or bare_move(text), False)


def read_sms(text: str) -> Typed:
    """As `read_text`, with every language's everyday words, which never displace a command or a move."""
    typed = read_text(text)
    if typed.command and typed.command.verb != "me":  # which begins many a Spanish sentence
        return typed
    said = without_courtesy(without_signature(text))
    key, code = folded(said), re.search(rf"\b{_CODE.pattern}", said, re.IGNORECASE)
    if code and folded(without_opener(said[: code.start()], BEFORE_A_COMMAND)) in words.spellings(words.JOIN):
        return Typed(Command("join", said[code.start() :]), typed.slashed)
    verbs = [verb for verb, listed in _EVERYDAY.items() if key in words.spellings(listed)]
    return Typed(Command(verbs[0]), typed.slashed) if len(verbs) == 1 else typed


def choice_in(text: str) -> int:
    """The number that answers a numbered question, or 0."""
    said = folded(without_courtesy(without_signature(text)))
    return int(said) if re.fullmatch(r"[1-9][0-9]?", said) else 0


def _unslashed(text: str) -> Command | None:
    curt = without_courtesy(text)
    text = next((said.sub(meant, curt) for said, meant in _REWORDINGS if said.match(curt)), text)
    text = _SPLIT_BY_AUTOCORRECT.sub(r"\1", text)
    found = _WORDS.fullmatch(text)
    if not found:
        return None
    verb = _verb(found[1])
    if _most_words(verb) < 0 or (verb == "me" and _ME_TOO.match(found[2])):
        return None
    command = _tidied(Command(verb, found[2]))
    return command if len(re.findall(r"[^\W_]\S*", command.args)) <= _most_words(verb) else None


def _after_an_opener(text: str) -> Command | None:
    """Not for what would be passed on: "ok, say no more" is no remark to the table."""
    command = _unslashed(without_opener(text, BEFORE_A_COMMAND))
    return command if command and command.verb not in (*FREE_TEXT, "me") else None


def _tidied(command: Command) -> Command:
    verb, args = command
    if verb in FREE_TEXT:
        return command
    spec, args = spec_for(verb), without_courtesy(args) if args.strip(" ?") else ""
    if spec and spec.is_move:
        args = without_hedging(args)
    return Command(verb, _GAME_OF.sub("", args).strip() if verb == "new" else args)


def _verb(word: str) -> str:
    verb = latin_capitals(word).lower()
    return _ALIASES.get(verb, verb)


def _most_words(verb: str) -> int:
    """Without a slash, "leave it to me" and "pass the salt" are not commands."""
    spec = spec_for(verb)
    return -1 if spec is None or spec.words is None else spec.words


_OTHER_NAMES = {
    Command("status"): "score scores board turn",
    Command("stats"): "leaderboard statistics",
    Command("resume"): "unpause continue",
    Command("finish"): "end endgame",
    Command("leave"): "quit exit",
    Command("begin"): "startgame",
    Command("new"): "newgame",
    Command("new", "trail"): "trail",
    Command("new", "worst"): "worst",
    Command("rules"): "howtoplay instructions",
    Command("help"): "commands",
    Command("nudge"): "remind",
    Command("readmit"): "unkick",
    Command("removecard"): "deletecard",
    Command("settings"): "options config",
    Command("settings", "quiet"): "quiet quiethours",
    Command("settings", "zone"): "timezone zone tz",
    Command("settings", "pace"): "pace",
    Command("me", "name"): "name rename nick",
    Command("me", "language"): "language lang",
}
_MEANT = {name: command for command, names in _OTHER_NAMES.items() for name in names.split()}
# These could mean more than one thing, so they are only offered.
_OFFERED = {"stop": "finish", "cancel": "finish", "play": "new", "go": "begin", "ban": "kick", "remove": "kick"}


def command_meant(name: str, args: str) -> Command | None:
    meant = _MEANT.get(name)
    if meant is None or meant.verb not in COMMANDS:
        return None
    if meant.verb == "settings" and meant.args and not args:
        return Command("settings", "" if meant.args == "pace" else "hours")  # a question, which changes nothing
    return Command(meant.verb, f"{meant.args} {args}".strip())


def nearest_command(name: str) -> str:
    """Empty if none is near."""
    from difflib import SequenceMatcher, get_close_matches

    typed = (*(verb for verb, spec in COMMANDS.items() if spec.words is not None), *sorted(move_verbs()))
    known = {other: meant.verb for other, meant in _MEANT.items() if meant.verb in COMMANDS}
    known |= _OFFERED | {verb: verb for verb in typed}
    near = get_close_matches(name[:40], known, cutoff=0.7)
    best = max(near, key=lambda one: (SequenceMatcher(None, one, name[:40]).ratio(), one in typed), default="")
    return known.get(best, "")
