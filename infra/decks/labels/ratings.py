"""Turns judgements of which card is worse into one rating for each card."""

from collections.abc import Iterable, Mapping, Sequence
from math import exp

Judgement = tuple[str, str]  # the ids of the worse card and of the milder one

GUESS_POINTS = 8  # points of a guess to one unit of log-odds
GUESS_WEIGHT = 0.25  # the prior's precision: as much as one verdict on an even pair
SWEEPS = 200
MILDEST = (0.5, 1.0, 1.5, 2.0, 2.5)  # few, because the order of trifles is a coin toss
LOW, HIGH = 3.0, 99.9


def severities(guesses: Mapping[str, float], judgements: Iterable[Judgement]) -> dict[str, float]:
    """Each card's log-odds of being the worse, by a Bradley-Terry fit with a normal prior at its guess.

    The prior keeps a card that won or lost every pair finite, and holds together a scale of mostly near pairs.
    """
    results: dict[str, list[tuple[str, bool]]] = {card: [] for card in guesses}
    for worse, milder in judgements:
        results[worse].append((milder, True))
        results[milder].append((worse, False))
    prior = {card: guess / GUESS_POINTS for card, guess in guesses.items()}
    fit = dict(prior)
    for _ in range(SWEEPS):
        for card, met in results.items():
            surprise = sum(won - 1 / (1 + exp(fit[other] - fit[card])) for other, won in met)
            # A verdict's curvature is at most a quarter, so this step never overshoots.
            fit[card] += (surprise - GUESS_WEIGHT * (fit[card] - prior[card])) / (len(met) / 4 + GUESS_WEIGHT)
    return fit


def spread(mildest_first: Sequence[str]) -> dict[str, float]:
    """Ratings at even steps up the scale, which are distinct at one decimal for up to 975 cards."""
    steps = len(mildest_first) - len(MILDEST) - 1
    scale = (*MILDEST, *(round(LOW + (HIGH - LOW) * step / steps, 1) for step in range(steps + 1)))
    return dict(zip(mildest_first, scale, strict=True))
