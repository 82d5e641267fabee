"""`doctor`: checks each part that the bot needs, and says how to mend it. It changes nothing."""

import os
from argparse import Namespace
from collections.abc import Iterator

from handlers.cli.console import Exit, counted, say
from handlers.cli.doctor.finding import Finding
from handlers.cli.doctor.store import check_store
from handlers.cli.doctor.telegram import check_telegram
from handlers.cli.doctor.twilio import check_twilio
from handlers.cli.settings import store_config
from handlers.runtime import App
from infra.config import ConfigError, load_config
from infra.stores.base import StoreDown

_NO_CHANNEL = Finding(
    "Settings",
    "neither TELEGRAM_BOT_TOKEN nor TWILIO_ACCOUNT_SID is set",
    "Set one. For a deployed bot, set SSM_PREFIX with TELEGRAM_BOT_USERNAME or TWILIO_ACCOUNT_SID",
)


def run(arguments: Namespace) -> int:
    problems = 0
    for finding in _findings():
        say(str(finding))
        problems += bool(finding.mend)
    say(f"\nFound {counted(problems, 'problem')}." if problems else "\nAll is well.")
    return Exit.PROBLEM if problems else Exit.OK


def _findings() -> Iterator[Finding]:
    config = store_config()
    try:
        config = load_config(os.environ)
    except ConfigError as error:
        yield Finding("Settings", str(error), "Correct that, and Telegram and Twilio can be checked")
    except StoreDown as error:
        yield Finding("Settings", str(error), "Check the network, your AWS credentials and AWS_REGION")
    else:
        if not (config.telegram or config.twilio):
            yield _NO_CHANNEL
    app = App(config)
    # `serve` can use DynamoDB too, but it has no use for these two.
    signs = (os.environ.get(name, "").strip() for name in ("SSM_PREFIX", "TELEGRAM_WEBHOOK_SECRET"))
    deployed = bool(config.table_name) and any(signs)
    if config.telegram:
        yield from check_telegram(app, config.telegram, deployed)
    yield from check_store(app, deployed)
    if config.twilio:
        yield from check_twilio(app.twilio, config.twilio, deployed)
