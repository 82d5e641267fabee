"""Seeded chance. It uses a hash rather than `random`, whose algorithms may change under a game in progress."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from hashlib import blake2b


def roll(sides: int, *labels: object) -> int:
    """A number below `sides`, always the same for the same labels."""
    digest = blake2b("/".join(map(str, labels)).encode(), digest_size=8).digest()
    return int.from_bytes(digest) % sides


def noise(*labels: object) -> float:
    """Roughly normal, with mean 0 and deviation 1."""
    return (sum(roll(1001, throw, *labels) for throw in range(3)) - 1500) / 500


@dataclass(frozen=True)
class Pile:
    """A shuffled deck: a seed, and one bit (in hex) for each card dealt since the last reshuffle."""

    seed: str
    dealt: str = "0"
    draws: int = 0

    def draw(
        self, deck: Iterable[int], held: Collection[int], suits: Callable[[int], bool] = lambda card: True
    ) -> tuple[int | None, "Pile"]:
        """Takes one of `deck` that is not `held`, and that `suits` if the pile has one. An empty pile is reshuffled."""
        dealt = int(self.dealt, 16)
        free = [card for card in deck if card not in held]
        if not free:
            return None, self
        fresh = [card for card in free if not dealt >> card & 1]
        if not fresh:
            fresh = free
            dealt &= ~sum(1 << card for card in free)
        cut = roll(len(fresh), self.seed, self.draws)
        card = next(filter(suits, fresh[cut:] + fresh[:cut]), fresh[cut])
        return card, Pile(self.seed, f"{dealt | 1 << card:x}", self.draws + 1)

    def deal(self, count: int, deck: Collection[int], held: Collection[int]) -> tuple[tuple[int, ...], "Pile"]:
        """Up to `count` different cards."""
        pile = self
        cards: list[int] = []
        for _ in range(count):
            card, pile = pile.draw(deck, {*held, *cards})
            if card is not None:
                cards.append(card)
        return tuple(cards), pile
