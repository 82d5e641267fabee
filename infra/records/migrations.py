"""Brings an older format's fields up to date, by their stored names, before their class is made."""

from collections.abc import Callable
from typing import Any

from domain.events import Fact
from infra.records.address import Address

Fields = dict[str, Any]


def _from_format_1(tag: str, fields: Fields) -> None:
    if tag == "Contact":
        user, number = fields.pop("user", 0), fields.pop("number", "")
        fields["address"] = Address("sms", number) if number else Address("telegram", str(user))
    elif tag == "Person":
        fields.pop("routes", None)  # receipts do this now
    elif tag == "Table":
        fields["red_decks"] = tuple(filter(None, [fields.pop("red_deck", None)]))
    elif tag == "Backoff":
        fields["tries"] = 0  # or a waiting picture would give way to its caption, and it has none
    elif tag == "Room":
        fields["recap"] = tuple(Fact("worded", words=line) for line in fields.get("recap", ()))


# The first takes format 1 to format 2, and so on.
MIGRATIONS: tuple[Callable[[str, Fields], None], ...] = (_from_format_1,)
