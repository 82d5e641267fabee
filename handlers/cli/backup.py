"""`export` and `import`, on whichever store the settings select."""

from argparse import Namespace
from pathlib import Path
from random import SystemRandom

from handlers.cli.console import Exit, Failure, counted, say
from handlers.cli.settings import environment, existing_store_config, store_config, store_name
from handlers.cli.store_advice import mend_store
from infra.backup import BadBackup, WouldOverwrite, checked_backup, write_backup
from infra.clock import SystemClock
from infra.config import Config
from infra.records.repository import Repository
from infra.restoration import restore_backup
from infra.store_choice import open_store
from infra.stores.base import StoreDown

_SQLITE_FILES = ("", "-wal", "-shm")


def run(arguments: Namespace) -> int:
    path, env = Path(arguments.file), environment(arguments.deployed)
    if arguments.command == "export":
        say(_export(existing_store_config(env), path))
    else:
        say(_import(store_config(env), path, arguments.replace))
    return Exit.OK


def _export(config: Config, path: Path) -> str:
    try:
        if str(path.resolve()) in (f"{config.sqlite_path.resolve()}{suffix}" for suffix in _SQLITE_FILES):
            raise Failure(f"{path} is the bot's own SQLite file: give the backup another name", Exit.USAGE)
        if path.exists() and not path.is_file():
            raise Failure(f"{path} is not a regular file: name a file to write the backup to", Exit.USAGE)
        count = write_backup(open_store(config), path, SystemClock().now())
    except OSError as error:
        raise Failure(f"cannot write {path}: {error.strerror}") from None
    return f"Exported {counted(count, 'item')} from the {store_name(config)} to {path}"


def _import(config: Config, path: Path, replace: bool) -> str:
    try:
        with checked_backup(path) as backup:
            repository = Repository(open_store(config), SystemClock(), SystemRandom())
            done, held = restore_backup(backup, repository, replace=replace)
    except OSError as error:
        raise Failure(f"cannot read {path}: {error.strerror}") from None
    except BadBackup as error:
        raise Failure(f"nothing was imported from {path}: {error}") from None
    except WouldOverwrite as error:
        raise Failure(
            f"nothing was imported: the {store_name(config)} has other contents for {counted(error.count, 'item')} "
            "of this backup. Add --replace to overwrite them"
        ) from None
    except StoreDown as error:
        raise Failure(f"{error}. {mend_store(error)}. The import is incomplete, and is safe to run again") from None
    waiting = f". Since the backup is over an hour old, {counted(held, 'phone')} must text the bot to be texted again"
    return (
        f"Imported {counted(sum(done), 'item')} into the {store_name(config)}: "
        f"{done.added:,} new, {done.replaced:,} replaced, {done.unchanged:,} already there{waiting if held else ''}"
    )
