"""The table, and the clock that looks after it."""

from collections.abc import Iterator

from handlers.cli.console import counted
from handlers.cli.doctor.finding import DEPLOY, Finding, ago
from handlers.cli.settings import lacks_file, store_name
from handlers.cli.store_advice import mend_store
from handlers.ports.app import App
from infra.records.codec import Unreadable
from infra.records.keys import HEARTBEAT
from infra.records.uptime import Heartbeat
from infra.stores.base import StoreDown, check_writable

LATE_SECONDS = 5 * 60
MOST_COUNTED = 100


def check_store(app: App, deployed: bool) -> Iterator[Finding]:
    name, now = store_name(app.config), app.clock.now()
    if lacks_file(app.config):
        mend = "Start `couldbeworse serve`, which makes it. Or set SQLITE_PATH, or add --deployed for the bot on AWS"
        yield Finding("Table", f"there is no {name}", mend)
        return
    try:
        overdue = app.store.due(now - LATE_SECONDS, MOST_COUNTED)
        heartbeat = app.repository.find(HEARTBEAT, Heartbeat)
        check_writable(app.store)
    except StoreDown as error:
        yield Finding("Table", str(error), mend_store(error))
        return
    except Unreadable as error:
        yield Finding("Table", f"the clock's item is {error}", "Use the release that the bot runs")
        return
    yield Finding("Table", f"the {name} answers, and can be written")
    if heartbeat and heartbeat.behind > LATE_SECONDS > now - heartbeat.at:
        fact = f"they are on hold, as moves last got through {ago(now - heartbeat.heard_until)}"
        yield Finding("Deadlines", fact, "Mend what keeps Telegram's updates from the bot: its log names the cause")
    yield _clock(None if heartbeat is None else now - heartbeat.at, len(overdue), deployed)


def _clock(age: float | None, overdue: int, deployed: bool) -> Finding:
    log = "the clock function's log in CloudWatch" if deployed else "the log of `couldbeworse serve`"
    if age is None or age > LATE_SECONDS:
        fact = "it has never run" if age is None else f"it last ran {ago(age)}"
        start = f"Give a new deployment a minute. {DEPLOY} to restore its schedule" if deployed else ""
        mend = f"{start or 'Start `couldbeworse serve`'}, or read {log}"
        return Finding("Clock", f"{fact}, so deadlines and unsent messages wait", mend)
    if overdue:
        tables = f"{'at least ' if overdue == MOST_COUNTED else ''}{counted(overdue, 'table')}"
        return Finding("Clock", f"it last ran {ago(age)}, but is over 5 minutes late for {tables}", f"Read {log}")
    return Finding("Clock", f"it last ran {ago(age)}")
