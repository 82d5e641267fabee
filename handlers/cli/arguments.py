"""The subcommands and their arguments."""

import re
import sys
from argparse import Action, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from typing import NoReturn

from handlers.cli.console import PROGRAM, Exit, Failure, say

DEMO_PORT = 8765
SMS_HOST = "127.0.0.1"
SMS_PORT = 8766
BACKUPS_KEPT = 7

_BOT_TOKEN = re.compile(r"\d{5,}:[\w-]{10,}")
_FIRST_STEP = f"Start with `{PROGRAM} demo`"
_WITHOUT_SETTINGS = ("demo", "deck", "settings")
_SETTINGS = (
    "Settings come from the environment or a file: TELEGRAM_BOT_TOKEN for Telegram; TWILIO_ACCOUNT_SID, "
    "TWILIO_AUTH_TOKEN and TWILIO_NUMBER for SMS; and TABLE_NAME for DynamoDB, or else SQLITE_PATH for a file."
)


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Failure(f"{_BOT_TOKEN.sub('<a token>', message)} (see `{self.prog} --help`)", Exit.USAGE)


class _Version(Action):
    """Unlike argparse's own, it looks the version up only when asked."""

    def __call__(self, parser: ArgumentParser, *unused: object, **also_unused: object) -> NoReturn:
        from importlib.metadata import PackageNotFoundError, version

        try:
            say(f"{PROGRAM} {version('could-be-worse')}")
        except PackageNotFoundError:
            say(f"{PROGRAM} (run from source, so it has no version)")
        parser.exit()


def parse(argv: Sequence[str] | None) -> Namespace:
    """Its `module` names the one in this package whose `run` does the work."""
    about = "Two party games about ranking life's disasters, played in Telegram or by SMS."
    parser = _Parser(prog=PROGRAM, description=about, epilog=f"{_FIRST_STEP}, which needs no setting. {_SETTINGS}")
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(title="commands", dest="command", metavar="COMMAND")

    def command(name: str, summary: str, module: str = "") -> ArgumentParser:
        added = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        added.set_defaults(module=module or name)
        if name not in _WITHOUT_SETTINGS:
            about = "a file of NAME=value lines, for what the environment leaves unset (default: SETTINGS_FILE)"
            added.add_argument("--settings", metavar="FILE", help=about)
        return added

    _demo(command("demo", "play in a browser, with no account or token"))
    _serve(command("serve", "run the real bot on this machine", "serve.command"))
    command("health", "exit with 1 unless `serve` has polled and written its store in the last 90 seconds")
    _service(command("service", "print a systemd unit that keeps `serve` running"))
    command("settings", "print a settings file to fill in", "example")
    _show(command("show", "print what a whole group may know of its game, as JSON"))
    _deck(command("deck", "check a deck file, or print a built-in deck"))
    _doctor(command("doctor", "check the token, the webhook, the table, the clock and Twilio", "doctor.command"))
    _export(command("export", "back everything up to a file", "backup"))
    _import(command("import", "restore a backup, to SQLite or DynamoDB", "backup"))
    words = list(sys.argv[1:] if argv is None else argv)
    arguments = parser.parse_args([*words[1:], "--help"] if words[:1] == ["help"] else words)
    if not arguments.command:
        parser.error(f"name a command: {', '.join(commands.choices)}. {_FIRST_STEP}")
    return arguments


def _deployed(parser: ArgumentParser) -> None:
    about = "work on the bot that `make deploy` made, found by AWS_PROFILE, AWS_REGION and STAGE"
    parser.add_argument("--deployed", action="store_true", help=about)


def _doctor(parser: ArgumentParser) -> None:
    about = "also send, edit and remove one of each kind of message in that Telegram chat"
    parser.add_argument("--send", type=_chat, metavar="CHAT_ID", help=about)
    _deployed(parser)


def _service(parser: ArgumentParser) -> None:
    parser.add_argument("serve", nargs="*", metavar="FLAG", help="flags for `serve`, after --")


def _demo(parser: ArgumentParser) -> None:
    parser.add_argument("--port", type=_port, metavar="N", help=f"default: {DEMO_PORT}, or a free one if that is taken")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")


def _serve(parser: ArgumentParser) -> None:
    parser.epilog = _SETTINGS
    parser.add_argument("--take-over", action="store_true", help="remove a deployed bot's webhook without asking")
    parser.add_argument(
        "--sms-host", default=SMS_HOST, metavar="HOST", help="where to listen for Twilio (default: %(default)s)"
    )
    parser.add_argument("--sms-port", type=_port, default=SMS_PORT, metavar="N", help="its port (default: %(default)s)")
    parser.add_argument(
        "--backups",
        metavar="FOLDER",
        help="where the SQLite file is backed up, as files for `import`: once a day, and before a newer release first "
        "writes to it (default: the file's own name with -backups added)",
    )
    parser.add_argument(
        "--keep-backups",
        type=_count,
        default=BACKUPS_KEPT,
        metavar="N",
        help="how many daily backups to keep (default: %(default)s). One taken for a newer release stays for 30 days. "
        "0 takes neither kind",
    )


def _show(parser: ArgumentParser) -> None:
    parser.add_argument(
        "table", type=_chat_or_table, metavar="CHAT_ID", help="such as -1001234567890, or a table's 13-character id"
    )
    parser.add_argument("--topic", type=_topic, metavar="N", help="a forum topic's id")
    _deployed(parser)


def _deck(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(title="actions", dest="action", metavar="ACTION", required=True)
    check = actions.add_parser("check", help="print a file's cards as they were read, or its problems")
    check.add_argument("file", metavar="FILE", help="CSV, TSV, plain text or xlsx")
    export = actions.add_parser("export", help="print a built-in deck as CSV")
    export.add_argument("name", metavar="NAME", help="everyday, after-dark, scenarios or make-it-worse")
    export.add_argument("--family", action="store_true", help="only the cards that a family game deals")
    export.add_argument("--language", default="en", metavar="CODE", help="the same rows in this language, such as es")


def _export(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="it will hold phone numbers and secret moves, so keep it private")
    _deployed(parser)


def _import(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="made by `export`")
    parser.add_argument("--replace", action="store_true", help="overwrite stored items that differ from the backup's")
    _deployed(parser)


def _port(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,5}", text) or int(text) > 65535:
        raise ArgumentTypeError("must be a number from 0 to 65535")
    return int(text)


def _count(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,4}", text):
        raise ArgumentTypeError("must be a number from 0 to 9999")
    return int(text)


def _topic(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,19}", text):
        raise ArgumentTypeError("must be a topic's id, such as 42")
    return int(text)


def _chat(text: str) -> int:
    if not re.fullmatch(r"-?[1-9][0-9]{0,18}", text):
        raise ArgumentTypeError("must be a chat's id, such as -1001234567890")
    return int(text)


def _chat_or_table(text: str) -> int | str:
    if re.fullmatch(r"-?[0-9]{1,19}", text):
        return int(text)
    if re.fullmatch(r"[a-z2-7]{13}", text.lower()):
        return text.lower()
    raise ArgumentTypeError("must be a chat's id, such as -1001234567890, or a table's 13-character id")
