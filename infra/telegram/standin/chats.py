"""The state that the bot's side and the people's side share, and its Bot API form."""

import mimetypes
import re
import threading
import time
from collections import defaultdict
from collections.abc import Callable

from infra.standins.bodies import Upload
from infra.telegram.standin.checks import photo_size
from infra.telegram.standin.markup import Content, utf16_length
from infra.telegram.standin.model import Group, Json, Message, Tap, User

# In a group, every anonymous admin speaks as this one account.
_ANONYMOUS_ADMIN = {"id": 1087968824, "is_bot": True, "first_name": "Group", "username": "GroupAnonymousBot"}
_ENTITY = re.compile(r"(?<!\S)(?:(?P<bot_command>/\w{1,64}(?:@\w+)?)|(?P<mention>@\w{3,32}))", re.ASCII)


class Chats:
    def __init__(self, token: str, username: str, now: Callable[[], float] = time.time) -> None:
        self.token = token
        self.username = username
        self.now = now
        digits = token.partition(":")[0]
        self.bot_id = int(digits) if digits.isdecimal() else 42
        self.lock = threading.RLock()  # hold it to read several live messages as of one moment
        self._users: dict[int, User] = {}
        self._groups: dict[int, Group] = {}  # a migrated group is here under both of its ids
        self._history: defaultdict[int, dict[int, Message]] = defaultdict(dict)
        self._last_message_id: defaultdict[int, int] = defaultdict(int)
        self._files: dict[str, Upload] = {}
        self._ephemeral: defaultdict[int, dict[int, Message]] = defaultdict(dict)
        self._taps: dict[str, Tap] = {}  # by query id
        self._posted = 0

    def messages(self, chat_id: int, viewer: int | None = None) -> list[Message]:
        """What everyone sees, and `viewer`'s ephemeral messages: oldest first, without service messages."""
        with self.lock:
            public = list(self._history.get(chat_id, {}).values())
            if viewer is None:
                return public
            own = [message for message in self._ephemeral.get(chat_id, {}).values() if message.only_for == viewer]
            return sorted(public + own, key=lambda message: message.position)

    def message(self, chat_id: int, message_id: int) -> Message | None:
        with self.lock:
            return self._history.get(chat_id, {}).get(message_id)

    def _next_message_id(self, chat_id: int) -> int:
        self._last_message_id[chat_id] += 1
        return self._last_message_id[chat_id]

    def _post(
        self,
        chat_id: int,
        thread_id: int | None,
        sender: User | None,
        html: str,
        content: Content,
        only_for: int | None = None,
    ) -> Message:
        self._posted += 1
        message = Message(0, chat_id, thread_id, sender, int(self.now()), html, content.text, content.nodes)
        message.position = self._posted
        if only_for:
            message.only_for, message.ephemeral_id = only_for, self._posted
            self._ephemeral[chat_id][message.ephemeral_id] = message
        else:
            message.id = self._next_message_id(chat_id)
            self._history[chat_id][message.id] = message
        return message

    def _remove(self, message: Message) -> None:
        if message.only_for:
            self._ephemeral[message.chat_id].pop(message.ephemeral_id, None)
        else:
            self._history[message.chat_id].pop(message.id, None)

    def _attach(self, message: Message, upload: Upload) -> None:
        message.file_id = f"file_{len(self._files) + 1}"
        message.file_name, message.file = upload.name, upload.content
        self._files[message.file_id] = upload

    def _bot_json(self) -> Json:
        return {"id": self.bot_id, "is_bot": True, "first_name": "Could Be Worse", "username": self.username}

    def _chat_json(self, chat_id: int) -> Json:
        if chat_id > 0:
            return {"id": chat_id, "type": "private", "first_name": self._users[chat_id].name}
        group = self._groups[chat_id]
        if group.kind == "forum":
            return {"id": chat_id, "type": "supergroup", "title": group.title, "is_forum": True}
        return {"id": chat_id, "type": group.kind if group.id == chat_id else "group", "title": group.title}

    def _message_json(self, message: Message) -> Json:
        result: Json = {
            "message_id": message.id,
            "from": message.sender.as_json() if message.sender else self._bot_json(),
            "chat": self._chat_json(message.chat_id),
            "date": message.date,
        }
        if message.anonymous:
            result |= {"from": dict(_ANONYMOUS_ADMIN), "sender_chat": self._chat_json(message.chat_id)}
        if message.only_for:
            receiver = self._bot_json() if message.sender else self._users[message.only_for].as_json()
            result |= {"receiver_user": receiver, "ephemeral_message_id": message.ephemeral_id}
        if message.edit_date is not None:
            result["edit_date"] = message.edit_date
        if message.spoiler:
            result["has_media_spoiler"] = True
        if message.thread_id is not None:
            result |= {"message_thread_id": message.thread_id, "is_topic_message": True}
        if message.text:
            result["text" if message.kind == "text" else "caption"] = message.text
        if message.sender and (entities := _entities(message)):
            result["entities" if message.kind == "text" else "caption_entities"] = entities
        if message.file is not None:
            result[message.kind] = _file_json(message, message.file)
        if message.buttons:
            result["reply_markup"] = {"inline_keyboard": message.buttons}
        return result


def _entities(message: Message) -> list[Json]:
    text, mentioned = message.text, message.mention

    def span(start: int, words: str) -> Json:
        return {"offset": utf16_length(text[:start]), "length": utf16_length(words)}

    entities = [{"type": found.lastgroup, **span(found.start(), found[0])} for found in _ENTITY.finditer(text)]
    if mentioned and mentioned.name in text:
        place = span(text.rindex(mentioned.name), mentioned.name)
        entities.append({"type": "text_mention", **place, "user": mentioned.as_json()})
    return sorted(entities, key=lambda entity: entity["offset"])


def _file_json(message: Message, content: bytes) -> Json | list[Json]:
    file = {"file_id": message.file_id, "file_unique_id": f"unique_{message.file_id}", "file_size": len(content)}
    if message.kind == "photo":
        width, height = photo_size(content)
        return [{**file, "width": width, "height": height}]
    mime_type = mimetypes.guess_type(message.file_name or "")[0] or "application/octet-stream"
    return {**file, "file_name": message.file_name, "mime_type": mime_type}
