"""What a person fears, learned from their revealed rankings as Victim.

It is a Thurstone model: a card feels like its rating, plus the person's weight for each of its themes, plus their
weight for a red card if it has one, plus a whim. A ranking says only which feeling was the greater.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import factorial, log, sqrt
from typing import NamedTuple

from domain.cards import THEMES, Card, rating_of
from domain.fears.belief import Belief, Margin, blend, given_positive, with_unknowns

# Points on the scale. A spread is a standard deviation.
THEME_SPREAD = 10
RED_MISERY, RED_SPREAD = 8, 6
WHIM_SPREAD = 9
RED_WHIM_SPREAD = 12  # red cards differ, and have no rating

CARELESS = 0.03  # the share of rankings that say nothing: backwards, or a joke
MEMORY = 0.999  # what a round keeps of the last, as tastes drift
SHAKEN = 0.1  # the share of first doubts that a disbelieved ranking brings back, or a changed taste would never count
SURE_POINTS, SURE_DEVIATIONS = 4, 2.1  # a sure gap is this many deviations above that many points
LEAST_ODDS = 20  # that the rankings were meant, before any verdict. The odds against them stop there too
MOST_ODDS = 10_000  # so that no past outweighs all that follows

_PRIOR_MEANS = (0,) * len(THEMES) + (RED_MISERY,)
_PRIOR_VARIANCES = (THEME_SPREAD**2,) * len(THEMES) + (RED_SPREAD**2,)
_UNKNOWNS = range(len(_PRIOR_MEANS))
_TENTHS = 10


class Verdict(NamedTuple):
    more: str
    less: str


@dataclass(frozen=True)
class Taste:
    """Stored in whole tenths, to be small. `Taste(weights=taste.weights)` is all that `felt` needs."""

    weights: tuple[int, ...] = ()  # in the order of THEMES, then a red card's
    doubt: tuple[int, ...] = ()  # their covariance: the lower triangle, row by row
    rounds: int = 0
    evidence: int = 0  # the log of the odds that the rankings were meant, and not made at random

    def with_ranking(self, mildest_first: Sequence[Card], reddened: Collection[Card] = ()) -> "Taste":
        """`reddened` are those of the cards that had a red card on them."""
        cards = [card for card in mildest_first if card.rating is not None]
        if len({frozenset(card.themes) for card in cards}) < 2:
            return self
        before = _drifted(self._belief())
        whims = [(RED_WHIM_SPREAD if card in reddened else WHIM_SPREAD) ** 2 for card in cards]
        after, likelihood = given_positive(with_unknowns(before, whims), _steps_up(cards, reddened))
        meant = (1 - CARELESS) * likelihood
        means, covariance = blend(_shaken(before), after, meant / (meant + CARELESS / factorial(len(cards))))
        odds = meant * factorial(len(cards)) + CARELESS
        evidence = max(-log(LEAST_ODDS), min(self.evidence / _TENTHS + log(odds), log(MOST_ODDS)))
        return Taste(
            tuple(round(mean * _TENTHS) for mean in means),
            tuple(round(covariance[row][column] * _TENTHS) for row in _UNKNOWNS for column in range(row + 1)),
            self.rounds + 1,
            round(evidence * _TENTHS),
        )

    def felt(self, card: Card, reddened: bool = False, unrated: float = 50) -> float:
        """How bad the card is for this person. `unrated` stands in for a rating that it lacks."""
        rating = unrated if card.rating is None else card.rating
        return rating + sum(mean for mean, has in zip(self._means(), _traits(card, reddened), strict=True) if has)

    def verdict(self) -> Verdict | None:
        """None until the rankings are clearly not random, and two themes clearly differ."""
        means, covariance = self._belief()
        more, less = (pick(range(len(THEMES)), key=means.__getitem__) for pick in (max, min))
        if more == less or self.evidence < log(LEAST_ODDS) * _TENTHS:
            return None
        deviation = sqrt(covariance[more][more] + covariance[less][less] - 2 * covariance[more][less])
        sure = means[more] - means[less] >= SURE_POINTS + SURE_DEVIATIONS * deviation
        return Verdict(THEMES[more], THEMES[less]) if sure else None

    def _means(self) -> list[float]:
        return [weight / _TENTHS for weight in self.weights] or list(_PRIOR_MEANS)

    def _belief(self) -> Belief:
        def covariance(row: int, column: int) -> float:
            if not self.doubt:
                return _PRIOR_VARIANCES[row] * (row == column)
            row, column = max(row, column), min(row, column)
            return self.doubt[row * (row + 1) // 2 + column] / _TENTHS

        return Belief(self._means(), [[covariance(row, column) for column in _UNKNOWNS] for row in _UNKNOWNS])


def _traits(card: Card, reddened: bool) -> list[bool]:
    return [*(theme in card.themes for theme in THEMES), reddened]


def _steps_up(cards: list[Card], reddened: Collection[Card]) -> list[Margin]:
    """How much worse each card felt than the one before, in terms of the weights and then each card's whim."""
    feelings = [
        Margin(rating_of(card), [*_traits(card, card in reddened), *(at == whim for whim in range(len(cards)))])
        for at, card in enumerate(cards)
    ]
    return [
        Margin(worse.offset - milder.offset, [float(a - b) for a, b in zip(worse.factors, milder.factors, strict=True)])
        for milder, worse in pairwise(feelings)
    ]


def _drifted(belief: Belief) -> Belief:
    """A little nearer the average. It also keeps the doubt well above what rounding to tenths can take away."""
    means = [prior + MEMORY * (mean - prior) for mean, prior in zip(belief.means, _PRIOR_MEANS, strict=True)]
    return Belief(means, _with_first_doubts(belief.covariance, 1 - MEMORY**2))


def _shaken(belief: Belief) -> Belief:
    return Belief(belief.means, _with_first_doubts(belief.covariance, SHAKEN))


def _with_first_doubts(covariance: list[list[float]], share: float) -> list[list[float]]:
    mixed = [[(1 - share) * value for value in row] for row in covariance]
    for at, variance in enumerate(_PRIOR_VARIANCES):
        mixed[at][at] += share * variance
    return mixed
