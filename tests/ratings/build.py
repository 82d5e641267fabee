"""Rates the built-in decks from the passes in this folder: python -m tests.ratings.build"""

import csv
from collections import Counter
from fractions import Fraction
from itertools import combinations
from pathlib import Path
from statistics import correlation, mean

from domain.cards import SCALE_TOP

PASSES = Path(__file__).parent
DATA = PASSES.parents[1] / "infra" / "decks" / "data"
RATED_DECKS = ("everyday", "after-dark", "scenarios")
SCORES = ("anxiety", "trauma", "damage")
WIDEST_GAP = 10  # one band of the rubric


def read_rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def verdicts(deck):
    """For each card ever scored, what each pass made of it: the mean of its three scores."""
    passes = [
        {row["id"]: mean(Fraction(row[score]) for score in SCORES) for row in read_rows(path)}
        for path in sorted(PASSES.glob(f"pass-*/{deck}.csv"))
    ]
    return {card: [one[card] for one in passes] for card in passes[0] if all(card in one for one in passes)}


def gap(verdict):
    return max(verdict) - min(verdict)


def made_distinct(means):
    """Distinct one-decimal ratings from 0.1 to 100, in the order of the means, with the least squared shift.

    Counted in tenths, ratings are distinct when rating minus rank never falls. That is isotonic regression,
    solved by pooling neighbours that do fall.
    """
    order = sorted(means, key=lambda card: (means[card], card))
    pools = []
    for rank, card in enumerate(order):
        pools.append([means[card] * 10 - rank])
        while len(pools) > 1 and mean(pools[-2]) > mean(pools[-1]):
            pools[-2:] = [pools[-2] + pools[-1]]
    highest = SCALE_TOP * 10 - (len(order) - 1)
    levels = [min(max(round(mean(pool)), 1), highest) for pool in pools for _ in pool]
    return {card: (levels[rank] + rank) / 10 for rank, card in enumerate(order)}


def rate(cards, scored):
    """Ratings by id, leaving out the cards on which the passes disagree widely."""
    if unscored := [card for card in cards if card not in scored]:
        raise ValueError(f"not scored in every pass: {', '.join(unscored)}")
    return made_distinct({card: mean(scored[card]) for card in cards if gap(scored[card]) <= WIDEST_GAP})


def cards_per_tenth(ratings):
    counts = Counter(min(int(rating // 10), 9) for rating in ratings)
    return [counts[tenth] for tenth in range(10)]


def agreement(scored):
    """Over every card scored, dropped ones too, since dropping would flatter it."""
    pairs = list(combinations(zip(*scored.values(), strict=True), 2))
    correlations = [correlation(list(map(float, one)), list(map(float, other))) for one, other in pairs]
    difference = mean(abs(a - b) for one, other in pairs for a, b in zip(one, other, strict=True))
    gaps = [gap(verdict) for verdict in scored.values()]
    return (
        f"{len(scored)} scored, Pearson r {min(correlations):.3f} to {max(correlations):.3f}, "
        f"mean difference {float(difference):.1f}, widest gap {float(max(gaps)):.1f}, "
        f"{sum(each > WIDEST_GAP for each in gaps)} over {WIDEST_GAP}"
    )


def build(deck):
    path, scored = DATA / f"{deck}.csv", verdicts(deck)
    rows = read_rows(path)
    ratings = rate([row["id"] for row in rows], scored)
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(row | {"rating": f"{ratings[row['id']]:.1f}"} for row in rows if row["id"] in ratings)

    dealt = [rating for card, rating in ratings.items() if "ref" not in card]
    shift = max(abs(rating - mean(scored[card])) for card, rating in ratings.items())
    print(deck)
    print(f"  passes: {agreement(scored)}")
    print(f"  dropped now: {', '.join(row['id'] for row in rows if row['id'] not in ratings) or 'none'}")
    print(f"  cards: {len(dealt)}, rated {min(dealt)} to {max(dealt)}, largest shift {shift:.2f}")
    print(f"  cards in each tenth: {cards_per_tenth(dealt)}")


if __name__ == "__main__":
    for name in RATED_DECKS:
        build(name)
