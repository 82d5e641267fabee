"""Lambda entry point: Twilio's webhook."""

import html
import re
from typing import Any
from urllib.parse import parse_qsl

from handlers.runtime import App
from handlers.webhooks import Event, Response, body_of, header, respond, when_deployed
from infra.config import TwilioConfig
from infra.logs import log, log_fault
from infra.stores.base import StoreDown
from infra.twilio.signature import is_signed


def handle(event: Event, context: Any = None) -> Response:
    return when_deployed(process, event)


def process(app: App, event: Event) -> Response:
    config = app.config.twilio
    form = _signed_form(config, event) if config else None
    if config is None or form is None:
        return respond(403)
    number, sid = form.get("From", ""), form.get("MessageSid", "")
    # A status callback has no Body, and a short code or a sender's name can't be answered.
    if not sid or not form.keys() & {"Body", "MediaUrl0"} or not re.fullmatch(r"\+[1-9][0-9]{6,14}", number):
        return _twiml("")
    if not number.startswith(config.countries):
        log("country_not_allowed")
        return _twiml("")
    from handlers.channels.sms.dispatch import reply_to

    try:
        return _twiml(reply_to(app, sid, number, form.get("Body", ""), form.get("OptOutType", "")))
    except StoreDown as error:
        log_fault("text_put_off", error)
        return respond(503)


def _signed_form(config: TwilioConfig, event: Event) -> dict[str, str] | None:
    try:
        fields = parse_qsl(body_of(event).decode(), keep_blank_values=True)
    except ValueError:
        return None
    signature, settings = header(event, "x-twilio-signature"), header(event, "x-twilio-webhooks-signature-settings")
    url = config.webhook_url.partition("#")[0] or _called_url(event)
    key = config.shared_key if settings else config.auth_token
    return dict(fields) if is_signed(key, url, fields, signature, settings) else None


def _called_url(event: Event) -> str:
    host = header(event, "host") or (event.get("requestContext") or {}).get("domainName", "")
    query = event.get("rawQueryString")
    scheme = header(event, "x-forwarded-proto") or "https"
    return f"{scheme}://{host}{event.get('rawPath') or '/'}{f'?{query}' if query else ''}"


def _twiml(reply: str) -> Response:
    message = f"<Message>{html.escape(reply, quote=False)}</Message>" if reply else ""
    return respond(200, f'<?xml version="1.0" encoding="UTF-8"?><Response>{message}</Response>', "text/xml")
