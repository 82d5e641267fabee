"""What people do. Each action returns the Update that Telegram would send, and leaves delivering it to the caller."""

import html
import re
import time
from collections.abc import Callable, Iterable

from infra.standins.bodies import Upload
from infra.telegram.standin.chats import Chats
from infra.telegram.standin.markup import plain
from infra.telegram.standin.model import Group, GroupKind, Json, Message, Tap, Update, User

# Both are past 32 bits, as real ids are.
_FIRST_USER_ID = 5_000_000_001
_FIRST_GROUP_ID = -4_000_000_001
FIRST_SUPERGROUP_ID = -1_002_000_000_001
_LEADING_COMMAND = re.compile(r"/\w+(?:@(\w+))?", re.ASCII)


class People(Chats):
    def __init__(self, token: str, username: str, now: Callable[[], float] = time.time) -> None:
        super().__init__(token, username, now)
        self._last_update_id = 700_000_000
        self.last_written: Message | None = None  # the newest message by a person

    def add_user(self, name: str, *, username: str | None = None, language: str | None = "en") -> User:
        with self.lock:
            user = User(_FIRST_USER_ID + len(self._users), name, username=username, language=language)
            self._users[user.id] = user
            return user

    def add_group(
        self, title: str, members: Iterable[User], *, admins: Iterable[User] = (), kind: GroupKind = "supergroup"
    ) -> Group:
        """The bot is already a member, with privacy mode on and no admin rights."""
        with self.lock:
            chat_id = (_FIRST_GROUP_ID if kind == "group" else FIRST_SUPERGROUP_ID) - len(self._groups)
            admin_ids = {admin.id for admin in admins}
            group = Group(chat_id, title, kind, {member.id for member in members} | admin_ids, admin_ids)
            self._groups[chat_id] = group
            return group

    def add_member(self, group: Group, user: User) -> Update:
        with self.lock:
            group.members.add(user.id)
            return self._service(group.id, user.as_json(), new_chat_members=[user.as_json()])

    def say(
        self,
        user: User,
        text: str,
        group: Group | None = None,
        *,
        thread_id: int | None = None,
        reply_to: Message | None = None,
        anonymous: bool = False,
        mention: User | None = None,
        photo: bytes | None = None,
    ) -> Update | None:
        """Returns None when the bot would not be told.

        `mention` links that user's name, which must be in the text. With a `photo`, the text is its caption.
        """
        if mention and mention.name not in text:
            raise ValueError(f"the text does not name {mention.name}")
        with self.lock:
            if thread_id is None and reply_to:
                thread_id = reply_to.thread_id
            if thread_id is not None and not (group and thread_id in group.topics):
                raise ValueError(f"no topic {thread_id} in that chat")
            if group and reply_to and reply_to.only_for:
                # It is ephemeral too, and Telegram need not say what it replies to.
                content = html.escape(text, quote=False), plain(text)
                self.last_written = self._post(group.id, thread_id, user, *content, only_for=user.id)
                return self._update("message", self._message_json(self.last_written))
            message = self._write(user, text, group, thread_id)
            message.anonymous = anonymous and group is not None
            message.reply_to = reply_to.id if reply_to else None
            message.mention = mention
            if photo is not None:
                message.kind = "photo"
                self._attach(message, Upload("photo.png", photo))
            return self._tell("message", message, group, reply_to)

    def tap(self, user: User, message: Message, data: str) -> Update:
        """`data` need not match a button: a client can be out of date, or lie."""
        with self.lock:
            if message.only_for not in (None, user.id):
                raise ValueError(f"{user.name} can't see that message")
            query_id = str(len(self._taps) + 1)
            self._taps[query_id] = Tap(user.id, message.chat_id, self.now())
            if message.only_for or self.message(message.chat_id, message.id):
                source = self._message_json(message)
            else:
                source = {"message_id": message.id, "chat": self._chat_json(message.chat_id), "date": 0}
            query = {"id": query_id, "from": user.as_json(), "message": source, "data": data}
            return self._update("callback_query", {**query, "chat_instance": str(message.chat_id)})

    def upload(self, user: User, file_name: str, content: bytes, caption: str = "") -> Update:
        with self.lock:
            message = self._write(user, caption, None, None)
            message.kind = "document"
            self._attach(message, Upload(file_name, content))
            return self._update("message", self._message_json(message))

    def add_bot(self, group: Group, by: User) -> Update:
        with self.lock:
            before = "kicked" if group.bot_status == "kicked" else "left"
            group.bot_status = "member"
            return self._bot_status_changed(group.id, by, before, "member")

    def _write(self, user: User, text: str, group: Group | None, thread_id: int | None) -> Message:
        if group is None:
            user.started, user.blocked = True, False
        chat_id = group.id if group else user.id
        self.last_written = self._post(chat_id, thread_id, user, html.escape(text, quote=False), plain(text))
        return self.last_written

    def _tell(self, kind: str, message: Message, group: Group | None, reply_to: Message | None) -> Update | None:
        if group and not self._passes_privacy_mode(group, message.text, reply_to):
            return None
        return self._update(kind, self._message_json(message) | self._reply_fields(message, group, reply_to))

    def _passes_privacy_mode(self, group: Group, text: str, reply_to: Message | None) -> bool:
        if group.bot_status != "member":
            return False
        if reply_to and reply_to.sender is None:
            return True
        command = _LEADING_COMMAND.match(text)
        if not command:
            return False
        return command[1].lower() == self.username.lower() if command[1] else not group.other_bot_spoke_last

    def _reply_fields(self, message: Message, group: Group | None, reply_to: Message | None) -> Json:
        if reply_to:
            fields: Json = {"reply_to_message": self._message_json(reply_to)}
            if group and group.kind == "supergroup":
                # A reply has a thread id even where there are no topics.
                fields["message_thread_id"] = reply_to.id
            return fields
        if message.thread_id is None:
            return {}
        # In a topic, a message that replies to nothing arrives as a reply to the topic's first message.
        opening = {
            "message_id": message.thread_id,
            "message_thread_id": message.thread_id,
            "is_topic_message": True,
            "chat": self._chat_json(message.chat_id),
            "date": message.date,
            "forum_topic_created": {"name": f"Topic {message.thread_id}", "icon_color": 0x6FB9F0},
        }
        return {"reply_to_message": opening}

    def _service(self, chat_id: int, sender: Json, **fields: object) -> Update:
        message = {"message_id": self._next_message_id(chat_id), "from": sender, "chat": self._chat_json(chat_id)}
        return self._update("message", {**message, "date": int(self.now()), **fields})

    def _bot_status_changed(self, chat_id: int, by: User, before: str, after: str) -> Update:
        def member(status: str) -> Json:
            return {"user": self._bot_json(), "status": status, **({"until_date": 0} if status == "kicked" else {})}

        change = {"chat": self._chat_json(chat_id), "from": by.as_json(), "date": int(self.now())}
        change |= {"old_chat_member": member(before), "new_chat_member": member(after)}
        return self._update("my_chat_member", change)

    def _update(self, kind: str, payload: Json) -> Update:
        self._last_update_id += 1
        return {"update_id": self._last_update_id, kind: payload}
