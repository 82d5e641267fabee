"""A failed send, by what the caller should do about it. None of these holds a token, a number or a text."""

from typing import Literal

Cause = Literal[
    "closed",  # blocked, never started, deleted, kicked, opted out, or not a mobile number
    "muted",  # the bot may not write to the chat or topic for now
    "no_message",  # the message to edit is gone
    "rejected",  # this one message can never be sent
]


class SendFailed(Exception):
    answered = True  # otherwise the message may have gone out


class TryLater(SendFailed):
    def __init__(self, reason: str, after: float | None = None, *, answered: bool = True) -> None:
        super().__init__(reason)
        self.answered = answered
        self.after = after  # the service's own figure, if it gave one


class SendElsewhere(SendFailed):
    def __init__(self, chat: int) -> None:
        super().__init__("the group became a supergroup")
        self.chat = chat


class GiveUp(SendFailed):
    def __init__(self, cause: Cause, reason: str = "") -> None:
        super().__init__(reason or cause)
        self.cause = cause
