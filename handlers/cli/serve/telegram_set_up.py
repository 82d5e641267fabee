"""Readies the bot's Telegram account for long polling."""

import sys

from handlers.cli.console import Failure, site_of, warn
from handlers.dispatch import menus
from handlers.ports.app import App
from infra.failures import SendFailed
from infra.telegram.api import TelegramApi

_WAY_BACK = "`make deploy` gives the webhook back"
_STILL_RUNNING = "The deployed clock goes on sending reminders until `make undeploy`"


def take_over(app: App, *, agreed: bool) -> None:
    """Telegram gives updates to a webhook or to a poller, never both."""
    url = app.telegram.webhook_info().get("url")
    if not url:
        return
    games = "" if app.config.table_name else ", and its games would not follow it here"
    stakes = f"@{app.bot_name} has a webhook at {site_of(str(url))}. Serving here cuts that deployed bot off{games}"
    if not agreed and not (sys.stdin and sys.stdin.isatty()):
        raise Failure(f"{stakes}. Add --take-over to do so. {_WAY_BACK}")
    warn(f"Warning: {stakes}.\n{_STILL_RUNNING}. {_WAY_BACK}.")
    if not agreed and not _confirmed():
        raise Failure("the webhook was left as it is")
    app.telegram.delete_webhook()


def publish_menus(api: TelegramApi) -> None:
    try:
        menus.publish(api)
    except SendFailed as error:
        warn(f"Warning: the command menus and description were not all set ({error}). Commands work all the same.")


def _confirmed() -> bool:
    print("Take over? [y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")
