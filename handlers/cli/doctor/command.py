"""Runs each check that the settings call for, and prints what it finds."""

from argparse import Namespace
from collections.abc import Iterator, Mapping

from handlers.cli.console import Exit, counted, say
from handlers.cli.doctor.finding import Finding
from handlers.cli.doctor.stack import check_stack
from handlers.cli.doctor.store import check_store
from handlers.cli.doctor.telegram import check_telegram
from handlers.cli.doctor.trial_messages import check_sending
from handlers.cli.doctor.twilio import check_carriers, check_twilio
from handlers.cli.exposure import exposure
from handlers.cli.settings import environment, store_config
from handlers.cli.store_advice import mend_store
from handlers.hosting.wiring import wired
from handlers.ports.app import App
from infra.config import load_config
from infra.environment import ConfigError
from infra.stores.base import StoreDown

_NO_CHANNEL = Finding(
    "Settings",
    "neither TELEGRAM_BOT_TOKEN nor TWILIO_ACCOUNT_SID is set",
    "Set one, or add --deployed to check the bot on AWS",
)


def run(arguments: Namespace) -> int:
    problems = 0
    for finding in _findings(environment(arguments.deployed, channels=True), arguments.deployed, arguments.send):
        say(str(finding))
        problems += bool(finding.mend)
    say(f"\nFound {counted(problems, 'problem')}." if problems else "\nAll is well.")
    return Exit.PROBLEM if problems else Exit.OK


def _findings(env: Mapping[str, str], deployed: bool, chat: int | None) -> Iterator[Finding]:
    config = store_config(env)
    try:
        config = load_config(env)
    except ConfigError as error:
        yield Finding("Settings", str(error), "Correct that, and Telegram and Twilio can be checked")
    except StoreDown as error:
        yield Finding("Settings", str(error), mend_store(error))
    else:
        if not (config.telegram or config.twilio):
            yield _NO_CHANNEL
    app = wired(App(config))
    # `serve` can use DynamoDB too, but it has no use for these two.
    signs = (env.get(name, "").strip() for name in ("SSM_PREFIX", "TELEGRAM_WEBHOOK_SECRET"))
    if deployed:
        yield from check_stack(app, env)
    deployed = deployed or (bool(config.table_name) and any(signs))
    if config.telegram:
        yield from check_telegram(app, config.telegram, deployed)
    yield from check_store(app, deployed)
    if config.twilio:
        yield from check_twilio(app.twilio, config.twilio, deployed)
        yield from check_carriers(app)
    for note in exposure(config):
        yield Finding("Access", note, note=True)
    if chat and config.telegram:
        yield from check_sending(app.telegram, chat)
    elif chat:
        yield Finding("Sending", "--send needs TELEGRAM_BOT_TOKEN", "Set it, or add --deployed for the bot on AWS")
