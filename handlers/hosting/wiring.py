"""Builds the app and hands it its channels, once for each process."""

import os
from collections.abc import Mapping
from functools import lru_cache

from handlers.channels.sms.channel import Sms
from handlers.channels.telegram.channel import Telegram
from handlers.ports.app import App
from infra.clock import Clock
from infra.config import load_config
from infra.logs import start_logging

_SETTING_PREFIXES = ("TELEGRAM_", "TWILIO_", "TABLE_", "SQLITE_", "SMS_", "SSM_", "ALLOWED_", "AFTER_", "AWS_")


def wired(app: App) -> App:
    app.channels |= {"telegram": Telegram(app), "sms": Sms(app)}
    return app


def build_app(env: Mapping[str, str], clock: Clock | None = None) -> App:
    return wired(App(load_config(env), clock=clock))


def deployed_app() -> App:
    """The same one for as long as the process is warm and its settings stay the same."""
    return _app_for(tuple((name, os.environ[name]) for name in os.environ if name.startswith(_SETTING_PREFIXES)))


@lru_cache(1)
def _app_for(settings: tuple[tuple[str, str], ...]) -> App:
    start_logging()
    return build_app(os.environ)
