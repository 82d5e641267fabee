"""Rankings, chips and the Victim Wheel."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

LETTERS = "ABCDE"


class Wheel(NamedTuple):
    id: str
    per_match: int | None = 1  # None: each match is worth its chip's number
    bonus: int = 0
    bonus_needs: frozenset[int] = frozenset()

    def base(self, matched: Collection[int]) -> int:
        return sum(matched) if self.per_match is None else self.per_match * len(matched)

    def earned_bonus(self, matched: Collection[int]) -> int:
        return self.bonus if self.bonus_needs.issubset(matched) else 0

    def points(self, matched: Collection[int]) -> int:
        return self.base(matched) + self.earned_bonus(matched)


WHEELS = {
    wheel.id: wheel
    for wheel in (
        Wheel("four_is_more", bonus=4, bonus_needs=frozenset({4})),
        Wheel("all_bonus", bonus=5, bonus_needs=frozenset({1, 2, 3, 4, 5})),
        Wheel("bad_is_good", bonus=1, bonus_needs=frozenset({1})),
        Wheel("score_your_chips", per_match=None),
        Wheel("triple_up", per_match=3),
        Wheel("double_up", per_match=2),
    )
}
NO_WHEEL = Wheel("none")  # a duo counts its matches
DUO_ROUNDS = 6


def wheel_called(name: str) -> Wheel:
    return WHEELS.get(name, NO_WHEEL)


def chips_of(order: str) -> tuple[int, ...]:
    """The chips on A to E, for a ranking written mildest first."""
    return tuple(order.index(letter) + 1 for letter in LETTERS)


def order_of(misery: Iterable[float]) -> str:
    """The ranking, mildest first, for chips or any other measure of A to E."""
    return "".join(letter for _, letter in sorted(zip(misery, LETTERS, strict=True)))


def matched_chips(order: str, victims_order: str) -> tuple[int, ...]:
    pairs = zip(order, victims_order, strict=False)  # a missed ranking is empty
    return tuple(chip for chip, (guess, truth) in enumerate(pairs, 1) if guess == truth)


def rounds_for(players: int, quick: bool) -> int:
    if players == 2:
        return DUO_ROUNDS
    if players > 6:
        return players
    turns_each = 12 // players
    return players * (turns_each - 1 if quick else turns_each)
