"""A normal belief about several unknowns, and what an observed order teaches it (expectation propagation)."""

from collections.abc import Sequence
from math import erfc, exp, pi, sqrt
from operator import mul
from typing import NamedTuple

SWEEPS = 3
FAR_TAIL = -6.0  # in deviations; further out, the arithmetic loses its precision


class Belief(NamedTuple):
    means: list[float]
    covariance: list[list[float]]


class Margin(NamedTuple):
    """`offset`, plus each unknown times its factor."""

    offset: float
    factors: list[float]


def given_positive(belief: Belief, margins: Sequence[Margin]) -> tuple[Belief, float]:
    """The belief once every margin is known to be above zero, and roughly how likely that was."""
    means, covariance = belief
    taught = [(0.0, 0.0)] * len(margins)  # each margin's lesson so far: a precision, and a precision times a mean
    likelihood = 1.0
    for sweep in range(SWEEPS):
        for at, (offset, factors) in enumerate(margins):
            pull = [_dot(row, factors) for row in covariance]
            mean, variance = offset + _dot(means, factors), _dot(pull, factors)
            precision, shift = 1 / variance - taught[at][0], mean / variance - taught[at][1]
            new_mean, new_variance, chance = _above_zero(shift / precision, 1 / precision)
            taught[at] = (1 / new_variance - precision, new_mean / new_variance - shift)
            if sweep == 0:
                likelihood *= chance
            step, shrink = (new_mean - mean) / variance, (variance - new_variance) / variance**2
            means = [old + step * one for old, one in zip(means, pull, strict=True)]
            covariance = [
                [old - scale * other for old, other in zip(row, pull, strict=True)]
                for row, scale in zip(covariance, (shrink * one for one in pull), strict=True)
            ]
    return Belief(means, covariance), likelihood


def blend(old: Belief, new: Belief, trust: float) -> Belief:
    """`new` with the chance `trust`, or else `old`. Unknowns that only `new` has are dropped."""
    moves = [after - before for before, after in zip(old.means, new.means, strict=False)]
    return Belief(
        [mean + trust * move for mean, move in zip(old.means, moves, strict=True)],
        [
            [
                before + trust * (new.covariance[row][column] - before + (1 - trust) * moves[row] * moves[column])
                for column, before in enumerate(values)
            ]
            for row, values in enumerate(old.covariance)
        ],
    )


def with_unknowns(belief: Belief, variances: Sequence[float]) -> Belief:
    """Adds independent unknowns with mean 0."""
    known, added = len(belief.means), len(variances)
    rows = [row + [0.0] * added for row in belief.covariance]
    rows += [[one * (column == known + at) for column in range(known + added)] for at, one in enumerate(variances)]
    return Belief(belief.means + [0.0] * added, rows)


def _above_zero(mean: float, variance: float) -> tuple[float, float, float]:
    """The mean, variance and mass of the part of a normal distribution that lies above zero."""
    deviation = sqrt(variance)
    score = max(mean / deviation, FAR_TAIL)
    mass = erfc(-score / sqrt(2)) / 2
    lift = exp(-(score**2) / 2) / sqrt(2 * pi) / mass
    return mean + deviation * lift, variance * (1 - lift * (lift + score)), mass


def _dot(left: Sequence[float], right: Sequence[float]) -> float:
    total: float = sum(map(mul, left, right))
    return total
