"""Turns the passes' verdicts into one rating for each card."""

from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from graphlib import TopologicalSorter
from statistics import mean

from domain.cards import SCALE_TOP
from infra.decks.labels.passes import Verdicts

WIDEST_GAP = 10  # one band of the rubric


def gap(verdict: Sequence[Fraction]) -> Fraction:
    return max(verdict) - min(verdict)


def rate(cards: Collection[str], scored: Verdicts) -> dict[str, float]:
    """Ratings by id, leaving out the cards on which the passes disagree widely."""
    if unscored := [card for card in cards if card not in scored]:
        raise ValueError(f"not scored in every pass: {', '.join(unscored)}")
    return made_distinct({card: mean(scored[card]) for card in cards if gap(scored[card]) <= WIDEST_GAP})


def made_distinct(means: Mapping[str, Fraction]) -> dict[str, float]:
    """Distinct one-decimal ratings from 0.1 to 100, in the order of the means, with the least squared shift.

    Counted in tenths, ratings are distinct when rating minus rank never falls. That is isotonic regression,
    solved by pooling neighbours that do fall.
    """
    order = sorted(means, key=lambda card: (means[card], card))
    pools: list[list[Fraction]] = []
    for rank, card in enumerate(order):
        pools.append([means[card] * 10 - rank])
        while len(pools) > 1 and mean(pools[-2]) > mean(pools[-1]):
            pools[-2:] = [pools[-2] + pools[-1]]
    highest = SCALE_TOP * 10 - (len(order) - 1)
    levels = [min(max(round(mean(pool)), 1), highest) for pool in pools for _ in pool]
    return {card: (levels[rank] + rank) / 10 for rank, card in enumerate(order)}


def put_in_order(ratings: Mapping[str, float], pairs: Sequence[tuple[str, str]]) -> dict[str, float]:
    """Each (milder, worse) pair that is the wrong way round trades ratings, which keeps the deck's spread."""
    if unknown := {card for pair in pairs for card in pair} - ratings.keys():
        raise ValueError(f"in a pair but not in the deck: {', '.join(sorted(unknown))}")
    graph: TopologicalSorter[str] = TopologicalSorter()
    for pair in pairs:
        graph.add(*pair)
    graph.prepare()  # refuses pairs that contradict each other, which would trade for ever

    result = dict(ratings)
    while wrong := [(milder, worse) for milder, worse in pairs if result[milder] > result[worse]]:
        milder, worse = wrong[0]
        result[milder], result[worse] = result[worse], result[milder]
    return result
