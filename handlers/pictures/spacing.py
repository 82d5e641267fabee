"""Keeps labels from overlapping."""

from collections.abc import Sequence
from statistics import fmean


def spread(wanted: Sequence[float], gap: float, low: float, high: float) -> list[float]:
    """Moves ascending positions as little as possible, so that they lie `gap` apart between `low` and `high`."""
    # With the gaps taken out, the positions only have to ascend: neighbours that don't are pooled at their mean.
    pools: list[list[float]] = []
    for index, position in enumerate(wanted):
        pool = [position - index * gap]
        while pools and fmean(pools[-1]) > fmean(pool):
            pool = pools.pop() + pool
        pools.append(pool)
    highest_start = high - (len(wanted) - 1) * gap
    starts = [max(low, min(fmean(pool), highest_start)) for pool in pools for _ in pool]
    return [start + index * gap for index, start in enumerate(starts)]
