"""The settings as the subcommands need them."""

import os
from collections.abc import Mapping
from pathlib import Path

from handlers.cli.console import Failure, warn
from infra.config import Config, load_config
from infra.settings_file import SETTINGS_FILE, with_settings_file

NO_CHANNEL = (
    "TELEGRAM_BOT_TOKEN is not set, nor is TWILIO_ACCOUNT_SID. Get a token from @BotFather, "
    "or try `couldbeworse demo`, which needs none"
)
_NOT_THE_STORES = ("TELEGRAM_", "TWILIO_", "SMS_", "SSM_", "ALLOWED_CHATS", "AFTER_DARK", "EPHEMERAL_MOVES")
_OTHER_SERVERS = ("TELEGRAM_API_URL", "TWILIO_API_URL")


def use_settings_file(path: str | None) -> None:
    """Into the process's own environment, where AWS's library looks too."""
    if path:
        os.environ[SETTINGS_FILE] = path
    os.environ.update(with_settings_file(os.environ))
    path = os.environ.get(SETTINGS_FILE, "").strip()
    if path and os.name == "posix" and Path(path).stat().st_mode & 0o004:
        warn(f"Warning: every user of this machine can read your tokens. Run: chmod 600 {path}")


def environment(deployed: bool, *, channels: bool = False) -> Mapping[str, str]:
    """This process's, or with `deployed` the one that `make deploy` gave the bot. Secrets come only with `channels`."""
    if not deployed:
        return os.environ
    from infra.deploy import DeployError
    from infra.deploy.account import Account
    from infra.environment import Environment

    try:
        account = Account(Environment(os.environ))
        stored = account.settings() if channels else {}
    except DeployError as error:
        raise Failure(str(error)) from None
    if channels and not stored:
        raise Failure(f"{account.name} is not deployed in {account.region}: check STAGE, AWS_REGION and AWS_PROFILE")
    servers = {name: os.environ[name] for name in _OTHER_SERVERS if name in os.environ}
    table = {"TABLE_NAME": account.name, "AWS_REGION": account.region}
    return _without_channels(os.environ) | servers | stored | table


def store_config(env: Mapping[str, str]) -> Config:
    """Leaves the channels out, so that no token is needed or fetched."""
    return load_config(_without_channels(env))


def existing_store_config(env: Mapping[str, str]) -> Config:
    """For a command that only reads, since opening a SQLite file would create it."""
    config = store_config(env)
    if lacks_file(config):
        raise Failure(f"there is no {store_name(config)}: set SQLITE_PATH, or add --deployed for the bot on AWS")
    return config


def lacks_file(config: Config) -> bool:
    return not config.table_name and not config.sqlite_path.exists()


def store_name(config: Config) -> str:
    return f"DynamoDB table {config.table_name}" if config.table_name else f"SQLite file {config.sqlite_path}"


def _without_channels(env: Mapping[str, str]) -> dict[str, str]:
    return {name: value for name, value in env.items() if not name.startswith(_NOT_THE_STORES)}
