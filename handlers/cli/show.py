"""`show`: what the whole group may know of a table."""

import json
from argparse import Namespace

from handlers.cli import public
from handlers.cli.console import Exit, Failure, say
from handlers.cli.settings import environment, existing_store_config, store_name
from handlers.hosting.wiring import wired
from handlers.ports.app import App
from infra.records.codec import Unreadable


def run(arguments: Namespace) -> int:
    table, topic = arguments.table, arguments.topic
    if isinstance(table, str) and topic is not None:
        raise Failure("--topic goes with a chat's id, and a table's id needs none", Exit.USAGE)
    app = wired(App(existing_store_config(environment(arguments.deployed))))
    try:
        view = public.show_table(app, table) if isinstance(table, str) else public.show(app, table, topic)
    except Unreadable as error:
        raise Failure(f"the item for {_named(table, topic)} cannot be read: it is {error}") from None
    if view is None:
        raise Failure(f"there is no game for {_named(table, topic)} in the {store_name(app.config)}")
    say(json.dumps(view, ensure_ascii=False, indent=2))
    return Exit.OK


def _named(table: int | str, topic: int | None) -> str:
    if isinstance(table, str):
        return f"table {table}"
    return f"topic {topic} of chat {table}" if topic else f"chat {table}"
