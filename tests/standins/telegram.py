"""The playground's Telegram, with what only tests need: faults on request, and the rarer things that people do."""

import html
import threading
import time
from collections.abc import Callable

from infra.http import Unreachable
from infra.telegram.standin.errors import ApiError
from infra.telegram.standin.markup import plain
from infra.telegram.standin.model import Call, Group, Json, Message, Update, User
from infra.telegram.standin.people import FIRST_SUPERGROUP_ID
from tests.standins.faults import Faults
from tests.standins.telegram_account import Account

MAX_MEMBERS_FOR_LEAVE_NOTICE = 50


class FullTelegram(Account):
    def __init__(self, token: str, username: str, now: Callable[[], float] = time.time) -> None:
        super().__init__(token, username, now)
        self.sit_out: Callable[[float], object] = lambda seconds: None  # spends a short flood wait, as on a clock
        self._faults: Faults[ApiError] = Faults()
        self._hanging: dict[str, Callable[[float], object]] = {}  # by chat id
        self._recovered = threading.Event()

    def fail(
        self,
        method: str,
        status: int,
        description: str,
        *,
        times: int = 1,
        chat_id: int | None = None,
        retry_after: int | None = None,
    ) -> None:
        """Refuses the next calls of `method` ("*" for any), with `description` as Telegram's whole text."""
        parameters = {} if retry_after is None else {"retry_after": retry_after}
        error = ApiError(status, description, **parameters)
        with self.lock:
            self._faults.plan(error, None if method == "*" else method.lower(), chat_id, times)

    def hang(self, chat_id: int, wait: Callable[[float], object] | None = None) -> None:
        """Until `stop_failing`, calls for the chat time out and do nothing.

        They really wait, unless `wait` is given to spend the timeout, as by advancing a clock.
        """
        with self.lock:
            self._hanging[str(chat_id)] = wait or self._recovered.wait

    def stop_failing(self) -> None:
        with self.lock:
            self._hanging.clear()
            self._recovered.set()
            self._recovered = threading.Event()
            self._faults.clear()

    def rename(self, user: User, name: str) -> None:
        """The bot is not told: the name comes with their next update."""
        with self.lock:
            user.name = name

    def add_topic(self, group: Group, thread_id: int) -> None:
        if group.kind != "forum":
            raise ValueError("only a forum has topics")
        with self.lock:
            group.topics.add(thread_id)

    def edit(self, message: Message, text: str) -> Update | None:
        """Its author changes a text or a caption."""
        if message.sender is None:
            raise ValueError("people can't edit the bot's messages")
        with self.lock:
            content = plain(text)
            message.html, message.text, message.nodes = html.escape(text, quote=False), content.text, content.nodes
            message.edits += 1
            message.edit_date = int(self.now())
            reply_to = self.message(message.chat_id, message.reply_to or 0)
            return self._tell("edited_message", message, self._groups.get(message.chat_id), reply_to)

    def set_auto_delete(self, user: User, seconds: int = 86_400) -> Update:
        """A service message in the private chat, with no text."""
        with self.lock:
            timer = {"message_auto_delete_time": seconds}
            return self._service(user.id, user.as_json(), message_auto_delete_timer_changed=timer)

    def block(self, user: User) -> Update:
        with self.lock:
            user.blocked = True
            return self._bot_status_changed(user.id, user, "member", "kicked")

    def unblock(self, user: User) -> Update:
        with self.lock:
            user.blocked = False
            return self._bot_status_changed(user.id, user, "kicked", "member")

    def kick_bot(self, group: Group, by: User) -> Update:
        with self.lock:
            group.bot_status = "kicked"
            return self._bot_status_changed(group.id, by, "member", "kicked")

    def depart(self, group: Group, user: User, *, announced: bool = True) -> Update | None:
        """Returns None when nothing announces it, as in any large group."""
        with self.lock:
            announced &= len(group.members) <= MAX_MEMBERS_FOR_LEAVE_NOTICE
            group.members.discard(user.id)
            group.admins.discard(user.id)
            return self._service(group.id, user.as_json(), left_chat_member=user.as_json()) if announced else None

    def mute_bot(self, group: Group, muted: bool = True) -> None:
        with self.lock:
            group.bot_muted = muted

    def set_admin(self, group: Group, user: User, admin: bool = True) -> None:
        with self.lock:
            if admin:
                group.admins.add(user.id)
            else:
                group.admins.discard(user.id)

    def other_bot_speaks(self, group: Group) -> None:
        """Until our bot posts again, commands that don't name it go to the other one."""
        with self.lock:
            group.other_bot_spoke_last = True

    def delete_message(self, message: Message) -> None:
        with self.lock:
            self._remove(message)

    def migrate(self, group: Group) -> tuple[Update, Update]:
        """Upgrades a basic group. Returns the update in the old chat and the one in the new."""
        if group.kind != "group":
            raise ValueError('only a group of kind "group" can be upgraded')
        with self.lock:
            old_id = group.id
            group.id, group.kind = FIRST_SUPERGROUP_ID - len(self._groups), "supergroup"
            self._groups[group.id] = group
            # Numbering carries on, so that an old id never names a new message by luck.
            self._last_message_id[group.id] = self._last_message_id[old_id]
            by = self._users[min(group.admins or group.members)]
            return (
                self._service(old_id, by.as_json(), migrate_to_chat_id=group.id),
                self._service(group.id, by.as_json(), migrate_from_chat_id=old_id),
            )

    def _answer(self, name: str, params: Json, refusal: ApiError | None, timeout: float) -> tuple[Call, Json]:
        if wait := self._hanging.get(str(params.get("chat_id"))):
            wait(timeout)
            raise Unreachable("ReadTimeoutError")
        call, reply = super()._answer(name, params, refusal, timeout)
        if call.held:
            self.sit_out(min(call.held, timeout))
        if call.held >= timeout:  # the caller has hung up, and the message is posted all the same
            raise Unreachable("ReadTimeoutError")
        return call, reply

    def _carry_out(self, method: str, params: Json) -> object:
        self._faults.raise_if_planned(method, params.get("chat_id"))
        return super()._carry_out(method, params)
