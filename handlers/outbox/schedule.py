"""When each letter may go: the group's sending allowance, backoff, quiet hours and the SMS caps."""

from collections.abc import Sequence

from domain.table.state import Table
from handlers.outbox.letters import REPLY_KINDS
from infra.records.room import GROUP, Letter, Room

WINDOW = 61  # a minute, with a second to spare
ALLOWANCE = 19  # Telegram's is 20
MINOR_ALLOWANCE = 9  # the rest is reserved for prompts and reveals
MINOR_STOPS_AT = 15


def board_moment(table: Table) -> str:
    """Each moment has a board of its own. Pain Trail by turns needs none, as each turn is a new message."""
    if table.stage == "lobby":
        return f"{table.number}"
    in_private = table.kind == "worst" or table.options.together
    return f"{table.number}/{table.game.round}" if table.game and table.is_open and in_private else ""


def is_minor(room: Room, letter: Letter) -> bool:
    if letter.kind == "board":
        moment = board_moment(room.table)
        return not moment or (moment == room.board.moment and bool(room.board.digest))
    return letter.kind in (*REPLY_KINDS, "export")


def recent(times: Sequence[int], now: float) -> tuple[int, ...]:
    return tuple(time for time in times if time + WINDOW > now)


def allowed_at(sends: Sequence[int], minor_sends: Sequence[int], minor: bool) -> float:
    def below(times: Sequence[int], limit: int) -> float:
        return times[-limit] + WINDOW if len(times) >= limit else 0

    if minor:
        return max(below(sends, MINOR_STOPS_AT), below(minor_sends, MINOR_ALLOWANCE))
    return below(sends, ALLOWANCE)


def lanes(room: Room) -> dict[str, list[Letter]]:
    by_recipient: dict[str, list[Letter]] = {}
    for letter in room.outbox:
        by_recipient.setdefault(letter.to, []).append(letter)
    return by_recipient


def lane_opens_at(room: Room, to: str, letters: Sequence[Letter], now: float) -> float | None:
    """None when nothing in it is worth sending yet."""
    if all(letter.lazy for letter in letters):
        return None
    opens = max(now, room.backoffs[to].until) if to in room.backoffs else now
    if to == GROUP:
        return max(opens, min(allowed_at(room.sends, room.minor_sends, is_minor(room, one)) for one in letters))
    contact = room.contacts.get(to)
    if contact and contact.number:
        opens = max(opens, contact.capped_until)
        # Someone who has just texted is awake.
        if contact.capped_until > now or not any(letter.direct and now - letter.made < 600 for letter in letters):
            return room.table.settings.quiet_until(opens) or opens
    return opens


def next_send(room: Room, now: float) -> float | None:
    times = (lane_opens_at(room, to, letters, now) for to, letters in lanes(room).items())
    return min((time for time in times if time is not None), default=None)
