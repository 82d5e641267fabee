"""A strict Telegram: the Bot API on one side, and people who type and tap on the other."""

from infra.telegram.standin.endpoint import Endpoint, webhook_event
from infra.telegram.standin.model import Call, Group, Message, Update, User
from infra.telegram.standin.people import People

__all__ = ["Call", "Group", "Message", "TelegramStandIn", "Update", "User", "webhook_event"]


class TelegramStandIn(People, Endpoint):
    """Thread-safe and deterministic. It is a `Transport`, so it needs no socket."""
