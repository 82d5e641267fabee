"""Reads Telegram's JSON. Anything of the wrong shape is no update of ours."""

from typing import Any, NamedTuple, TypeVar

from handlers.channels.telegram.channel import address_of
from handlers.parsing.button_data import read_data
from handlers.parsing.commands import read_text
from handlers.parsing.text import LONGEST_NAME, one_line
from handlers.request import Command, IncomingMessage, Sender
from infra.records.keys import message_id

Json = dict[str, Any]
T = TypeVar("T")

GROUP_TYPES = ("group", "supergroup")
LONGEST_TITLE = 40


class Malformed(Exception):
    pass


class Tap(NamedTuple):
    query: str
    incoming: IncomingMessage | None  # None when the data is no button's
    table: str


def field(parent: object, name: str, kind: type[T]) -> T:
    value = parent.get(name) if isinstance(parent, dict) else None
    if type(value) is not kind:
        raise Malformed(name)
    return value


def optional(parent: Json, name: str, kind: type[T]) -> T | None:
    return field(parent, name, kind) if parent.get(name) is not None else None


def sender_from(user: Json) -> Sender:
    user_id = field(user, "id", int)
    name = one_line(optional(user, "first_name", str) or "", LONGEST_NAME)
    return Sender(address_of(user_id).person, name or "Player", address_of(user_id))


def request_in(update_id: int, source: Json, user: Json) -> IncomingMessage:
    """`source` is whatever has the `chat`."""
    chat = field(source, "chat", dict)
    chat_type = field(chat, "type", str)
    if chat_type not in (*GROUP_TYPES, "private"):
        raise Malformed("chat")
    return IncomingMessage(
        message_id("telegram", update_id),
        sender_from(user),
        "private" if chat_type == "private" else "group",
        chat=field(chat, "id", int),
        # A reply has a thread id too, even where there are no topics.
        topic=optional(source, "message_thread_id", int) if source.get("is_topic_message") else None,
        title=one_line(optional(chat, "title", str) or "", LONGEST_TITLE),
    )


def read_message(update_id: int, message: Json, bot: str) -> IncomingMessage | None:
    """None for what is not meant for this bot. A command's verb is empty when it isn't one that we know."""
    user = field(message, "from", dict)
    incoming = request_in(update_id, message, user)._replace(typed_at=field(message, "date", int))
    typed = read_text(optional(message, "text", str) or "")
    if typed.addressee and typed.addressee.lower() != bot.lower():
        return None
    if incoming.place == "private":
        # Someone else's words, passed on, are not this person's move.
        return incoming._replace(command=Command("") if "forward_origin" in message else typed.command or Command(""))
    if posing_as := optional(message, "sender_chat", dict):
        sender = incoming.sender._replace(masked=True, admin=posing_as.get("id") == incoming.chat)
        incoming = incoming._replace(sender=sender)
    elif user.get("is_bot"):
        return None
    if message.get("is_automatic_forward") or "forward_origin" in message:
        return None
    return _in_group(incoming, message, typed.command, typed.slashed, bool(typed.addressee), bot)


def read_tap(update_id: int, query: Json) -> Tap:
    query_id, tapped = field(query, "id", str), read_data(optional(query, "data", str) or "")
    message = optional(query, "message", dict)
    if tapped is None or message is None:
        return Tap(query_id, None, "")
    incoming = request_in(update_id, message, field(query, "from", dict))
    # A message that Telegram can no longer fetch has no date, and can't be edited.
    target = field(message, "message_id", int) if message.get("date") else 0
    return Tap(query_id, incoming._replace(command=tapped.command, tapped=target, moment=tapped.moment), tapped.table)


def _in_group(
    incoming: IncomingMessage, message: Json, command: Command | None, slashed: bool, named: bool, bot: str
) -> IncomingMessage | None:
    replied = optional(message, "reply_to_message", dict) or {}
    author = optional(replied, "from", dict) or {}
    if command is None:
        return incoming if named else None
    if not slashed:
        # Chatter is left alone, but a plain "B" in reply to the bot's prompt is a guess.
        to_a_prompt = str(author.get("username")).lower() == bot.lower() and _first_button(replied).startswith("guess|")
        return incoming._replace(command=command) if to_a_prompt and command.verb in ("guess", "pass") else None
    if command.verb in ("kick", "readmit") and not command.args and author and "forum_topic_created" not in replied:
        command = command._replace(args="" if author.get("is_bot") else sender_from(author).player)
    return incoming._replace(command=Command("new") if command == Command("start", "new") else command)


def _first_button(message: Json) -> str:
    try:
        return str(message["reply_markup"]["inline_keyboard"][0][0]["callback_data"])
    except (LookupError, TypeError):
        return ""
