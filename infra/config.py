"""The settings, read from the environment and checked once."""

import os.path
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from infra.environment import ConfigError, Environment

TELEGRAM_API_URL = "https://api.telegram.org"
TWILIO_API_URL = "https://api.twilio.com"
SQLITE_FILE = "couldbeworse.sqlite3"
NUMBER_CAP = 600
DAILY_CAP = 3600
ANYONE = "anyone"

_NUMBER = r"\+[1-9]\d{6,14}"
_CHAT_OR_NUMBER = rf"-?\d{{1,19}}|{_NUMBER}"
_TWILIO_TRIO = ("TWILIO_ACCOUNT_SID", "TWILIO_AUTH_TOKEN", "TWILIO_NUMBER")
_SECRET_NEEDED_BY = {
    "TELEGRAM_BOT_TOKEN": "TELEGRAM_BOT_USERNAME",
    "TELEGRAM_WEBHOOK_SECRET": "TELEGRAM_BOT_USERNAME",
    "TWILIO_AUTH_TOKEN": "TWILIO_ACCOUNT_SID",
    "TWILIO_SHARED_KEY": "SSM_HAS_SHARED_KEY",
}
# No country code begins another. These are the ones with one digit or two, and the rest have three.
_SHORT_COUNTRY_CODE = re.compile(r"\+(1|7|2[07]|3[0-469]|4[013-9]|5[1-8]|6[0-6]|8[1246]|9[0-58])")


@dataclass(frozen=True)
class TelegramConfig:
    token: str = field(repr=False)
    username: str = ""
    webhook_secret: str = field(default="", repr=False)
    api_url: str = TELEGRAM_API_URL


@dataclass(frozen=True)
class TwilioConfig:
    account_sid: str
    auth_token: str = field(repr=False)
    number: str = field(repr=False)
    api_url: str = TWILIO_API_URL
    webhook_url: str = field(default="", repr=False)  # a URL can hold a password
    number_cap: int = NUMBER_CAP  # segments a day to one phone
    daily_cap: int = DAILY_CAP  # segments a day to all phones
    countries: tuple[str, ...] = ()  # prefixes of the numbers that may play, such as "+44"
    shared_key: str = field(default="", repr=False)  # signs webhooks in place of the auth token


@dataclass(frozen=True)
class Config:
    telegram: TelegramConfig | None = None
    twilio: TwilioConfig | None = None
    table_name: str | None = None
    dynamodb_url: str | None = None
    region: str | None = None
    sqlite_path: Path = Path(SQLITE_FILE)
    allowed_chats: frozenset[int] = frozenset()
    after_dark: bool = True
    ephemeral_moves: bool = True  # secret moves inside the group
    allowed_numbers: frozenset[str] = field(default=frozenset(), repr=False)
    sms_hosts: frozenset[str] = field(default=frozenset(), repr=False)  # user ids, group ids and numbers, or ANYONE

    @property
    def is_restricted(self) -> bool:
        return bool(self.allowed_chats or self.allowed_numbers)


def load_config(env: Mapping[str, str]) -> Config:
    """Raises ConfigError, or StoreDown if SSM is needed and does not answer."""
    settings = Environment({**env, **_missing_secrets(Environment(env))})
    expected = "chat ids or phone numbers with commas between, such as -1001234567890,42,+15555550101"
    allowed = settings.items("ALLOWED_CHATS", _CHAT_OR_NUMBER, expected)
    hosts = settings.items("SMS_HOSTS", f"{_CHAT_OR_NUMBER}|(?i:{ANYONE})", f"{ANYONE}, or {expected}") or allowed
    numbers = frozenset(item for item in allowed if item.startswith("+"))
    return Config(
        telegram=_telegram(settings),
        twilio=_twilio(settings),
        table_name=settings.text("TABLE_NAME", r"[\w.-]{3,255}", "3 to 255 letters, digits, or any of _ . -") or None,
        dynamodb_url=settings.origin("AWS_ENDPOINT_URL_DYNAMODB") or None,
        region=_region(settings),
        sqlite_path=_sqlite_path(settings),
        allowed_chats=frozenset(int(item) for item in allowed if item not in numbers),
        allowed_numbers=numbers,
        sms_hosts=frozenset(map(str.lower, hosts)),
        after_dark=settings.switch("AFTER_DARK", default=True),
        ephemeral_moves=settings.switch("EPHEMERAL_MOVES", default=True),
    )


def _missing_secrets(env: Environment) -> dict[str, str]:
    names = [secret for secret, user in _SECRET_NEEDED_BY.items() if env.get(user) and not env.get(secret)]
    if not (names and env.get("SSM_PREFIX")):
        return {}
    prefix = env.text("SSM_PREFIX", r"(/[\w.-]+)+/?", "a path such as /couldbeworse/prod").rstrip("/")

    from infra.secrets import fetch_secrets

    try:
        secrets = fetch_secrets(prefix, names, _region(env), env.origin("AWS_ENDPOINT_URL_SSM") or None)
    except PermissionError:
        raise ConfigError(f"SSM_PREFIX is {prefix}, but this role may not read the parameters there") from None
    for name in names:
        if not secrets.get(name, "").strip():
            raise ConfigError(f"{name} is not set, and SSM Parameter Store has no {prefix}/{name}")
    return secrets


def _telegram(env: Environment) -> TelegramConfig | None:
    token = env.text("TELEGRAM_BOT_TOKEN", r"[\w:-]+", "the token from @BotFather, with no quotes or spaces")
    if not token:
        for name in ("TELEGRAM_BOT_USERNAME", "TELEGRAM_WEBHOOK_SECRET"):
            if env.get(name):
                raise ConfigError(f"TELEGRAM_BOT_TOKEN is not set, though {name} is")
        return None
    username = env.text("TELEGRAM_BOT_USERNAME", r"@?\w{1,32}", "the bot's username, such as my_games_bot")
    return TelegramConfig(
        token=token,
        username=username.removeprefix("@"),
        webhook_secret=env.text("TELEGRAM_WEBHOOK_SECRET", r"[\w-]{1,256}", "1 to 256 letters, digits, _ or -"),
        api_url=env.origin("TELEGRAM_API_URL") or TELEGRAM_API_URL,
    )


def _twilio(env: Environment) -> TwilioConfig | None:
    missing = [name for name in _TWILIO_TRIO if not env.get(name)]
    if len(missing) == len(_TWILIO_TRIO):
        return None
    if missing:
        verb = "is" if len(missing) == 1 else "are"
        raise ConfigError(f"{' and '.join(missing)} {verb} not set: SMS needs all three Twilio settings, or none")
    number = env.text("TWILIO_NUMBER", _NUMBER, "a plus and then digits only, such as +15005550006")
    codes = env.items("SMS_COUNTRY_CODES", r"\+?[1-9]\d{0,6}", "country codes with commas between, such as +33,+32")
    return TwilioConfig(
        account_sid=env.text("TWILIO_ACCOUNT_SID", r"[\w-]+", "the account's SID, with no quotes or spaces"),
        auth_token=env.text("TWILIO_AUTH_TOKEN", r"[!#-&(-~]+", "the account's auth token, with no quotes or spaces"),
        number=number,
        api_url=env.origin("TWILIO_API_URL") or TWILIO_API_URL,
        shared_key=env.text("TWILIO_SHARED_KEY", r"[!#-&(-~]+", "the key's secret, with no quotes or spaces"),
        webhook_url=env.url("TWILIO_WEBHOOK_URL"),
        number_cap=env.count("SMS_DAILY_CAP_PER_NUMBER", NUMBER_CAP),
        daily_cap=env.count("SMS_DAILY_CAP", DAILY_CAP),
        countries=tuple(dict.fromkeys(f"+{code.removeprefix('+')}" for code in codes)) or (_country_code(number),),
    )


def _country_code(number: str) -> str:
    short = _SHORT_COUNTRY_CODE.match(number)
    return short[0] if short else number[:4]


def _region(env: Environment) -> str | None:
    name = "AWS_REGION" if env.get("AWS_REGION") else "AWS_DEFAULT_REGION"
    return env.text(name, r"[a-z]+(-[a-z0-9]+)*", "a region such as eu-west-1") or None


def _sqlite_path(env: Environment) -> Path:
    # Unlike pathlib's, this expanduser does not raise for a user who has no home, as on Lambda.
    home = env.get("HOME") or os.path.expanduser("~")  # noqa: PTH111
    if chosen := env.get("SQLITE_PATH"):
        return Path(home, chosen[2:]) if chosen.startswith("~/") else Path(chosen)
    data = Path(env.get("XDG_DATA_HOME"))
    return (data if data.is_absolute() else Path(home, ".local", "share")) / SQLITE_FILE
