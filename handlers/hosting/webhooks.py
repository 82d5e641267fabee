"""Lambda's HTTP payload 2.0, in and out."""

import gc
from base64 import b64decode
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from handlers.hosting.wiring import deployed_app
from handlers.ports.app import App
from infra.environment import ConfigError
from infra.logs import log_fault
from infra.stores.base import StoreDown

Event = Mapping[str, Any]
Response = dict[str, Any]

_freeze_what_the_start_made = cache(gc.freeze)


def when_deployed(process: Callable[[App, Event], Response], event: Event) -> Response:
    """A bot that is not set up answers 503, so that the provider keeps the update."""
    gc.disable()  # a cold start's imports would set off a long collection before the reply, and it would find nothing
    try:
        # Whatever comes through the public URL arrives as an HTTP event, which has many more keys.
        if event == {"warm": True}:
            from handlers.hosting.warm_up import warm_up

            warm_up(deployed_app())
            return respond(200)
        return process(deployed_app(), event)
    except (ConfigError, StoreDown) as error:
        log_fault("not_ready", error, why=str(error))
        return respond(503)
    finally:
        _freeze_what_the_start_made()
        gc.enable()


def header(event: Event, name: str) -> str:
    headers = event.get("headers") or {}
    return next((str(value) for key, value in headers.items() if key.lower() == name), "")


def body_of(event: Event) -> bytes:
    """Raises ValueError on broken base64."""
    body = str(event.get("body") or "")
    return b64decode(body) if event.get("isBase64Encoded") else body.encode(errors="replace")


def respond(status: int, body: str = "", content_type: str = "text/plain") -> Response:
    return {"statusCode": status, "headers": {"content-type": content_type}, "body": body}
