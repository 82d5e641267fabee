"""Starts `serve`: readies the store, the listener and the Telegram account, and runs until it is stopped."""

import os
import secrets
import sys
import threading
from argparse import Namespace
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from handlers import sms, telegram
from handlers.cli.console import Exit, Failure, say, site_of, warn
from handlers.cli.doctor.twilio import check_twilio
from handlers.cli.exposure import exposure
from handlers.cli.serve.backups import Backups
from handlers.cli.serve.engine import Engine
from handlers.cli.serve.sms_listener import SmsListener
from handlers.cli.serve.storage import own_store
from handlers.cli.serve.workers import share_memory_between_threads
from handlers.cli.settings import NO_CHANNEL, store_name
from handlers.cli.signals import stop_request
from handlers.dispatch import menus
from handlers.hosting.wiring import wired
from handlers.ports.app import App
from infra.clock import Machine, SteadyClock
from infra.config import Config, TwilioConfig, load_config
from infra.failures import TryLater
from infra.http import PooledTransport
from infra.logs import start_logging
from infra.telegram.api import TelegramApi

_WAY_BACK = "`make deploy` gives the webhook back"
_STILL_RUNNING = "The deployed clock goes on sending reminders until `make undeploy`"


def run(arguments: Namespace) -> int:
    share_memory_between_threads()
    start_logging()
    config = load_config(os.environ)
    if not (config.telegram or config.twilio):
        raise Failure(NO_CHANNEL, Exit.USAGE)
    config = _with_own_identity(config)
    with ExitStack() as stack:
        # Whatever can fail comes before a deployed bot loses its webhook.
        clock = SteadyClock(Machine(), has_telegram=bool(config.telegram))
        store = stack.enter_context(own_store(config))
        app = wired(App(config, clock=clock, transport=PooledTransport(on_date=clock.hear_header), store=store))
        backups = _ready_backups(app, arguments.backups, arguments.keep_backups)
        engine = Engine(app, lambda event: telegram.process(app, event))
        listener = None
        if config.twilio:
            listener = SmsListener(arguments.sms_host, arguments.sms_port, lambda event: sms.process(app, event))
            stack.callback(listener.close)
            _warn_of_twilio(app, config.twilio)
        if config.telegram:
            _take_over(app, agreed=arguments.take_over)
            _publish_menus(app.telegram)
        _serve(app, engine, listener, backups)
    say("Stopped.")
    return Exit.OK


def _with_own_identity(config: Config) -> Config:
    if config.telegram is None:
        return config
    username = App(config).telegram.username()
    return replace(config, telegram=replace(config.telegram, username=username, webhook_secret=secrets.token_hex(32)))


def _ready_backups(app: App, folder: str | None, keep: int) -> Backups | None:
    if app.config.table_name and folder:
        raise Failure("--backups is for a SQLite file. Back a DynamoDB table up with `export`", Exit.USAGE)
    if app.config.table_name or not keep:
        return None
    backups = Backups(app.store, app.clock, Path(folder or f"{app.config.sqlite_path}-backups"), keep)
    try:
        if path := backups.before_migration():
            say(f"This release stores games in a newer format. They were first backed up to {path}")
    except OSError as error:
        raise Failure(
            f"this release stores games in a newer format, and cannot first back them up to {backups.folder}: "
            f"{error.strerror}. Change --backups, or do without by --keep-backups 0"
        ) from None
    return backups


def _warn_of_twilio(app: App, config: TwilioConfig) -> None:
    """A wrong token or webhook would otherwise show only as silence. The host may mend it while the bot runs."""
    for finding in check_twilio(app.twilio, config, deployed=False):
        if finding.mend:
            warn(f"Warning: {finding.subject}: {finding.fact}. {finding.mend}.")


def _serve(app: App, engine: Engine, listener: SmsListener | None, backups: Backups | None) -> None:
    with stop_request() as stop, ExitStack() as running:
        running.enter_context(engine.running())
        for note in exposure(app.config):
            say(note)
        if bot := app.config.telegram:
            say(f"Telegram: playing at https://t.me/{bot.username}")
        if listener:
            running.enter_context(listener.serving())
            say(f"SMS: Twilio's webhook must reach this address, through a tunnel or a proxy: {listener.url}")
        if backups:
            running.enter_context(backups.running())
            say(f"A backup goes to {backups.folder} once a day.")
        say(f"Games are kept in the {store_name(app.config)}. Ctrl-C stops the bot.")
        stop.wait()


def _take_over(app: App, *, agreed: bool) -> None:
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


def _publish_menus(api: TelegramApi) -> None:
    """A limit is waited out in the background."""
    failure = menus.publish(api)
    if isinstance(failure, TryLater) and failure.after:
        say(f"Telegram limits changes to the command menus, so the rest are set in {failure.after:.0f} seconds.")
        later = threading.Timer(failure.after, _publish_menus, (api,))
        later.daemon = True
        later.start()
    elif failure:
        warn(f"Warning: the command menus and description were not all set ({failure}). Commands work all the same.")


def _confirmed() -> bool:
    print("Take over? [y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")
