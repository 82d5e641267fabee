"""Lambda entry point: Telegram's webhook."""

import hmac
import json
from typing import Any

from handlers.hosting.webhooks import Event, Response, body_of, header, respond, when_deployed
from handlers.ports.app import App
from infra.environment import ConfigError
from infra.failures import TryLater
from infra.logs import log_fault
from infra.stores.base import StoreDown

SECRET_HEADER = "x-telegram-bot-api-secret-token"


def handle(event: Event, context: Any = None) -> Response:
    return when_deployed(process, event)


def process(app: App, event: Event) -> Response:
    """Only a fault that may yet pass gets 503, since a failing update blocks its chat."""
    config = app.config.telegram
    secret = config.webhook_secret if config else ""
    if not secret or not hmac.compare_digest(header(event, SECRET_HEADER).encode(errors="replace"), secret.encode()):
        return respond(403)
    if not app.bot_name:
        raise ConfigError("TELEGRAM_BOT_USERNAME is not set")
    try:
        update = json.loads(body_of(event))
    except (ValueError, RecursionError):
        return respond(200)
    # Loaded only now, so that a stranger's request costs next to nothing.
    from handlers.channels.telegram.webhook import on_update

    try:
        answer = on_update(app, update)
    except (StoreDown, TryLater) as error:
        log_fault("update_put_off", error)
        return respond(503)
    return respond(200, json.dumps(answer), "application/json") if answer else respond(200)
