"""The token, the webhook and its last error."""

from collections.abc import Iterator

from handlers.cli.console import counted, site_of
from handlers.cli.doctor.finding import DEPLOY, Finding, ago
from handlers.ports.app import App
from infra.config import TelegramConfig
from infra.failures import SendFailed
from infra.telegram.api import ALLOWED_UPDATES, Json

RECENT_SECONDS = 15 * 60  # Telegram goes on reporting an error long after it has passed

_NETWORK = "Check the network, and TELEGRAM_API_URL if it is set"


def check_telegram(app: App, config: TelegramConfig, deployed: bool) -> Iterator[Finding]:
    try:
        username = app.telegram.username()
    except SendFailed as error:
        new_token = f"Copy the token from @BotFather{', and run `make deploy` with it' if deployed else ''}"
        yield Finding("Token", str(error), new_token if "TELEGRAM_BOT_TOKEN" in str(error) else _NETWORK)
        return
    if config.username and config.username.lower() != username.lower():
        fact = f"it belongs to @{username}, but TELEGRAM_BOT_USERNAME is {config.username}"
        yield Finding("Token", fact, f"Set TELEGRAM_BOT_USERNAME to {username}, or use the other bot's token")
    else:
        yield Finding("Token", f"it belongs to @{username}")
    try:
        info = app.telegram.webhook_info()
    except SendFailed as error:
        yield Finding("Webhook", str(error), _NETWORK)
        return
    yield _webhook(info, deployed, on_sqlite=not app.config.table_name)
    if info.get("url"):
        yield _last_error(info, app.clock.now(), config.token)


def _webhook(info: Json, deployed: bool, on_sqlite: bool) -> Finding:
    waiting = f"{counted(info.get('pending_update_count') or 0, 'update')} waiting"
    if not info.get("url"):
        if deployed:
            mend = f"{DEPLOY} to register it. Stop any `couldbeworse serve` that took over first"
            return Finding("Webhook", f"none is registered, so the deployed bot hears nothing; {waiting}", mend)
        return Finding("Webhook", f"none is registered, which is what `couldbeworse serve` needs; {waiting}")
    where = f"registered at {site_of(info['url'])}"
    if on_sqlite:
        mend = "To check that bot, add --deployed. To run it here instead, use `couldbeworse serve --take-over`"
        return Finding("Webhook", f"{where}, so no update reaches this machine", mend)
    if missing := [kind for kind in ALLOWED_UPDATES if kind not in (info.get("allowed_updates") or ALLOWED_UPDATES)]:
        return Finding("Webhook", f"{where}, but not for {' or '.join(missing)}", f"{DEPLOY} to register it again")
    return Finding("Webhook", f"{where}; {waiting}")


def _last_error(info: Json, now: float, token: str) -> Finding:
    subject = "Webhook's last error"
    if not info.get("last_error_date"):
        return Finding(subject, "none")
    age = now - info["last_error_date"]
    message = "".join(filter(str.isprintable, str(info.get("last_error_message", "")))).replace(token, "<the token>")
    fact = f'"{message}", {ago(age)}'
    if age > RECENT_SECONDS and not info.get("pending_update_count"):
        return Finding(subject, f"{fact}, and nothing is waiting now")
    if "429" in message:
        mend = "Lambda is throttling. Raise its concurrent executions in AWS's Service Quotas, then run `make deploy`"
        return Finding(subject, fact, mend)
    if "401" in message or "403" in message:
        return Finding(subject, fact, f"The function refuses Telegram's secret. {DEPLOY} to register the right one")
    return Finding(subject, fact, "Read the telegram function's log in CloudWatch. If it is empty, run `make deploy`")
