"""Writes the ratings into the built-in decks: python -m infra.decks.labels.build"""

import csv
from itertools import combinations
from pathlib import Path
from statistics import mean

from infra.decks.builtin import NAMES, RED_DECK
from infra.decks.labels.ratings import Judgement, severities, spread

LABELS = Path(__file__).parent
RATED_DECKS = tuple(name for name in NAMES if name != RED_DECK)
OUTLOOKS = ("teenager", "parent", "pensioner")
FOLDS = 10

Row = dict[str, str]


def deck_file(deck: str) -> Path:
    return LABELS.parent / "data" / f"{deck}.csv"


def read_rows(path: Path) -> list[Row]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def read_pairs(deck: str) -> list[Row]:
    """Two ids, `a` and `b`, and for each outlook the letter of the worse."""
    return read_rows(LABELS / f"{deck}.csv")


def read_guesses() -> dict[str, float]:
    return {row["id"]: float(row["guess"]) for row in read_rows(LABELS / "guesses.csv")}


def judgements(pairs: list[Row]) -> list[Judgement]:
    return [(pair[pair[who]], pair["b" if pair[who] == "a" else "a"]) for pair in pairs for who in OUTLOOKS]


def rated(deck: str, rows: list[Row]) -> list[Row]:
    judged = judgements(read_pairs(deck))
    cards = [row["id"] for row in rows]
    if unjudged := set(cards).difference(*judged):
        raise ValueError(f"in no pair: {', '.join(sorted(unjudged))}")
    ratings = spread(sorted(cards, key=severities(read_guesses(), judged).__getitem__))
    return [row | {"rating": f"{ratings[row['id']]:.1f}"} for row in rows]


def figures(pairs: list[Row]) -> dict[str, float]:
    """Shares of all the pairs judged, dropped cards' too, since dropping would flatter them."""
    shares = {f"{x} = {y}": mean(pair[x] == pair[y] for pair in pairs) for x, y in combinations(OUTLOOKS, 2)}
    shares["unanimous"] = mean(len({pair[who] for who in OUTLOOKS}) == 1 for pair in pairs)
    guesses = read_guesses()
    fitted, guessed = [], []
    for fold in range(FOLDS):
        fit = severities(guesses, judgements([pair for n, pair in enumerate(pairs) if n % FOLDS != fold]))
        fitted += [_credit(fit, pair) for pair in pairs[fold::FOLDS]]
        guessed += [_credit(guesses, pair) for pair in pairs[fold::FOLDS]]
    return shares | {"fit, held out": mean(fitted), "guess alone": mean(guessed)}


def _credit(scores: dict[str, float], pair: Row) -> float:
    """1 for siding with most of the outlooks, and a half for a tie."""
    lead = sum(scores[worse] - scores[milder] for worse, milder in judgements([pair]))
    return float(lead > 0) if lead else 0.5


if __name__ == "__main__":
    for name in RATED_DECKS:
        built = rated(name, read_rows(deck_file(name)))
        with deck_file(name).open("w", encoding="utf-8", newline="") as out:
            writer = csv.DictWriter(out, list(built[0]), lineterminator="\n")
            writer.writeheader()
            writer.writerows(built)
        print(name, *(f"{label}: {share:.1%}" for label, share in figures(read_pairs(name)).items()), sep="\n  ")
