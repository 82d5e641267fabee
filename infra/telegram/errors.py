"""Sorts Telegram's refusals by what the caller should do about them."""

import re
from datetime import timedelta

from telegram.error import (
    BadRequest,
    ChatMigrated,
    Conflict,
    Forbidden,
    InvalidToken,
    NetworkError,
    RetryAfter,
    TimedOut,
)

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
_HEADLINE = re.compile(r"(?:Forbidden: )?([A-Za-z_' ]{0,80})")


def unreadable() -> TryLater:
    return TryLater("Telegram's answer was unreadable")


def failure_of(error: Exception) -> SendFailed:
    match error:
        case ChatMigrated():
            return SendElsewhere(error.new_chat_id)
        case RetryAfter(retry_after=wait):
            seconds = wait.total_seconds() if isinstance(wait, timedelta) else wait
            return TryLater("Telegram's flood limit was reached", seconds)
        case InvalidToken():
            return TryLater("Telegram rejected the bot token: check TELEGRAM_BOT_TOKEN")
        case Conflict():
            return TryLater("Telegram sends this bot's updates elsewhere: to a webhook, or to another running copy")
        case TimedOut():
            return TryLater("Telegram did not answer", answered=False)
        # One with a cause was not in Telegram's own form: it comes from something in between, not from the chat.
        case Forbidden() | BadRequest() if not error.__cause__:
            return _refusal(_headline(error.message), "closed" if isinstance(error, Forbidden) else "rejected")
        case Forbidden() | NetworkError():
            reason = _headline(error.message)
            if reason.endswith("too large"):
                return GiveUp("rejected", "the file is too big")
            return TryLater(f"the call to Telegram failed: {reason}")
    return unreadable()


def _headline(message: str) -> str:
    headline = _HEADLINE.match(message)
    return headline[1].strip().lower() if headline else ""


def _refusal(reason: str, otherwise: Cause) -> GiveUp:
    causes = (cause for cause, phrases in _CAUSES.items() if any(phrase in reason for phrase in phrases))
    return GiveUp(next(causes, otherwise), reason)
