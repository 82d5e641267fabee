"""When each entry may go: the group's sending allowance, backoff, quiet hours and the SMS caps."""

from collections.abc import Sequence

from domain.table.state import Table
from handlers.core.abilities import is_by_phone
from handlers.outbox.queue import REPLY_KINDS
from infra.records.table import GROUP, OutboxEntry, TableRecord

WINDOW = 61  # a minute, with a second to spare
ALLOWANCE = 19  # Telegram's is 20
MINOR_ALLOWANCE = 9  # the rest is reserved for prompts and reveals
MINOR_STOPS_AT = 15


def board_moment(table: Table) -> str:
    """Each moment has a board of its own. A game by turns needs none, as each turn is a new message."""
    if table.stage == "lobby":
        return f"{table.number}"
    if not (table.game and table.is_open and table.secret_moves):
        return ""
    return f"{table.number}/{table.step}" if table.by_day else f"{table.number}/{table.game.round}/{table.game.phase}"


def has_a_board_to_show(record: TableRecord) -> bool:
    """A game that is on hold gets no new one."""
    table, moment = record.table, board_moment(record.table)
    return bool(record.chat and moment) and (not (table.paused or table.stalled) or moment == record.board.moment)


def is_minor(record: TableRecord, entry: OutboxEntry) -> bool:
    if entry.kind == "board":
        moment = board_moment(record.table)
        is_an_edit = moment == record.board.moment and bool(record.board.digest)
        # People watch a lobby and a ceremony for the very edit that they have just caused.
        is_watched = record.table.stage == "lobby" or record.table.step_traits.ceremony
        return not moment or (is_an_edit and not is_watched)
    return entry.kind in (*REPLY_KINDS, "export", "shrink", "puzzle") or (entry.kind == "prompt" and entry.direct)


def recent(times: Sequence[int], now: float) -> tuple[int, ...]:
    return tuple(time for time in times if time + WINDOW > now)


def allowed_at(sends: Sequence[int], minor_sends: Sequence[int], minor: bool) -> float:
    def below(times: Sequence[int], limit: int) -> float:
        return sorted(times)[-limit] + WINDOW if len(times) >= limit else 0

    if minor:
        return max(below(sends, MINOR_STOPS_AT), below(minor_sends, MINOR_ALLOWANCE))
    return below(sends, ALLOWANCE)


def queues(record: TableRecord) -> dict[str, list[OutboxEntry]]:
    by_recipient: dict[str, list[OutboxEntry]] = {}
    for entry in record.outbox:
        by_recipient.setdefault(entry.to, []).append(entry)
    return by_recipient


def queue_opens_at(record: TableRecord, to: str, entries: Sequence[OutboxEntry], now: float) -> float | None:
    """None when nothing in it is worth sending yet."""
    if all(entry.lazy for entry in entries):
        return None
    opens = max(now, record.backoffs[to].until) if to in record.backoffs else now
    if to == GROUP:
        return max(
            opens,
            min(
                allowed_at(record.sends + record.other_sends, record.minor_sends, is_minor(record, one))
                for one in entries
            ),
        )
    contact = record.contacts.get(to)
    if contact and is_by_phone(record, to):
        opens = max(opens, contact.capped_until)
        # Someone who has just texted is awake.
        if contact.capped_until > now or not any(entry.direct and now - entry.made < 600 for entry in entries):
            for _ in range(2):  # their own night may run into the table's
                opens = record.table.quiet_until(to, opens) or opens
    return opens


def next_send(record: TableRecord, now: float) -> float | None:
    times = (queue_opens_at(record, to, entries, now) for to, entries in queues(record).items())
    return min((time for time in times if time is not None), default=None)
