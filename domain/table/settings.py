"""What a table remembers from game to game."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Literal

from domain.table.hours import Hours

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR

Pace = Literal["live", "daily", "slow"]
MOVE_SECONDS: dict[Pace, int] = {"live": 5 * MINUTE, "daily": DAY, "slow": 3 * DAY}
ADULT_DECK = "after-dark"
RED_SLOT = "red"


@dataclass(frozen=True)
class Settings:
    pace: Pace = "daily"
    quiet: tuple[int, int] | None = None  # from and until, in minutes after local midnight
    zone: str = "UTC"
    trail_decks: tuple[str, ...] = ("everyday",)
    worst_decks: tuple[str, ...] = ("scenarios",)
    adults: bool = False  # the host confirmed that everyone is one
    red_decks: tuple[str, ...] = ("make-it-worse",)
    family: bool = False
    language: str = "en"
    language_chosen: bool = False  # otherwise the first host's replaces it

    @property
    def hours(self) -> Hours:
        return Hours(self.zone, None if self.pace == "live" else self.quiet)

    @property
    def all_decks(self) -> tuple[str, ...]:
        return self.trail_decks + self.worst_decks + self.red_decks

    def decks_for(self, slot: str) -> tuple[str, ...]:
        decks: tuple[str, ...] = getattr(self, f"{slot}_decks")
        return decks

    def with_decks(self, slot: str, names: Iterable[str]) -> "Settings":
        changes: dict[str, Any] = {f"{slot}_decks": tuple(names)}
        chosen = replace(self, **changes)
        return replace(chosen, adults=ADULT_DECK in chosen.all_decks)
