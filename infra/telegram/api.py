"""The Bot API calls that the bot makes. Thread-safe, and each failure is one of `infra.failures`."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple, TypeVar

from telegram import InputFile

from infra.buttons import Button
from infra.config import TelegramConfig
from infra.failures import GiveUp
from infra.http import READ_SECONDS, Transport
from infra.telegram.bot import blocking_bot, run
from infra.telegram.errors import unreadable

ALLOWED_UPDATES = ("message", "edited_message", "callback_query", "my_chat_member")

_NOT_MODIFIED = "message is not modified"
_NO_SUCH_MEMBER = ("user not found", "member not found", "user_not_participant")
_MEMBERS_HIDDEN = ("participant_id_invalid", "chat_admin_required")
_ALREADY_DELETED = "message to delete not found"
_JPEG = b"\xff\xd8\xff"

Json = dict[str, Any]
Keyboard = Sequence[Sequence[Button]]
Value = TypeVar("Value")


class Sent(NamedTuple):
    message: int  # 0 when it is ephemeral
    ephemeral: int  # 0 when the server posted it to everyone


class SentPhoto(NamedTuple):
    message: int
    file_id: str  # sends the same picture again without an upload


class TelegramApi:
    def __init__(
        self, config: TelegramConfig, transport: Transport, heard_time: Callable[[int], None] | None = None
    ) -> None:
        self._heard_time = heard_time
        self._bot = blocking_bot(config, transport)

    def send(
        self, chat: int, html: str, buttons: Keyboard = (), *, topic: int | None = None, silent: bool = False
    ) -> int:
        return _message_id(self._send("sendMessage", chat, topic, silent, **_text_fields(html, buttons)))

    def edit(self, chat: int, message: int, html: str, buttons: Keyboard = ()) -> None:
        self._change("editMessageText", chat_id=chat, message_id=message, **_text_fields(html, buttons))

    def edit_caption(self, chat: int, message: int, html: str) -> None:
        """It also takes the buttons off."""
        self._change("editMessageCaption", chat_id=chat, message_id=message, **_caption_fields(html))

    def edit_buttons(self, chat: int, message: int, buttons: Keyboard) -> None:
        self._change("editMessageReplyMarkup", chat_id=chat, message_id=message, reply_markup=_markup(buttons))

    def delete(self, chat: int, message: int) -> None:
        """Telegram allows it for 48 hours."""
        self._change("deleteMessage", chat_id=chat, message_id=message)

    def send_ephemeral(
        self,
        chat: int,
        user: int,
        query_id: str,
        html: str,
        buttons: Keyboard = (),
        *,
        topic: int | None = None,
        reply_to: int = 0,
    ) -> Sent:
        """Within 15 seconds of the tap, or of the ephemeral message `reply_to`. An admin bot needs neither.

        An older server posts it to everyone, so send no secret: edit that in.
        """
        only_for = {"receiver_user_id": user, **({"callback_query_id": query_id} if query_id else {})}
        fields = _text_fields(html, buttons) | {"ephemeral_message_parameters": only_for}
        if reply_to:
            fields["reply_parameters"] = {"ephemeral_message_id": reply_to}
        sent = self._send("sendMessage", chat, topic, True, **fields)
        return Sent(_message_id(sent), _checked(sent.get("ephemeral_message_id", 0), int))

    def edit_ephemeral(self, chat: int, user: int, ephemeral: int, html: str, buttons: Keyboard = ()) -> None:
        target = {"chat_id": chat, "receiver_user_id": user, "ephemeral_message_id": ephemeral}
        self._change("editEphemeralMessageText", **target, **_text_fields(html, buttons))

    def delete_ephemeral(self, chat: int, user: int, ephemeral: int) -> None:
        self._change("deleteEphemeralMessage", chat_id=chat, receiver_user_id=user, ephemeral_message_id=ephemeral)

    def send_photo(
        self,
        chat: int,
        png_or_file_id: bytes | str,
        caption_html: str = "",
        buttons: Keyboard = (),
        *,
        topic: int | None = None,
        silent: bool = False,
    ) -> SentPhoto:
        photo = png_or_file_id if isinstance(png_or_file_id, str) else _picture(png_or_file_id)
        fields = {"photo": photo, "reply_markup": _markup(buttons)}
        sent = self._send("sendPhoto", chat, topic, silent, **fields, **_caption_fields(caption_html))
        sizes = _field(sent, "photo", list)  # smallest first
        return SentPhoto(_message_id(sent), _field(sizes[-1] if sizes else None, "file_id", str))

    def send_document(
        self, chat: int, content: bytes, name: str, caption_html: str = "", *, topic: int | None = None
    ) -> int:
        fields = {"document": InputFile(content, name), **_caption_fields(caption_html)}
        return _message_id(self._send("sendDocument", chat, topic, True, **fields))

    def member_status(self, chat: int, user: int) -> Literal["admin", "member", "outside", "unknown"]:
        """A group that hides its members tells only an admin bot, so "unknown" says nothing of the person."""
        try:
            member = self._ask("getChatMember", chat_id=chat, user_id=user)
        except GiveUp as refusal:
            if str(refusal) in _NO_SUCH_MEMBER:
                return "outside"
            if str(refusal) in _MEMBERS_HIDDEN:
                return "unknown"
            raise
        status = _field(member, "status", str)
        if status in ("creator", "administrator"):
            return "admin"
        return "member" if status == "member" or (status == "restricted" and member.get("is_member")) else "outside"

    def admins(self, chat: int) -> list[int]:
        """Those who are people."""
        users = [_field(one, "user", dict) for one in _checked(self._ask("getChatAdministrators", chat_id=chat), list)]
        return [_field(user, "id", int) for user in users if not user.get("is_bot")]

    def download(self, file_id: str) -> bytes:
        path = _field(self._ask("getFile", file_id=file_id), "file_path", str)
        return run(self._bot.request.retrieve(f"{self._bot.base_file_url}/{path}"))

    def leave(self, chat: int) -> None:
        run(self._bot.leave_chat(chat))

    def answer_tap(self, query_id: str, text: str = "", *, alert: bool = False, url: str = "") -> None:
        run(self._bot.answer_callback_query(query_id, text or None, show_alert=alert or None, url=url or None))

    def username(self) -> str:
        return _field(self._ask("getMe"), "username", str)

    def updates(self, offset: int | None, wait: int) -> list[Json]:
        found = self._ask("getUpdates", wait=wait, offset=offset, timeout=wait, allowed_updates=ALLOWED_UPDATES)
        updates: list[Json] = _checked(found, list)
        for update in updates:
            _field(update, "update_id", int)
        return updates

    def webhook_info(self) -> Json:
        return _checked(self._ask("getWebhookInfo"), dict)

    def set_webhook(self, url: str, secret: str, connections: int | None = None) -> None:
        run(
            self._bot.set_webhook(
                url, max_connections=connections, allowed_updates=ALLOWED_UPDATES, secret_token=secret
            )
        )

    def delete_webhook(self) -> None:
        run(self._bot.delete_webhook())

    def set_commands(
        self, commands: Sequence[tuple[str, str]], scope: Literal["groups", "private"], language: str = ""
    ) -> None:
        """`language` is a two-letter code. Without one, the menu is for everyone whose language has none."""
        chats = {"type": "all_group_chats" if scope == "groups" else "all_private_chats"}
        menu = [{"command": name, "description": summary} for name, summary in commands]
        shown = _checked(self._ask("getMyCommands", scope=chats, language_code=language or None), list)
        # Telegram limits changes to a bot's profile strictly, so none is made that isn't needed.
        if [(_field(one, "command", str), _field(one, "description", str)) for one in shown] != list(commands):
            self._ask("setMyCommands", commands=menu, scope=chats, language_code=language or None)

    def set_description(self, long: str, short: str, language: str = "") -> None:
        """As with a menu, only what differs is set."""
        for kind, name, text in (
            ("Description", "description", long),
            ("ShortDescription", "short_description", short),
        ):
            if _field(self._ask(f"getMy{kind}", language_code=language or None), name, str) != text:
                fields: Json = {name: text, "language_code": language or None}
                self._ask(f"setMy{kind}", **fields)

    def _ask(self, method: str, *, wait: float = 0, **fields: Any) -> Any:
        """As plain JSON. The typed methods build a whole Message to give us one number, and fail if a field is gone."""
        return run(self._bot.do_api_request(method, fields, read_timeout=READ_SECONDS + wait))

    def _send(self, method: str, chat: int, topic: int | None, silent: bool, **fields: Any) -> Json:
        fields |= {"chat_id": chat, "message_thread_id": topic, "disable_notification": silent or None}
        sent = _checked(self._ask(method, **fields), dict)
        if self._heard_time and isinstance(sent.get("date"), int):
            self._heard_time(sent["date"])
        return sent

    def _change(self, method: str, **fields: Any) -> None:
        """A change that has already been made is no failure, so it may be repeated."""
        try:
            self._ask(method, **fields)
        except GiveUp as refusal:
            if str(refusal) not in (_NOT_MODIFIED, _ALREADY_DELETED):
                raise


def _picture(content: bytes) -> InputFile:
    """The library takes the type from the name."""
    return InputFile(content, "picture.jpg" if content.startswith(_JPEG) else "picture.png")


def _message_id(sent: Json) -> int:
    return _field(sent, "message_id", int)


def _text_fields(html: str, buttons: Keyboard) -> Json:
    return {
        "text": html,
        "parse_mode": "HTML",
        "link_preview_options": {"is_disabled": True},
        "reply_markup": _markup(buttons),
    }


def _markup(buttons: Keyboard) -> Json | None:
    rows = [[_button_json(button) for button in row] for row in buttons if row]
    return {"inline_keyboard": rows} if rows else None


def _caption_fields(html: str) -> Json:
    return {"caption": html, "parse_mode": "HTML"} if html else {}


def _button_json(button: Button) -> Json:
    action: Json = {"callback_data": button.data}
    if button.url:
        action = {"url": button.url}
    elif button.copy:
        action = {"copy_text": {"text": button.copy}}
    return {"text": button.label, **action, **({"style": button.style} if button.style else {})}


def _checked(value: object, kind: type[Value]) -> Value:
    if not isinstance(value, kind):
        raise unreadable() from None
    return value


def _field(result: object, name: str, kind: type[Value]) -> Value:
    return _checked(_checked(result, dict).get(name), kind)
