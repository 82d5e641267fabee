"""`health`: whether `serve` is at work, for a container's check. It needs no token, and calls no service."""

import os
import time
from argparse import Namespace

from handlers.cli.console import Exit, Failure, say
from handlers.cli.doctor.finding import ago
from handlers.cli.settings import existing_store_config
from infra.records.codec import Unreadable, decode
from infra.records.keys import HEARTBEAT
from infra.records.uptime import SHORTEST_OUTAGE, Heartbeat
from infra.store_choice import open_store


def run(arguments: Namespace) -> int:
    item = open_store(existing_store_config(os.environ)).get(HEARTBEAT)
    try:
        beat = decode(item.body) if item else None
    except Unreadable as error:
        raise Failure(f"the clock's item is {error}") from None
    if not isinstance(beat, Heartbeat):
        raise Failure("`serve` has never run on this store")
    now = time.time() + beat.skew
    if now - beat.at > SHORTEST_OUTAGE:
        raise Failure(f"`serve` last wrote to its store {ago(now - beat.at)}: it is stopped, stuck or unable to write")
    if now - beat.heard_until > SHORTEST_OUTAGE:
        raise Failure(f"`serve` is running, but Telegram's updates last got through {ago(now - beat.heard_until)}")
    say(f"Healthy: `serve` was at work {ago(now - beat.at)}.")
    return Exit.OK
