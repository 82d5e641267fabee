"""`service`: prints a systemd unit that runs `serve` as this user, from this installation. It holds no secret."""

import getpass
import os
import sys
from argparse import Namespace
from pathlib import Path

from handlers.cli.arguments import parse
from handlers.cli.console import PROGRAM, Exit, Failure, say, warn
from infra.config import load_config
from infra.environment import Environment
from infra.settings_file import SETTINGS_FILE, read_settings

_UNIT = """\
# Save as /etc/systemd/system/{program}.service, and run: systemctl enable --now {program}
[Unit]
Description=Could Be Worse
Wants=network-online.target
After=network-online.target
StartLimitIntervalSec=0

[Service]
User={user}
WorkingDirectory=~
{environment}ExecStart={command}
SyslogIdentifier={program}
Restart=always
RestartSec=10
# A wrong setting, which no restart mends.
RestartPreventExitStatus={usage}
UMask=0077
NoNewPrivileges=yes
PrivateTmp=yes
PrivateDevices=yes
ProtectSystem=full

[Install]
WantedBy=multi-user.target"""


def run(arguments: Namespace) -> int:
    env = Environment(os.environ)
    if not env.get(SETTINGS_FILE):
        mend = f"Fill in what `{PROGRAM} settings` prints, and name it with --settings"
        raise Failure(f"the service reads its token from a file. {mend}", Exit.USAGE)
    settings = Path(env.get(SETTINGS_FILE)).absolute()
    config = load_config(read_settings(settings))  # the service has none of this shell's variables
    if not (config.telegram or config.twilio):
        raise Failure("the settings file sets neither TELEGRAM_BOT_TOKEN nor TWILIO_ACCOUNT_SID", Exit.USAGE)
    if not (config.table_name or config.sqlite_path.is_absolute()):
        raise Failure("SQLITE_PATH must start with / or ~/, since the service runs in another folder", Exit.USAGE)
    serve = ["serve", "--settings", str(settings), *arguments.serve]
    parse(serve)
    if (user := getpass.getuser()) == "root":
        warn("Warning: the bot would run as root. Install it as an ordinary user, and run this without sudo.")
    words = (sys.executable, "-P", "-m", "handlers.cli", *serve)
    # With the same data folder, the service finds the games that were played by hand.
    data = env.get("XDG_DATA_HOME")
    environment = f"Environment={_quoted(f'XDG_DATA_HOME={data}')}\n" if data else ""
    command = " ".join([_quoted(words[0]), *(_quoted(word.replace("$", "$$")) for word in words[1:])])
    say(_UNIT.format(program=PROGRAM, user=user, environment=environment, command=command, usage=Exit.USAGE))
    return Exit.OK


def _quoted(word: str) -> str:
    escaped = word.translate({ord("\\"): r"\\", ord('"'): r"\"", ord("\n"): r"\n", ord("%"): "%%"})
    return escaped if all(letter.isalnum() or letter in "/._-=" for letter in word) and word else f'"{escaped}"'
