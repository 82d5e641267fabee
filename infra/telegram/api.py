"""The Bot API calls that the bot makes. Thread-safe, and each failure is one of `infra.failures`."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, TypeVar

from telegram import BotCommand, BotCommandScopeAllGroupChats, BotCommandScopeAllPrivateChats, InputFile

from infra.buttons import Button
from infra.config import TelegramConfig
from infra.failures import GiveUp
from infra.http import Transport
from infra.telegram.bot import BlockingBot, run
from infra.telegram.errors import unreadable

ALLOWED_UPDATES = ("message", "callback_query", "my_chat_member")

_NOT_MODIFIED = "message is not modified"
_NO_SUCH_MEMBER = ("user not found", "member not found", "participant_id_invalid", "user_not_participant")

Json = dict[str, Any]
Keyboard = Sequence[Sequence[Button]]
Value = TypeVar("Value")


class TelegramApi:
    def __init__(
        self, config: TelegramConfig, transport: Transport, heard_time: Callable[[int], None] | None = None
    ) -> None:
        self._heard_time = heard_time
        self._bot = BlockingBot(config, transport)

    def send(
        self, chat: int, html: str, buttons: Keyboard = (), *, topic: int | None = None, silent: bool = False
    ) -> int:
        return self._post("sendMessage", chat, topic, silent, **_text_fields(html, buttons))

    def edit(self, chat: int, message: int, html: str, buttons: Keyboard = ()) -> None:
        try:
            run(self._bot.ask("editMessageText", chat_id=chat, message_id=message, **_text_fields(html, buttons)))
        except GiveUp as refusal:
            if str(refusal) != _NOT_MODIFIED:
                raise

    def send_photo(
        self,
        chat: int,
        png: bytes,
        caption_html: str = "",
        *,
        topic: int | None = None,
        silent: bool = False,
        spoiler: bool = False,
    ) -> int:
        fields = {"photo": InputFile(png, "picture.png"), "has_spoiler": spoiler or None}
        return self._post("sendPhoto", chat, topic, silent, **fields, **_caption_fields(caption_html))

    def send_document(
        self, chat: int, content: bytes, name: str, caption_html: str = "", *, topic: int | None = None
    ) -> int:
        document = InputFile(content, name)
        return self._post("sendDocument", chat, topic, False, document=document, **_caption_fields(caption_html))

    def member_status(self, chat: int, user: int) -> Literal["admin", "member", "outside"]:
        try:
            member = run(self._bot.ask("getChatMember", chat_id=chat, user_id=user))
        except GiveUp as refusal:
            if str(refusal) in _NO_SUCH_MEMBER:
                return "outside"
            raise
        status = _field(member, "status", str)
        if status in ("creator", "administrator"):
            return "admin"
        return "member" if status == "member" or (status == "restricted" and member.get("is_member")) else "outside"

    def download(self, file_id: str) -> bytes:
        path = _field(run(self._bot.ask("getFile", file_id=file_id)), "file_path", str)
        return run(self._bot.request.retrieve(f"{self._bot.base_file_url}/{path}"))

    def leave(self, chat: int) -> None:
        run(self._bot.leave_chat(chat))

    def answer_tap(self, query_id: str, text: str = "", *, alert: bool = False, url: str = "") -> None:
        run(self._bot.answer_callback_query(query_id, text or None, show_alert=alert or None, url=url or None))

    def username(self) -> str:
        return _field(run(self._bot.ask("getMe")), "username", str)

    def updates(self, offset: int | None, wait: int) -> list[Json]:
        call = self._bot.ask("getUpdates", wait=wait, offset=offset, timeout=wait, allowed_updates=ALLOWED_UPDATES)
        updates: list[Json] = _checked(run(call), list)
        for update in updates:
            _field(update, "update_id", int)
        return updates

    def webhook_info(self) -> Json:
        return _checked(run(self._bot.ask("getWebhookInfo")), dict)

    def set_webhook(self, url: str, secret: str) -> None:
        run(self._bot.set_webhook(url, allowed_updates=ALLOWED_UPDATES, secret_token=secret))

    def delete_webhook(self) -> None:
        run(self._bot.delete_webhook())

    def set_commands(self, commands: Sequence[tuple[str, str]], scope: Literal["groups", "private"]) -> None:
        chats = BotCommandScopeAllGroupChats() if scope == "groups" else BotCommandScopeAllPrivateChats()
        run(self._bot.set_my_commands([BotCommand(name, summary) for name, summary in commands], scope=chats))

    def set_description(self, long: str, short: str) -> None:
        run(self._bot.set_my_description(long))
        run(self._bot.set_my_short_description(short))

    def _post(self, method: str, chat: int, topic: int | None, silent: bool, **fields: Any) -> int:
        # The typed methods take ten times the CPU: they build a whole Message to give us one number.
        fields |= {"chat_id": chat, "message_thread_id": topic, "disable_notification": silent or None}
        sent = _checked(run(self._bot.ask(method, **fields)), dict)
        if self._heard_time and isinstance(sent.get("date"), int):
            self._heard_time(sent["date"])
        return _field(sent, "message_id", int)


def _text_fields(html: str, buttons: Keyboard) -> Json:
    rows = [[_button_json(button) for button in row] for row in buttons if row]
    return {
        "text": html,
        "parse_mode": "HTML",
        "link_preview_options": {"is_disabled": True},
        "reply_markup": {"inline_keyboard": rows} if rows else None,
    }


def _caption_fields(html: str) -> Json:
    return {"caption": html, "parse_mode": "HTML"} if html else {}


def _button_json(button: Button) -> Json:
    action = {"url": button.url} if button.url else {"callback_data": button.data}
    return {"text": button.label, **action, **({"style": button.style} if button.style else {})}


def _checked(value: object, kind: type[Value]) -> Value:
    if not isinstance(value, kind):
        raise unreadable() from None
    return value


def _field(result: object, name: str, kind: type[Value]) -> Value:
    return _checked(_checked(result, dict).get(name), kind)
