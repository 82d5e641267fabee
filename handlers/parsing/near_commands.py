"""What people type when they guess at a command's name."""

from domain.kinds import move_verbs
from handlers.commands.registry import COMMANDS
from handlers.request import Command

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
