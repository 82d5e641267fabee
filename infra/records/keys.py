"""Ids and keys. They are part of the stored format, and of buttons already sent."""

from base64 import b32encode
from hashlib import blake2b

ID_LENGTH = 13
HEARTBEAT = "clock"
REMINDERS = "reminder/"
CARRIER = "carrier"


def short_id(*parts: object) -> str:
    digest = blake2b("/".join(map(str, parts)).encode(), digest_size=8).digest()
    return b32encode(digest).decode()[:ID_LENGTH].lower()


def chat_table_id(chat: int, topic: int | None = None) -> str:
    return short_id("chat", chat, topic or 0)


def own_table_id(player: str, purpose: str) -> str:
    return short_id("own", player, purpose)


def message_id(channel: str, given: object) -> str:
    """Only ever compared with the same sender's last few, so a short one will do."""
    return short_id(channel, given)[:7]


def table_key(table: str) -> str:
    return f"table/{table}"


def table_id_in(key: str) -> str:
    return key.removeprefix("table/")


def person_key(person: str) -> str:
    return f"person/{person}"


def group_key(group: str) -> str:
    return f"group/{group}"


def deck_key(owner: str, digest: str) -> str:
    return f"deck/{owner}/{digest}"


def invite_key(code: str) -> str:
    return f"invite/{code}"


def meter_key(day: int) -> str:
    return f"meter/{day}"


def receipt_key(person: str, message: str) -> str:
    return f"receipt/{short_id(person, message)}"


def allowance_key(group: str) -> str:
    return f"allowance/{group}"


def picture_key(*subject: object) -> str:
    return f"picture/{short_id(*subject)}"


def puzzle_key(day: int) -> str:
    return f"today/{day}"


def puzzle_counts_key(day: int, shard: int) -> str:
    return f"today/{day}/{shard}"


def puzzle_results_key(table: str) -> str:
    return f"results/{table}"


def reminder_key(person: str) -> str:
    return f"{REMINDERS}{person}"


def crowd_key(game: str, shard: int) -> str:
    return f"crowd/{game}/{shard}"
