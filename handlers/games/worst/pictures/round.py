"""One round of Worst Case, as its picture needs it."""

from collections.abc import Sequence
from dataclasses import dataclass

from domain.worst.view import Scenario


@dataclass(frozen=True)
class RevealPicture:
    """`names`, `rankings` and `points` go by seat. A seat with neither a ranking nor points is left out."""

    names: Sequence[str]
    victim: int
    scenarios: Sequence[Scenario]
    rankings: Sequence[str]  # letters, mildest first; empty where there was none
    points: Sequence[int | None]
    round: int
    rounds: int
    wheel: str = ""  # its name, already worded
    shared_score: bool = False  # matches are all that counts, so no points are shown

    @property
    def worst_first(self) -> list[Scenario]:
        by_letter = {scenario.letter: scenario for scenario in self.scenarios}
        return [by_letter[letter] for letter in reversed(self.rankings[self.victim])]
