"""The updates that `serve` has taken from Telegram and not yet handled. They are numbered, so no scan is needed."""

from dataclasses import dataclass

INBOX = "inbox"


@dataclass(frozen=True)
class InboxIndex:
    first: int = 0  # all before it are handled
    end: int = 0  # the next number to give
    unconfirmed: tuple[int, ...] = ()  # the ids of the last batch, which Telegram may send again


@dataclass(frozen=True)
class StoredUpdate:
    text: str  # Telegram's JSON


def update_key(number: int) -> str:
    return f"{INBOX}/{number}"
