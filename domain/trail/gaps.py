"""A trail is a row of cards in rating order. Gap 0 lies before its first card."""

from bisect import bisect
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from domain.cards import SCALE_TOP, Card, rating_of
from domain.game import PASS, Move
from domain.refusals import Refusal, RefusalReason

Trail = tuple[int, ...]
DEALT_CARDS = 3
MATTER_OF_TASTE = 3  # points between two ratings


@dataclass(frozen=True)
class Guess(Move):
    gap: int


class Gap(NamedTuple):
    """The ratings on either side; None at an end of the trail."""

    low: float | None
    high: float | None

    def fits(self, rating: float) -> bool:
        return (self.low is None or self.low <= rating) and (self.high is None or rating <= self.high)

    @property
    def is_closed(self) -> bool:
        return self.low is not None and self.high is not None

    @property
    def width(self) -> float:
        return (SCALE_TOP if self.high is None else self.high) - (self.low or 0)


def gaps_between(ratings: Iterable[float]) -> tuple[Gap, ...]:
    edges = (None, *ratings, None)
    return tuple(Gap(edges[at], edges[at + 1]) for at in range(len(edges) - 1))


def gaps_of(trail: Trail, cards: tuple[Card, ...]) -> tuple[Gap, ...]:
    return gaps_between(rating_of(cards[card]) for card in trail)


def in_order(trail: Iterable[int], cards: tuple[Card, ...]) -> Trail:
    return tuple(sorted(trail, key=lambda card: rating_of(cards[card])))


def clear_of(trail: Iterable[int], cards: tuple[Card, ...]) -> Callable[[int], bool]:
    """Tells whether a card's place on the trail is more than a coin toss."""
    ratings = sorted(rating_of(cards[card]) for card in trail)

    def is_clear(card: int) -> bool:
        rating = rating_of(cards[card])
        above = bisect(ratings, rating)
        return all(round(abs(other - rating), 6) > MATTER_OF_TASTE for other in ratings[max(0, above - 1) : above + 1])

    return is_clear


def moves_on(trail: Trail) -> tuple[Move, ...]:
    return _moves_among(len(trail) + 1)


@cache
def _moves_among(gaps: int) -> tuple[Move, ...]:
    return (*map(Guess, range(gaps)), PASS)


def gap_named_by(move: Move, trail: Trail) -> int | None:
    """The gap of a guess, or None for a pass."""
    if move == PASS:
        return None
    if not isinstance(move, Guess):
        raise Refusal(RefusalReason.WANTS_GUESS)
    if not 0 <= move.gap <= len(trail):
        raise Refusal(RefusalReason.NO_SUCH_GAP, last=gap_label(len(trail)))
    return move.gap


def gap_label(gap: int) -> str:
    """A to Z, then AA: a long tie in `together` can outgrow the alphabet."""
    return (gap_label(gap // 26 - 1) if gap >= 26 else "") + chr(ord("A") + gap % 26)


def gap_from_label(label: str) -> int:
    number = 0
    for letter in label.upper():
        number = number * 26 + ord(letter) - ord("A") + 1
    return number - 1
