"""Lambda entry point: Twilio's webhook."""

import html
import re
from typing import Any
from urllib.parse import parse_qsl

from handlers.hosting.webhooks import Event, Response, body_of, header, respond, when_deployed
from handlers.ports.app import App
from infra.config import TwilioConfig
from infra.logs import log, log_fault
from infra.stores.base import StoreDown
from infra.twilio.reports import FAILED, Prompt, callback_url, prompt_in
from infra.twilio.signature import is_signed


def handle(event: Event, context: Any = None) -> Response:
    return when_deployed(process, event)


def process(app: App, event: Event) -> Response:
    config, prompt = app.config.twilio, prompt_in(event.get("rawQueryString") or "")
    form = _signed_form(config, event, prompt) if config else None
    if config is None or form is None:
        return respond(403)
    try:
        if prompt:
            return _twiml(_on_report(app, prompt, form))
        if not _can_be_answered(config, form):
            return _twiml("")
        from handlers.channels.sms.sender import remember_webhook
        from handlers.channels.sms.texts import reply_to

        if not config.webhook_url:
            remember_webhook(app, _called_url(event))
        return _twiml(reply_to(app, form["MessageSid"], form["From"], form.get("Body", ""), form.get("OptOutType", "")))
    except StoreDown as error:
        log_fault("text_put_off", error)
        return respond(503)


def _can_be_answered(config: TwilioConfig, form: dict[str, str]) -> bool:
    number = form.get("From", "")
    # A report that the bot did not ask for has no Body, and a short code or a sender's name can't be answered.
    is_a_text = form.get("MessageSid") and form.keys() & {"Body", "MediaUrl0"}
    if not is_a_text or not re.fullmatch(r"\+[1-9][0-9]{6,14}", number):
        return False
    if not number.startswith(config.countries):
        log("country_not_allowed")
    return number.startswith(config.countries)


def _on_report(app: App, prompt: Prompt, form: dict[str, str]) -> str:
    if form.get("MessageStatus") in FAILED:
        from handlers.channels.sms.undelivered import on_undelivered

        on_undelivered(app, prompt, form.get("To", ""), form.get("ErrorCode", ""))
    return ""


def _signed_form(config: TwilioConfig, event: Event, prompt: Prompt | None) -> dict[str, str] | None:
    try:
        fields = parse_qsl(body_of(event).decode(), keep_blank_values=True)
    except ValueError:
        return None
    signature, settings = header(event, "x-twilio-signature"), header(event, "x-twilio-webhooks-signature-settings")
    url = config.webhook_url or _called_url(event)
    if prompt and config.webhook_url:
        url = callback_url(url, prompt)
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
