"""Who may see and do what at a table. Every command and button asks here."""

from enum import Enum, auto

from domain.refusals import Refusal, RefusalReason
from domain.table.state import Table


class Role(Enum):
    """A person can hold several."""

    STRANGER = auto()
    MEMBER = auto()  # of the table's group, or invited to the table
    PLAYER = auto()
    LEAVER = auto()
    KICKED = auto()
    GUEST = auto()  # at a group's table by phone, so not in the group
    HOST = auto()
    ADMIN = auto()


class Right(Enum):
    LEARN = auto()  # help, the rules, and what is the person's own
    SEE = auto()  # the table's cards, scores, settings and list of decks
    JOIN = auto()  # also opening a lobby
    TALK = auto()  # also inviting
    PLAY = auto()
    PROMPT = auto()  # nudging, and seating a computer
    RUN = auto()  # skipping, pausing and finishing
    KICK = auto()  # also readmitting
    CONFIGURE = auto()
    ADULT_DECK = auto()  # turning it on
    ADD_CARDS = auto()
    KEEP_DECKS = auto()  # uploading, deleting and restoring
    LOCK = auto()


# + grants the right, and x withholds it whatever other roles the person holds. An admin's column has the last word.
_TABLE = """
            STRANGER MEMBER PLAYER LEAVER KICKED GUEST HOST ADMIN
LEARN          +       +      +      +      +      +    +     +
SEE            .       +      +      +      x      +    +     +
JOIN           .       +      +      +      x      +    +     +
TALK           .       +      +      .      x      .    +     +
PLAY           .       .      +      .      x      .    .     .
PROMPT         .       .      +      .      x      .    .     +
RUN            .       .      .      .      x      .    +     +
KICK           .       .      .      .      x      .    +     +
CONFIGURE      .       .      .      .      x      .    +     +
ADULT_DECK     .       .      .      .      x      .    +     +
ADD_CARDS      .       +      +      .      x      .    +     +
KEEP_DECKS     .       .      .      .      x      x    +     +
LOCK           .       .      .      .      x      .    .     +
"""
_HEAD, *_ROWS = (line.split() for line in _TABLE.strip().splitlines())
_MARKS = {Right[name]: {Role[role]: mark for role, mark in zip(_HEAD, marks, strict=True)} for name, *marks in _ROWS}

LOCKABLE = (Right.CONFIGURE, Right.ADD_CARDS, Right.KEEP_DECKS)  # a lock keeps these to admins
_OUTLAST_THE_GAME = (Right.ADULT_DECK, Right.KEEP_DECKS, Right.KICK)  # the last game's host keeps these


def roles_of(table: Table, player: str, *, member: bool, in_a_group: bool) -> set[Role]:
    """All but ADMIN, which only the chat service knows. `in_a_group` is true of the table."""
    seat = next((seat for seat in table.known if seat.id == player), None)
    held = {
        Role.MEMBER: member,
        Role.PLAYER: table.is_attending(player),
        Role.LEAVER: seat is not None and not table.is_attending(player),
        Role.KICKED: table.has_kicked(player),
        Role.GUEST: seat is not None and seat.by_phone and in_a_group,
        Role.HOST: table.host == player and table.is_attending(player),
    }
    return {role for role, holds in held.items() if holds} or {Role.STRANGER}


def allows(table: Table, roles: set[Role], right: Right, *, locked: bool = False) -> bool:
    marks = _MARKS[right]
    if Role.ADMIN in roles and marks[Role.ADMIN] == "+":
        return True
    if _has_no_host(table, right) and roles & {Role.MEMBER, Role.PLAYER}:
        roles = roles | {Role.HOST}  # anyone could become the host, so anyone may act as one
    held = {marks[role] for role in roles}
    return "+" in held and "x" not in held and not (locked and right in LOCKABLE)


def refusal_for(table: Table, roles: set[Role], right: Right, *, locked: bool = False) -> Refusal:
    if Role.KICKED in roles:
        return Refusal(RefusalReason.KICKED)
    if Role.STRANGER in roles:
        return Refusal(RefusalReason.STRANGER)
    if right is Right.LOCK or _waits_for_a_first_host(table, right):
        return Refusal(RefusalReason.NOT_ADMIN)
    if locked and right in LOCKABLE:
        return Refusal(RefusalReason.LOCKED)
    if Role.GUEST in roles and _MARKS[right][Role.GUEST] == "x":
        return Refusal(RefusalReason.NOT_FOR_GUESTS)
    if _MARKS[right][Role.PLAYER] != "+" and not _has_no_host(table, right):
        host = table.seat_of(table.host)
        return Refusal(RefusalReason.NOT_HOST, host=host.name if host else "")
    if not table.is_open:
        return Refusal(RefusalReason.NO_GAME)
    return Refusal(RefusalReason.NOT_SEATED)


def _waits_for_a_first_host(table: Table, right: Right) -> bool:
    return right is Right.ADULT_DECK and not table.number


def _has_no_host(table: Table, right: Right) -> bool:
    if _waits_for_a_first_host(table, right):
        return False
    return not table.is_attending(table.host) or not (table.is_open or right in _OUTLAST_THE_GAME)
