"""Reads Telegram's JSON. Anything of the wrong shape is no update of ours."""

import re
from typing import Any, NamedTuple, TypeVar

from domain.table.draft import Moment
from handlers.core.button_data import Tapped, read_data
from handlers.core.request import Command, IncomingMessage, Sender
from handlers.dispatch.reader import read_text
from handlers.parsing.names import visible_name
from handlers.parsing.text import one_line
from handlers.wording.formatter import NAMELESS
from infra.languages import match
from infra.records.address import Address
from infra.records.keys import message_id

Json = dict[str, Any]
T = TypeVar("T")

GROUP_TYPES = ("group", "supergroup")
LONGEST_TITLE = 40
# A message with none of these is Telegram's own notice, of which there are ever more kinds.
_WRITTEN_BY_PEOPLE = (
    *("text", "photo", "sticker", "animation", "video", "video_note", "voice", "audio", "document"),
    *("contact", "location", "poll", "dice", "story", "checklist"),
)
_WITH_TAPS = re.compile(r"(t_[a-z2-7]{13})_([0-9]{1,9})_([0-9]{1,9})_([A-Za-z0-9]{1,20})")


class Malformed(Exception):
    pass


class Tap(NamedTuple):
    query: str
    incoming: IncomingMessage | None  # None when the data is no button's


def field(parent: object, name: str, kind: type[T]) -> T:
    value = parent.get(name) if isinstance(parent, dict) else None
    if type(value) is not kind:
        raise Malformed(name)
    return value


def optional(parent: Json, name: str, kind: type[T]) -> T | None:
    return field(parent, name, kind) if parent.get(name) is not None else None


def sender_from(user: Json) -> Sender:
    address = Address("telegram", str(field(user, "id", int)))
    first, last, username, language = (
        optional(user, name, str) or "" for name in ("first_name", "last_name", "username", "language_code")
    )
    name = visible_name(first) or visible_name(last) or visible_name(username) or NAMELESS
    return Sender(address.person, name, address, username=one_line(username), language=match(language[:35]))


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
        in_forum=bool(chat.get("is_forum") or source.get("is_topic_message")),
    )


def read_message(update_id: int, message: Json, bot: str, edited: bool = False) -> IncomingMessage | None:
    """None for what is not meant for this bot. A command's verb is empty when it isn't one that we know."""
    user = field(message, "from", dict)
    incoming = request_in(update_id, message, user)._replace(typed_at=field(message, "date", int), edited=edited)
    text = optional(message, "text", str) or optional(message, "caption", str) or ""
    # A live location is edited every few seconds.
    if not text and (edited or message.keys().isdisjoint(_WRITTEN_BY_PEOPLE)):
        return None
    typed = read_text(text)
    if typed.addressee and typed.addressee.lower() != bot.lower():
        return None
    command = _with_its_target(typed.command, message) if typed.command else Command("", typed.nearest)
    if incoming.place == "private":
        if command.verb == "start" and (link := _WITH_TAPS.fullmatch(command.args)):
            command = Command("start", link[1])
            incoming = incoming._replace(moment=Moment(int(link[2]), int(link[3])), picked=link[4])
        # Someone else's words, passed on, are not this person's move.
        if "forward_origin" in message:
            return incoming
        if not (typed.command or typed.slashed) and (reply := _as_a_reply_to_a_reveal(incoming, message, bot)):
            return reply
        return incoming._replace(command=command, text=text)
    if posing_as := optional(message, "sender_chat", dict):
        sender = incoming.sender._replace(masked=True, admin=posing_as.get("id") == incoming.chat)
        incoming = incoming._replace(sender=sender)
    elif user.get("is_bot"):
        return None
    if message.get("is_automatic_forward") or "forward_origin" in message:
        return None
    # A reply to an aside is seen by the bot alone, whether or not it says what it replies to.
    if ephemeral := optional(message, "ephemeral_message_id", int):
        plain = "" if typed.slashed else text
        return incoming._replace(place="aside", ephemeral=ephemeral, command=command, text=plain)
    return _in_group(incoming, message, command, typed.slashed, bool(typed.addressee), bot)


def read_tap(update_id: int, query: Json) -> Tap:
    query_id, tapped = field(query, "id", str), read_data(optional(query, "data", str) or "")
    message = optional(query, "message", dict)
    if tapped is None or message is None:
        return Tap(query_id, None)
    incoming = request_in(update_id, message, field(query, "from", dict))
    incoming = incoming._replace(command=tapped.command, moment=tapped.moment, table=tapped.table, query=query_id)
    if incoming.place == "group" and (aside := optional(message, "ephemeral_message_id", int)):
        return Tap(query_id, incoming._replace(place="aside", tapped=aside))
    # A message that Telegram can no longer fetch has no date, and can't be edited.
    target = field(message, "message_id", int) if message.get("date") else 0
    return Tap(query_id, incoming._replace(tapped=target))


def way_out(incoming: IncomingMessage) -> str:
    """The start parameter that opens a table in the private chat, with the taps that a pick's button holds."""
    plain, (verb, picked) = f"t_{incoming.table}", incoming.command
    if verb != "pick" or incoming.moment is None:
        return plain
    with_taps = f"{plain}_{incoming.moment.game}_{incoming.moment.step}_{picked}"
    return with_taps if _WITH_TAPS.fullmatch(with_taps) else plain


def _with_its_target(command: Command, message: Json) -> Command:
    """Puts a player's id for a mention by name, or for a reply. An `@username` carries no id, so it stays."""
    if command.verb not in ("kick", "readmit"):
        return command
    entities = optional(message, "entities", list) or optional(message, "caption_entities", list) or []
    users = [field(one, "user", dict) for one in entities if field(one, "type", str) == "text_mention"]
    replied = optional(message, "reply_to_message", dict) or {}
    if not command.args and "forum_topic_created" not in replied and (author := optional(replied, "from", dict)):
        users = [author]
    if len(users) != 1 or users[0].get("is_bot"):
        return command
    return command._replace(args=sender_from(users[0]).player)


def _in_group(
    incoming: IncomingMessage, message: Json, command: Command, slashed: bool, named: bool, bot: str
) -> IncomingMessage | None:
    if not slashed and (reply := _as_a_reply_to_a_reveal(incoming, message, bot)):
        return reply._replace(table="")
    if not command.verb:
        return incoming._replace(command=command) if named else None
    if not slashed:
        # Chatter is left alone, but a plain "B" in reply to the bot's prompt is a guess.
        to_a_prompt = (button := _button_replied_to(message, bot)) and button.command.verb == "guess"
        return incoming._replace(command=command) if to_a_prompt and command.verb in ("guess", "pass") else None
    return incoming._replace(command=Command("new") if command == Command("start", "new") else command)


def _as_a_reply_to_a_reveal(incoming: IncomingMessage, message: Json, bot: str) -> IncomingMessage | None:
    button, text = _button_replied_to(message, bot), optional(message, "text", str)
    if not (button and button.moment and text) or incoming.edited:
        return None
    verb, round = button.command
    command = Command("reply", f"{button.moment.game} {round} {text}")
    return incoming._replace(command=command, table=button.table) if verb == "chips" and round.isdecimal() else None


def _button_replied_to(message: Json, bot: str) -> Tapped | None:
    """The first, which tells what kind of the bot's messages that was."""
    try:
        replied = message["reply_to_message"]
        is_ours = str(replied["from"]["username"]).lower() == bot.lower()
        return read_data(str(replied["reply_markup"]["inline_keyboard"][0][0]["callback_data"])) if is_ours else None
    except (LookupError, TypeError):
        return None
