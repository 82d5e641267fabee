"""`settings`: prints a settings file to fill in."""

from argparse import Namespace

from handlers.cli.console import Exit, say
from infra.settings_file import example


def run(arguments: Namespace) -> int:
    say(example().rstrip())
    return Exit.OK
