"""The Bot API methods about the bot itself: its profile, its webhook and its waiting updates."""

import re
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

from infra.telegram.standin.endpoint import TelegramStandIn
from infra.telegram.standin.errors import ApiError, bad_request
from infra.telegram.standin.model import Json, Update

_SECRET = re.compile(r"[A-Za-z0-9_-]{1,256}")
_COMMAND_NAME = re.compile(r"[a-z0-9_]{1,32}")


@dataclass(slots=True)
class Profile:
    commands: dict[str, list[Json]] = field(default_factory=dict)  # by the type of their scope
    description: str = ""
    short_description: str = ""


def _scope_of(params: Json) -> str:
    return str((params.get("scope") or {}).get("type", "default"))


class Account(TelegramStandIn):
    def __init__(self, token: str, username: str, now: Callable[[], float] = time.time) -> None:
        super().__init__(token, username, now)
        self.webhook: Json | None = None  # setWebhook's parameters
        self.profiles: defaultdict[str, Profile] = defaultdict(Profile)  # by language, where "" is the fallback
        self._waiting: list[Update] = []
        self._arrival = threading.Condition(self.lock)
        self._methods |= {
            "getme": self._get_me,
            "getupdates": self._get_updates,
            "setwebhook": self._set_webhook,
            "deletewebhook": self._delete_webhook,
            "getwebhookinfo": self._get_webhook_info,
            "getmycommands": lambda params: self._profile(params).commands.get(_scope_of(params), []),
            "getmydescription": lambda params: {"description": self._profile(params).description},
            "getmyshortdescription": lambda params: {"short_description": self._profile(params).short_description},
            "setmycommands": self._set_my_commands,
            "setmydescription": self._set_my_description,
            "setmyshortdescription": self._set_my_short_description,
        }

    @property
    def commands(self) -> dict[str, list[Json]]:
        return self.profiles[""].commands

    @property
    def description(self) -> str:
        return self.profiles[""].description

    @property
    def short_description(self) -> str:
        return self.profiles[""].short_description

    def queue(self, update: Update | None) -> None:
        """Offers an update to getUpdates. None, which stands for one that the bot may not see, is dropped."""
        if update is not None:
            with self.lock:
                self._waiting.append(update)
                self._arrival.notify_all()

    def _get_me(self, params: Json) -> Json:
        abilities = {"can_join_groups": True, "can_read_all_group_messages": False, "supports_inline_queries": False}
        return self._bot_json() | abilities

    def _get_updates(self, params: Json) -> list[Update]:
        offset = params.get("offset") or 0
        if not self.webhook:
            if offset < 0:
                self._waiting = self._waiting[offset:]
            else:
                self._waiting = [update for update in self._waiting if update.get("update_id", 0) >= offset]
            # Waiting lets go of the lock, so other calls go on meanwhile.
            self._arrival.wait_for(lambda: self._waiting or self.webhook, timeout=params.get("timeout") or 0)
        if self.webhook:
            raise ApiError(
                409,
                "Conflict: can't use getUpdates method while webhook is active; "
                "use deleteWebhook to delete the webhook first",
            )
        return self._waiting[: min(params.get("limit") or 100, 100)]

    def _set_webhook(self, params: Json) -> bool:
        url, secret = str(params.get("url") or ""), params.get("secret_token")
        if url and not url.startswith("https://"):
            raise bad_request("bad webhook: An HTTPS URL must be provided for webhook")
        if secret and not _SECRET.fullmatch(str(secret)):
            raise bad_request("secret token contains unallowed characters")
        if "max_connections" in params:
            params["max_connections"] = min(max(params["max_connections"], 1), 100)
        self._delete_webhook(params)
        self.webhook = params if url else None
        self._arrival.notify_all()
        return True

    def _delete_webhook(self, params: Json) -> bool:
        self.webhook = None
        if params.get("drop_pending_updates"):
            self._waiting.clear()
        return True

    def _get_webhook_info(self, params: Json) -> Json:
        info = {"url": "", "has_custom_certificate": False, "pending_update_count": len(self._waiting)}
        if self.webhook:
            info["max_connections"] = 40
            info |= {key: self.webhook[key] for key in self.webhook.keys() & {*info, "allowed_updates"}}
        return info

    def _set_my_commands(self, params: Json) -> bool:
        commands = params.get("commands") or []
        if len(commands) > 100:
            raise bad_request("BOT_COMMANDS_TOO_MUCH")
        for command in commands:
            if not isinstance(command, dict) or not _COMMAND_NAME.fullmatch(str(command.get("command", ""))):
                raise bad_request("BOT_COMMAND_INVALID")
            if not 0 < len(str(command.get("description", ""))) <= 256:
                raise bad_request("BOT_COMMAND_DESCRIPTION_INVALID")
        self._profile(params).commands[_scope_of(params)] = commands
        return True

    def _set_my_description(self, params: Json) -> bool:
        description = str(params.get("description") or "")
        if len(description) > 512:
            raise bad_request("BOT_DESC_INVALID")
        self._profile(params).description = description
        return True

    def _set_my_short_description(self, params: Json) -> bool:
        description = str(params.get("short_description") or "")
        if len(description) > 120:
            raise bad_request("BOT_SHARETEXT_INVALID")
        self._profile(params).short_description = description
        return True

    def _profile(self, params: Json) -> Profile:
        language = str(params.get("language_code") or "")
        if not re.fullmatch(r"([a-z]{2})?", language):
            raise bad_request("invalid language code specified")
        return self.profiles[language]
