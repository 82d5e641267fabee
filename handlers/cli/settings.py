"""The settings as the subcommands need them."""

import os

from handlers.cli.console import Failure
from infra.config import Config, load_config

NO_CHANNEL = (
    "TELEGRAM_BOT_TOKEN is not set, nor is TWILIO_ACCOUNT_SID. Get a token from @BotFather, "
    "or try `couldbeworse demo`, which needs none"
)
_NOT_THE_STORES = ("TELEGRAM_", "TWILIO_", "SMS_", "SSM_", "ALLOWED_CHATS", "AFTER_DARK")


def store_config() -> Config:
    """Leaves the channels out, so that no token is needed or fetched."""
    return load_config({name: value for name, value in os.environ.items() if not name.startswith(_NOT_THE_STORES)})


def existing_store_config() -> Config:
    """For a command that only reads, since opening a SQLite file would create it."""
    config = store_config()
    if lacks_file(config):
        raise Failure(f"there is no {store_name(config)}: set SQLITE_PATH, or TABLE_NAME for a deployed bot")
    return config


def lacks_file(config: Config) -> bool:
    return not config.table_name and not config.sqlite_path.exists()


def store_name(config: Config) -> str:
    return f"DynamoDB table {config.table_name}" if config.table_name else f"SQLite file {config.sqlite_path}"
