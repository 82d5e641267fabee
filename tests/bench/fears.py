"""How well fears are learned: `python -m tests.bench.fears`. docs/computers.md gives the method."""

from math import sqrt

from infra.decks.builtin import builtin_deck
from tests.bench.figures import Figure
from tests.domain.victims import AT_RANDOM, Trial, shares

PEOPLE = 1000


def figures():
    cards = builtin_deck("scenarios").cards

    def share(trial):
        return shares(cards, trial, PEOPLE, "bench")

    yield _figure("Fears: one theme at +20, not named for sure", 1 - share(Trial(dread=20)).named, 20)
    yield _figure("Fears: no taste, given one for sure", share(Trial()).sure, 9.9)
    for rounds in (6, 12):
        at_random = share(Trial(whim=AT_RANDOM, rounds=rounds))
        yield _figure(f"Fears: {rounds} random rankings, given a verdict", at_random.sure, 1)
    yield _figure("Fears: +10 and -10, the first not named for sure", 1 - share(Trial(dread=10, shrug=10)).named)
    yield _figure("Fears: +20, two red cards a round, not named for sure", 1 - share(Trial(dread=20, reds=2)).named)
    yield _figure("Fears: no taste, two red cards a round, given one", share(Trial(reds=2)).sure)


def _figure(name, share, target=None):
    return Figure(name, round(100 * share, 1), target, "%", f"± {196 * sqrt(share * (1 - share) / PEOPLE):.1f}")


if __name__ == "__main__":
    for figure in figures():
        print(figure, flush=True)
