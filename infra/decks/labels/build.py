"""Writes ratings and family marks into the built-in decks: python -m infra.decks.labels.build"""

import csv
from collections import Counter
from collections.abc import Iterable
from itertools import combinations
from pathlib import Path
from statistics import correlation, mean

from infra.decks.builtin import NAMES, RED_DECK
from infra.decks.labels.passes import LABELS, Row, Verdicts, family_votes, read_rows, rechecked_pairs, verdicts
from infra.decks.labels.ratings import WIDEST_GAP, gap, put_in_order, rate

RATED_DECKS = tuple(name for name in NAMES if name != RED_DECK)
ADULT_DECK = "after-dark"


def deck_file(deck: str) -> Path:
    return LABELS.parent / "data" / f"{deck}.csv"


def labelled(deck: str, rows: list[Row]) -> list[Row]:
    if deck in RATED_DECKS:
        ratings = put_in_order(rate([row["id"] for row in rows], verdicts(deck)), rechecked_pairs(deck))
        rows = [row | {"rating": f"{ratings[row['id']]:.1f}"} for row in rows if row["id"] in ratings]
    if deck == ADULT_DECK:
        return [row | {"family": "no"} for row in rows]
    votes = family_votes()
    if unmarked := [row["id"] for row in rows if row["id"] not in votes]:
        raise ValueError(f"not marked in both family passes: {', '.join(unmarked)}")
    return [row | {"family": "yes" if all(votes[row["id"]]) else "no"} for row in rows]


def build(deck: str) -> None:
    before = read_rows(deck_file(deck))
    rows = labelled(deck, before)
    with deck_file(deck).open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)
    dropped = {row["id"] for row in before} - {row["id"] for row in rows}
    print(f"{deck}\n  dropped now: {', '.join(sorted(dropped)) or 'none'}")
    _print_figures(deck, rows)


def _print_figures(deck: str, rows: list[Row]) -> None:
    dealt = [row for row in rows if "ref" not in row["id"]]
    family = [row for row in dealt if row["family"] == "yes"]
    print(f"  cards: {len(dealt)}, family: {len(family)}")
    print(f"  themes: {dict(Counter(theme for row in dealt for theme in row['themes'].split()))}")
    if deck in RATED_DECKS:
        scored = verdicts(deck)
        shift = max(abs(float(row["rating"]) - mean(scored[row["id"]])) for row in rows)
        print(f"  passes: {_agreement(scored)}")
        print(f"  pairs: {len(rechecked_pairs(deck))}, largest shift from the passes' mean: {shift:.1f}")
        print(f"  in each tenth: {_per_tenth(dealt)}, family: {_per_tenth(family)}")


def _per_tenth(rows: Iterable[Row]) -> list[int]:
    counts = Counter(min(int(float(row["rating"]) // 10), 9) for row in rows)
    return [counts[tenth] for tenth in range(10)]


def _agreement(scored: Verdicts) -> str:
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


if __name__ == "__main__":
    for name in NAMES:
        build(name)
    both = family_votes().values()
    print(f"family passes: {len(both)} marked, {sum(first != second for first, second in both)} disagreements")
