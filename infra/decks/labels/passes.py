"""Reads what the passes said of each card."""

import csv
from fractions import Fraction
from pathlib import Path
from statistics import mean

LABELS = Path(__file__).parent
SCORES = ("anxiety", "trauma", "damage")

Row = dict[str, str]
Verdicts = dict[str, list[Fraction]]


def read_rows(path: Path) -> list[Row]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def verdicts(deck: str) -> Verdicts:
    """For each card ever scored, what each pass made of it: the mean of its three scores."""
    passes = [
        {row["id"]: mean(Fraction(row[score]) for score in SCORES) for row in read_rows(path)}
        for path in sorted(LABELS.glob(f"pass-*/{deck}.csv"))
    ]
    return {card: [one[card] for one in passes] for card in passes[0] if all(card in one for one in passes)}


def family_votes() -> dict[str, tuple[bool, bool]]:
    first, second = (
        {row["id"]: row["family"] == "yes" for row in read_rows(LABELS / name / "family.csv")}
        for name in ("pass-1", "pass-2")
    )
    return {card: (first[card], second[card]) for card in first if card in second}


def rechecked_pairs(deck: str) -> list[tuple[str, str]]:
    """Neighbours that the scores put the wrong way round, the milder first."""
    return [(row["milder"], row["worse"]) for row in read_rows(LABELS / "pairs" / f"{deck}.csv")]
