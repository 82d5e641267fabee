"""One player's game of Worst Case."""

from dataclasses import dataclass
from itertools import accumulate


@dataclass(frozen=True)
class ScoreRow:
    """`points` has None for a round that was void or that the player was not in. `victim_rounds` counts from 0."""

    name: str
    points: tuple[int | None, ...]
    victim_rounds: frozenset[int]
    winner: bool
    computer: bool = False
    left: bool = False

    @property
    def running_totals(self) -> list[int]:
        """The total at the start, and after each round."""
        return list(accumulate((points or 0 for points in self.points), initial=0))

    @property
    def total(self) -> int:
        return self.running_totals[-1]
