"""Sorts Telegram's refusals by what the caller should do about them."""

import json
import re
from typing import Any

from infra.failures import Cause, GiveUp, SendElsewhere, SendFailed, TryLater

# The first match wins. A group can forbid pictures and files, and still take text.
_CAUSES: dict[Cause, tuple[str, ...]] = {
    "rejected": ("rights to send photos", "rights to send documents", "chat_send_photos", "chat_send_docs"),
    "muted": (
        "not enough rights",
        "have no rights to send",
        "have no write access",
        "chat_write_forbidden",
        "chat_send_plain_forbidden",
        "chat_restricted",
        "message thread not found",
        "topic_closed",
        "topic_deleted",
    ),
    "closed": (
        "chat not found",
        "user is deactivated",
        "peer_id_invalid",
        "group chat was deactivated",
        "channel_private",
    ),
    "no_message": (
        "message to edit not found",
        "message to be replied not found",
        "message can't be edited",
        "message_id_invalid",
    ),
}
# What follows a colon, a quote or a digit can be someone's text.
_HEADLINE = re.compile(r"(?:Bad Request: |Forbidden: )?([A-Za-z_' ]{0,80})")


def unreadable() -> TryLater:
    return TryLater("Telegram's answer was unreadable")


def read_answer(body: bytes) -> dict[str, Any]:
    """Empty unless it is a JSON object."""
    try:
        answer = json.loads(body)
    except ValueError:
        return {}
    return answer if isinstance(answer, dict) else {}


def failure_of(status: int, body: bytes) -> SendFailed:
    answer = read_answer(body)
    parameters = answer["parameters"] if isinstance(answer.get("parameters"), dict) else {}
    new_chat, wait = parameters.get("migrate_to_chat_id"), parameters.get("retry_after")
    if isinstance(new_chat, int):
        return SendElsewhere(new_chat)
    if status == 429:
        return TryLater("Telegram's flood limit was reached", wait if isinstance(wait, int | float) else None)
    if status in (401, 404):
        return TryLater(f"Telegram rejected the bot token ({status}): check TELEGRAM_BOT_TOKEN")
    if status == 409:
        return TryLater("Telegram sends this bot's updates elsewhere: to a webhook, or to another running copy")
    if status == 413:
        return GiveUp("rejected", "the file is too big")
    # A refusal that is not in Telegram's own form comes from something in between, and says nothing of the chat.
    if status in (400, 403) and isinstance(answer.get("description"), str):
        return _refusal(status, answer["description"])
    return TryLater(f"Telegram answered {status}")


def _refusal(status: int, description: str) -> GiveUp:
    headline = _HEADLINE.match(description)
    reason = headline[1].strip().lower() if headline else ""
    for cause, phrases in _CAUSES.items():
        if any(phrase in reason for phrase in phrases):
            return GiveUp(cause, reason)
    return GiveUp("closed" if status == 403 else "rejected", reason)
