"""The Bot API methods that act on chats."""

import math
import re
import time
from collections.abc import Callable
from typing import Literal

from infra.standins.bodies import Upload
from infra.telegram.standin.chats import Chats
from infra.telegram.standin.checks import checked_caption, checked_keyboard, checked_text, photo_size
from infra.telegram.standin.errors import ApiError, bad_request, forbidden
from infra.telegram.standin.markup import Content, utf16_length
from infra.telegram.standin.model import Group, Json, Message, Tap

FLOOD_LIMIT = 20
FLOOD_WINDOW_SECONDS = 60
MAX_HELD_SECONDS = 8
EPHEMERAL_SECONDS = 15
MAX_EPHEMERAL_EDIT = 1024  # as reported, though 4,096 is documented
DELETABLE_SECONDS = 48 * 3600
MAX_ANSWER = 200
MAX_DOWNLOAD_BYTES = 20 * 2**20
MAX_UPLOAD_BYTES = 50 * 2**20

_START_LINK = re.compile(r"(?:https?://)?t\.me/(\w+)\?start=[\w-]{1,64}", re.ASCII)
_NOT_MODIFIED = (
    "message is not modified: specified new message content and reply markup are exactly the same as a current "
    "content and reply markup of the message"
)
_STALE_QUERY = "query is too old and response timeout expired or query ID is invalid"
_ADMIN_RIGHTS = {
    **dict.fromkeys(("can_be_edited", "is_anonymous", "can_promote_members"), False),
    **dict.fromkeys(("can_post_stories", "can_edit_stories", "can_delete_stories"), False),
    **dict.fromkeys(("can_manage_chat", "can_delete_messages", "can_manage_video_chats"), True),
    **dict.fromkeys(("can_restrict_members", "can_change_info", "can_invite_users"), True),
}


class Messaging(Chats):
    """Each method runs under the lock, and checks everything before it changes anything."""

    def __init__(self, token: str, username: str, now: Callable[[], float] = time.time) -> None:
        super().__init__(token, username, now)
        self.flood_limit: int | None = FLOOD_LIMIT
        self.supports_ephemeral = True  # an older server ignores the parameters, and posts to everyone
        self.limits_ephemeral = False  # whether they share the group's allowance, which Telegram doesn't say
        self._held = 0  # the flood wait that the call in hand sits out

    def _send_message(self, params: Json) -> Json:
        _, group = self._known_chat(params)
        if group and group.text_forbidden:
            raise bad_request("CHAT_SEND_PLAIN_FORBIDDEN")
        return self._message_json(self._send(params, *checked_text(params)))

    def _send_photo(self, params: Json) -> Json:
        return self._send_file(params, "photo")

    def _send_document(self, params: Json) -> Json:
        return self._send_file(params, "document")

    def _send_file(self, params: Json, kind: Literal["photo", "document"]) -> Json:
        upload = params.get(kind)
        if not upload:
            raise bad_request(f"there is no {kind} in the request")
        if isinstance(upload, str):
            upload = params.get(upload.removeprefix("attach://")) or self._files.get(upload)
        if not isinstance(upload, Upload):
            raise bad_request("wrong file identifier/HTTP URL specified")
        if not upload.content:
            raise bad_request("file must be non-empty")
        if len(upload.content) > MAX_UPLOAD_BYTES:
            raise ApiError(413, "Request Entity Too Large")
        if kind == "photo":
            photo_size(upload.content)
        message = self._send(params, *checked_caption(params))
        message.kind, message.spoiler = kind, kind == "photo" and bool(params.get("has_spoiler"))
        self._attach(message, upload)
        return self._message_json(message)

    def _send(self, params: Json, html: str, content: Content) -> Message:
        chat_id, group = self._writable_chat(params)
        buttons = checked_keyboard(params)
        # Outside a forum Telegram ignores the thread.
        thread_id = params.get("message_thread_id") if group and group.kind == "forum" else None
        if group and thread_id is not None and thread_id not in group.topics:
            raise bad_request("message thread not found")
        reply_to = self._reply_target(chat_id, params)
        only_for = self._ephemeral_receiver(group, params)
        if group and (self.limits_ephemeral or not only_for):
            self._spend_allowance(group)
        if group and not only_for:
            group.other_bot_spoke_last = False
        message = self._post(chat_id, thread_id, None, html, content, only_for)
        message.buttons, message.reply_to = buttons, reply_to
        message.silent = bool(params.get("disable_notification"))
        return message

    def _ephemeral_receiver(self, group: Group | None, params: Json) -> int | None:
        """Telegram documents the rule, but not the words of its refusals."""
        wanted = params.get("ephemeral_message_parameters")
        if not (wanted and self.supports_ephemeral):
            return None
        if group is None:
            raise bad_request("ephemeral messages can be sent only to groups")
        receiver: int = wanted.get("receiver_user_id")
        cue = self._taps.get(str(wanted.get("callback_query_id")))
        replied = self._ephemeral[group.id].get((params.get("reply_parameters") or {}).get("ephemeral_message_id", 0))
        if replied and replied.sender:
            cue = Tap(replied.sender.id, group.id, replied.date)
        is_asked = cue and cue[:2] == (receiver, group.id) and self.now() - cue.at <= EPHEMERAL_SECONDS
        if not (is_asked or (group.bot_is_admin and receiver in group.members)):
            raise bad_request(_STALE_QUERY)
        return receiver

    def _reply_target(self, chat_id: int, params: Json) -> int | None:
        reply = params.get("reply_parameters") or params
        target: int | None = reply.get("message_id" if "reply_parameters" in params else "reply_to_message_id")
        if target is None or target in self._history[chat_id]:
            return target
        if reply.get("allow_sending_without_reply"):
            return None
        raise bad_request("message to be replied not found")

    def _edit_message_text(self, params: Json) -> Json:
        (html, content), message = checked_text(params), self._public_message(params, "edit")
        if message.kind != "text" and message.sender is None:
            raise bad_request("there is no text in the message to edit")
        return self._edit(message, params, html, content)

    def _edit_message_caption(self, params: Json) -> Json:
        (html, content), message = checked_caption(params), self._public_message(params, "edit")
        if message.kind == "text":
            raise bad_request("there is no caption in the message to edit")
        return self._edit(message, params, html, content)

    def _edit_message_reply_markup(self, params: Json) -> Json:
        return self._edit(self._public_message(params, "edit"), params, "", None)

    def _edit_ephemeral_text(self, params: Json) -> bool:
        message, (html, content) = self._ephemeral_message(params, "edit"), checked_text(params)
        if utf16_length(content.text) > MAX_EPHEMERAL_EDIT:
            raise bad_request("message is too long")
        self._edit(message, params, html, content)
        return True

    def _edit_ephemeral_reply_markup(self, params: Json) -> bool:
        self._edit(self._ephemeral_message(params, "edit"), params, "", None)
        return True

    def _delete_message(self, params: Json) -> bool:
        message = self._public_message(params, "delete")
        if self.now() - message.date >= DELETABLE_SECONDS or (message.sender and message.chat_id < 0):
            raise bad_request("message can't be deleted")
        self._remove(message)
        return True

    def _delete_ephemeral(self, params: Json) -> bool:
        self._remove(self._ephemeral_message(params, "delete"))
        return True

    def _public_message(self, params: Json, verb: str) -> Message:
        chat_id, _ = self._writable_chat(params)
        message = self._history[chat_id].get(params.get("message_id", 0))
        if message is None:
            raise bad_request(f"message to {verb} not found")
        return message

    def _ephemeral_message(self, params: Json, verb: str) -> Message:
        if not self.supports_ephemeral:
            raise ApiError(404, "Not Found: method not found")
        chat_id, _ = self._writable_chat(params)
        message = self._ephemeral[chat_id].get(params.get("ephemeral_message_id", 0))
        if message is None or message.only_for != params.get("receiver_user_id"):
            raise bad_request(f"message to {verb} not found")
        return message

    def _edit(self, message: Message, params: Json, html: str, content: Content | None) -> Json:
        buttons = checked_keyboard(params)
        if message.sender is not None:
            raise bad_request("message can't be edited")
        if buttons == message.buttons and (content is None or content.nodes == message.nodes):
            raise bad_request(_NOT_MODIFIED)
        if (group := self._groups.get(message.chat_id)) and (self.limits_ephemeral or not message.only_for):
            self._spend_allowance(group)
        if content:
            message.html, message.text, message.nodes = html, content.text, content.nodes
        message.buttons = buttons
        message.edits += 1
        message.edit_date = int(self.now())
        return self._message_json(message)

    def _answer_callback_query(self, params: Json) -> bool:
        if str(params.get("callback_query_id")) not in self._taps:
            raise bad_request(_STALE_QUERY)
        if utf16_length(str(params.get("text") or "")) > MAX_ANSWER:
            raise bad_request("MESSAGE_TOO_LONG")
        if params.get("url"):
            link = _START_LINK.fullmatch(str(params["url"]))
            if not link or link[1].lower() != self.username.lower():
                raise bad_request("URL_INVALID")
        return True

    def _get_chat_member(self, params: Json) -> Json:
        chat_id, group = self._known_chat(params)
        user_id = params.get("user_id", 0)
        if user_id == self.bot_id:
            return {"user": self._bot_json(), "status": "member"}
        if user_id not in self._users:
            raise bad_request("user not found")
        if group and group.hidden_members and user_id not in group.admins:
            raise bad_request("CHAT_ADMIN_REQUIRED" if user_id in group.members else "PARTICIPANT_ID_INVALID")
        user = self._users[user_id].as_json()
        if group and user_id in group.admins:
            return {"user": user, "status": "administrator", **_ADMIN_RIGHTS}
        present = user_id in group.members if group else user_id == chat_id
        return {"user": user, "status": "member" if present else "left"}

    def _get_chat_administrators(self, params: Json) -> list[Json]:
        _, group = self._known_chat(params)
        if group is None:
            raise bad_request("there are no administrators in the private chat")
        return [self._get_chat_member(params | {"user_id": admin}) for admin in sorted(group.admins)]

    def _leave_chat(self, params: Json) -> bool:
        _, group = self._known_chat(params)
        if group is None:
            raise bad_request("chat member status can't be changed in private chats")
        group.bot_status = "left"
        return True

    def _get_file(self, params: Json) -> Json:
        file_id = str(params.get("file_id"))
        if file_id not in self._files:
            raise bad_request("invalid file_id")
        size = len(self._files[file_id].content)
        if size > MAX_DOWNLOAD_BYTES:
            raise bad_request("file is too big")
        file = {"file_id": file_id, "file_unique_id": f"unique_{file_id}", "file_size": size}
        return {**file, "file_path": f"documents/{file_id}"}

    def _known_chat(self, params: Json) -> tuple[int, Group | None]:
        chat_id = params.get("chat_id")
        if not chat_id:
            raise bad_request("chat_id is empty")
        if chat_id in self._users:
            return chat_id, None
        group = self._groups.get(chat_id)
        if group is None:
            raise bad_request("chat not found")
        if group.id != chat_id:
            raise bad_request("group chat was upgraded to a supergroup chat", migrate_to_chat_id=group.id)
        if group.private_to_bot:
            raise bad_request("CHANNEL_PRIVATE")
        if group.bot_status != "member":
            absence = "was kicked from" if group.bot_status == "kicked" else "is not a member of"
            raise forbidden(f"bot {absence} the {'group' if group.kind == 'group' else 'supergroup'} chat")
        return chat_id, group

    def _writable_chat(self, params: Json) -> tuple[int, Group | None]:
        chat_id, group = self._known_chat(params)
        if group:
            if group.bot_muted:
                raise bad_request("not enough rights to send text messages to the chat")
        elif self._users[chat_id].blocked:
            raise forbidden("bot was blocked by the user")
        elif not self._users[chat_id].started:
            raise forbidden("bot can't initiate conversation with a user")
        return chat_id, group

    def _spend_allowance(self, group: Group) -> None:
        if self.flood_limit is None:
            return
        now, recent = self.now(), group.recent_sends
        while recent and recent[0] <= now - FLOOD_WINDOW_SECONDS:
            recent.popleft()
        if len(recent) >= self.flood_limit:
            oldest = recent[-self.flood_limit] if recent else now
            wait = max(1, math.ceil(oldest + FLOOD_WINDOW_SECONDS - now))
            if wait > MAX_HELD_SECONDS:
                raise ApiError(429, f"Too Many Requests: retry after {wait}", retry_after=wait)
            self._held = wait
        recent.append(now + self._held)
