"""Which command a text is, if any."""

import re
from typing import NamedTuple

from domain.kinds import move_verbs
from handlers.commands.invites import CODE_ALPHABET, CODE_LENGTH
from handlers.core.request import Command
from handlers.dispatch.registry import COMMANDS, spec_for
from handlers.games.typed_moves import bare_move, without_hedging
from handlers.parsing import words
from handlers.parsing.answers import yes_or_no
from handlers.parsing.filler import BEFORE_A_COMMAND, without_courtesy, without_opener
from handlers.parsing.phones import without_signature
from handlers.parsing.text import INVISIBLE, folded, latin_capitals, symbols_in
from infra.languages import shipped

FREE_TEXT = ("say", "addcard", "removecard")  # what follows is kept as written
_ALIASES = {"menu": "help", "okay": "ok", "decks": "deck", "setting": "settings"}
_EVERYDAY = {"pass": words.PASS, "join": words.JOIN, "help": words.HELP, "status": words.STATUS}
_OWN = {"language": words.LANGUAGE, "zone": words.ZONE, "quiet": words.QUIET}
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
        (r"(?:play\s+)?again\W*$", "rematch"),
        (r"(?:i\s+object|objection)[\s.!]*$", "object"),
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
    code = re.search(rf"\b{_CODE.pattern}", said, re.IGNORECASE)
    if code and folded(without_opener(said[: code.start()], BEFORE_A_COMMAND)) in words.spellings(words.JOIN):
        return Typed(Command("join", said[code.start() :]), typed.slashed)
    return Typed(everyday, typed.slashed) if (everyday := everyday_command(said)) else typed


def everyday_command(text: str) -> Command | None:
    """Pass, join, help or status, in any language."""
    key = folded(without_courtesy(text))
    verbs = [verb for verb, listed in _EVERYDAY.items() if key in words.spellings(listed)]
    return Command(verbs[0]) if len(verbs) == 1 else None


def own_setting(text: str) -> Command | None:
    """In private, "/timezone Berlin", "Sprache Deutsch" and "Deutsch" are about the person, and not their table."""
    said = without_courtesy(text).strip(" /.!").split()
    for length in (3, 2, 1):
        key, rest = folded(" ".join(said[:length])), " ".join(said[length:]).lstrip(":= ")
        subject = next((name for name, listed in _OWN.items() if key in words.spellings(listed)), "")
        if subject := subject or ("zone" if key == "zone" else ""):
            is_sentence = (
                subject == "quiet"
                and not text.startswith("/")
                and rest not in ("", "on", "off")
                and not re.search(r"\d", rest)
            )
            return (
                None
                if is_sentence
                else Command("me", f"{subject} {rest}" if rest or subject == "language" else "hours")
            )
    names = {folded(name): code for code, name in shipped().items()}
    others = [word for word in map(folded, said) if len(word) > 3 or word in names]  # than "in", "auf" or "на"
    return (
        Command("me", f"language {names[others[0]]}")
        if len(said) < 3 and len(others) == 1 and others[0] in names
        else None
    )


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
    return command if command and command.verb not in (*FREE_TEXT, "why", "me") else None


def _tidied(command: Command) -> Command:
    verb, args = command
    if verb in (*FREE_TEXT, "why"):
        return command
    if verb == "vote" and (verdict := yes_or_no(args)) in ("yes", "no"):
        return Command(verb, verdict)
    spec, args = spec_for(verb), without_courtesy(args) if args.strip(" ?") else ""
    if spec and spec.is_move:
        args = without_hedging(args)
    if verb == "worse" and not re.fullmatch(r"\d\w|\w\d", symbols_in(args)):  # a card of their own writing
        return command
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
    if name == "remind" and re.search(r"(?i)\d|\b(?:me|on|off|stop|daily|noon)\b", args):  # and not a player's name
        return Command(
            "today", "off" if args.lower() in ("off", "stop") else f"remind {args.removeprefix('me').strip()}".strip()
        )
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
