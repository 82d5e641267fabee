"""The bot's ways in, by request or by webhook response, and the record of what it asked."""

import json
import re
import time
from collections.abc import Callable, Mapping
from typing import Any
from urllib.parse import unquote

from infra.http import READ_SECONDS
from infra.standins.bodies import header, parse_body, parse_form
from infra.standins.events import body_of, post_event, succeeded
from infra.telegram.standin.errors import ApiError, bad_request
from infra.telegram.standin.messaging import Messaging
from infra.telegram.standin.model import Call, Json, Update
from infra.telegram.standin.people import People

_ROUTE = re.compile(r"(?:\w+://[^/]*)?/(file/)?bot([^/]*)/([^?]*)\??(.*)")
_NOT_FOUND = 404, b'{"ok":false,"error_code":404,"description":"Not Found"}'
_IGNORED_IN_WEBHOOK_RESPONSE = ("get", "setwebhook", "deletewebhook", "close", "logout")

# A form carries everything as text, and JSON may too. These fields are something else.
_FIELD_TYPES: dict[str, type] = {
    **dict.fromkeys(("chat_id", "user_id", "message_id", "message_thread_id", "reply_to_message_id"), int),
    **dict.fromkeys(("offset", "limit", "timeout", "cache_time", "max_connections"), int),
    **dict.fromkeys(("receiver_user_id", "ephemeral_message_id"), int),
    **dict.fromkeys(("disable_notification", "show_alert", "drop_pending_updates", "protect_content"), bool),
    **dict.fromkeys(("allow_sending_without_reply", "disable_web_page_preview", "has_spoiler"), bool),
    **dict.fromkeys(("reply_markup", "reply_parameters", "link_preview_options", "scope"), dict),
    **dict.fromkeys(("commands", "allowed_updates"), list),
    "ephemeral_message_parameters": dict,
}


def webhook_event(update: Update, secret: str) -> Json:
    headers = {"content-type": "application/json", "x-telegram-bot-api-secret-token": secret}
    return post_event("https://telegram.example/", headers, json.dumps(update))


class TelegramStandIn(People, Messaging):
    """Thread-safe and deterministic. It is a `Transport`, so it needs no socket."""

    def __init__(self, token: str, username: str, now: Callable[[], float] = time.time) -> None:
        super().__init__(token, username, now)
        self.calls: list[Call] = []
        self.answers: list[Json] = []  # the accepted callback answers: their parameters, and `via_webhook`
        self._methods: dict[str, Callable[[Json], object]] = {
            "sendmessage": self._send_message,
            "editmessagetext": self._edit_message_text,
            "editmessagecaption": self._edit_message_caption,
            "editmessagereplymarkup": self._edit_message_reply_markup,
            "deletemessage": self._delete_message,
            "editephemeralmessagetext": self._edit_ephemeral_text,
            "editephemeralmessagereplymarkup": self._edit_ephemeral_reply_markup,
            "deleteephemeralmessage": self._delete_ephemeral,
            "sendphoto": self._send_photo,
            "senddocument": self._send_document,
            "answercallbackquery": self._answer_callback_query,
            "getchatmember": self._get_chat_member,
            "getchatadministrators": self._get_chat_administrators,
            "getfile": self._get_file,
            "leavechat": self._leave_chat,
        }

    def request(
        self, method: str, url: str, headers: Mapping[str, str], body: bytes, timeout: float = READ_SECONDS
    ) -> tuple[int, bytes]:
        route = _ROUTE.fullmatch(url)
        if not route:
            return _NOT_FOUND
        is_download, token, name, query = route.groups()
        authorised = unquote(token) == self.token
        if is_download:
            upload = self._files.get(unquote(name).removeprefix("documents/")) if authorised else None
            return (200, upload.content) if upload else _NOT_FOUND
        params: Json = {}
        refusal = None if authorised else ApiError(401, "Unauthorized")
        try:
            params = parse_form(query) | parse_body(header(headers, "content-type"), body)
        except ValueError:
            refusal = refusal or bad_request("can't parse the request body")
        call, reply = self._answer(name, params, refusal, timeout)
        return call.status, json.dumps(reply).encode()

    def finish(self, response: Mapping[str, Any]) -> None:
        """Carries out the method in a webhook response. As with Telegram, no error comes back: see `calls`."""
        if not succeeded(response):
            return
        try:
            params = parse_body(header(response.get("headers") or {}, "content-type"), body_of(response))
        except ValueError:
            return
        name = str(params.pop("method", ""))
        if name and not name.lower().startswith(_IGNORED_IN_WEBHOOK_RESPONSE):
            self._call(name, params, via_webhook=True)

    def _answer(self, name: str, params: Json, refusal: ApiError | None, timeout: float) -> tuple[Call, Json]:
        return self._call(name, params, refusal=refusal)

    def _carry_out(self, method: str, params: Json) -> object:
        return self._methods[method](params)

    def _call(
        self, name: str, params: Json, *, via_webhook: bool = False, refusal: ApiError | None = None
    ) -> tuple[Call, Json]:
        key = name.lower()
        with self.lock:
            at, self._held = self.now(), 0
            try:
                if refusal:
                    raise refusal
                if key not in self._methods:
                    raise ApiError(404, "Not Found")
                _decode_fields(params)
                result = self._carry_out(key, params)
            except ApiError as error:
                self.calls.append(Call(name, params, error.status, at, via_webhook, error.description))
                return self.calls[-1], error.as_json()
            self.calls.append(Call(name, params, 200, at, via_webhook, held=self._held))
            if key == "answercallbackquery":
                self.answers.append({**params, "via_webhook": via_webhook})
            return self.calls[-1], {"ok": True, "result": result}


def _decode_fields(params: Json) -> None:
    for name, value in params.items():
        expected = _FIELD_TYPES.get(name)
        if expected is None or value is None or isinstance(value, expected):
            continue
        try:
            decoded = json.loads(str(value).lower() if expected is bool else str(value))
        except ValueError:
            decoded = None
        if not isinstance(decoded, int if expected is bool else expected):
            raise bad_request("chat not found" if name == "chat_id" else f'can\'t parse field "{name}"')
        params[name] = expected(decoded)
