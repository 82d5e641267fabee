"""A button's data: `verb|table|game|step|args`. Buttons already sent must keep working, so this form is fixed."""

import re
from typing import NamedTuple

from domain.table.draft import Moment
from handlers.core.request import Command

_FORM = re.compile(r"([a-z]+)\|([a-z2-7]{13}|)\|([0-9]{0,9})\|([0-9]{0,9})\|([ -~]*)")


class Tapped(NamedTuple):
    command: Command
    table: str  # empty for what concerns the person alone
    moment: Moment | None


def write_data(verb: str, args: str = "", table: str = "", game: int | None = None, step: int | None = None) -> str:
    return "|".join("" if part is None else str(part) for part in (verb, table, game, step, args))


def read_data(data: str) -> Tapped | None:
    """The data comes from the client, and may be anything."""
    found = _FORM.fullmatch(data)
    if not found:
        return None
    verb, table, game, step, args = found.groups()
    return Tapped(Command(verb, args), table, Moment(int(game), int(step) if step else None) if game else None)
