"""Which settings a deployment has: those of the last run, with this run's changes on top."""

import secrets
from collections.abc import Mapping

from infra.config import Config, load_config
from infra.environment import ConfigError, Environment

SECRETS = ("TELEGRAM_BOT_TOKEN", "TELEGRAM_WEBHOOK_SECRET", "TWILIO_AUTH_TOKEN", "TWILIO_SHARED_KEY")
PLAIN = (
    *("TWILIO_ACCOUNT_SID", "TWILIO_NUMBER", "SMS_COUNTRY_CODES", "SMS_DAILY_CAP", "SMS_DAILY_CAP_PER_NUMBER"),
    *("SMS_HOSTS", "ALLOWED_CHATS", "AFTER_DARK", "EPHEMERAL_MOVES", "ALARM_EMAIL"),
)
SETTINGS = (*SECRETS, *PLAIN)

_CHANNELS = {
    "TELEGRAM": ("TELEGRAM_BOT_TOKEN", "TELEGRAM_WEBHOOK_SECRET"),
    "TWILIO": ("TWILIO_ACCOUNT_SID", "TWILIO_AUTH_TOKEN", "TWILIO_NUMBER"),
}
_OTHER_SERVERS = ("TELEGRAM_API_URL", "TWILIO_API_URL")  # for this machine's calls, and never deployed


def merged(stored: Mapping[str, str], env: Environment) -> dict[str, str]:
    """A variable that is missing changes nothing. Only UNSET takes a setting away."""
    unset = _unset(env)
    values = {name: env.get(name) or stored.get(name, "") for name in SETTINGS if name not in unset}
    if values.get("TELEGRAM_BOT_TOKEN") and not values.get("TELEGRAM_WEBHOOK_SECRET"):
        values["TELEGRAM_WEBHOOK_SECRET"] = secrets.token_urlsafe(32)
    return {name: value for name, value in values.items() if value}


def checked(values: Mapping[str, str], env: Environment) -> Config:
    """By the functions' own rules, so that a bad value fails here and not on the first message."""
    config = load_config({**values, **{name: env.get(name) for name in _OTHER_SERVERS}})
    if not (config.telegram or config.twilio):
        raise ConfigError("TELEGRAM_BOT_TOKEN is not set: get a token from @BotFather, or give the Twilio settings")
    Environment(values).text("ALARM_EMAIL", r"[\w.+'-]+@[\w-]+(\.[\w-]+)+", "one address, such as you@example.com")
    return config


def _unset(env: Environment) -> set[str]:
    choices = (*_CHANNELS, *(name for name in SETTINGS if name not in (*_CHANNELS["TWILIO"], "TELEGRAM_BOT_TOKEN")))
    words = env.items("UNSET", "|".join(choices), f"any of {', '.join(choices)}")
    names = {name for word in words for name in _CHANNELS.get(word, (word,))}
    if "TWILIO" in words:
        names.add("TWILIO_SHARED_KEY")
    for name in sorted(names):
        if env.get(name):
            raise ConfigError(f"{name} is set, but UNSET would remove it: leave out one of the two")
    return names
