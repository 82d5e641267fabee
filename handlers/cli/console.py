"""What the command writes, and the codes that it exits with."""

import io
import os
import sys
from contextlib import suppress
from enum import IntEnum

PROGRAM = "couldbeworse"


class Exit(IntEnum):
    OK = 0
    PROBLEM = 1
    USAGE = 2  # an argument or a setting is missing or wrong
    INTERRUPTED = 130  # these two are what a shell reports for SIGINT and SIGPIPE
    CLOSED_PIPE = 141


class Failure(Exception):
    """Ends the command with one line, which holds no secret."""

    def __init__(self, line: str, code: Exit = Exit.PROBLEM) -> None:
        super().__init__(line)
        self.code = code


def use_utf8() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def say(line: str) -> None:
    print(line, flush=True)


def warn(line: str) -> None:
    with suppress(OSError):
        print(line, file=sys.stderr, flush=True)


def complain(line: str, code: Exit) -> Exit:
    warn(f"{PROGRAM}: {' '.join(line.splitlines())}")
    return code


def drop_output() -> None:
    """Python flushes once more as it exits, and would report the same fault with a traceback."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def site_of(url: str) -> str:
    """Only the host: the rest of a webhook's URL can hold a password."""
    from urllib.parse import urlsplit

    try:
        return urlsplit(url).hostname or "an address with no host"
    except ValueError:
        return "a malformed address"
