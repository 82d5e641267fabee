"""Which cards a day gets, worked out from its number alone.

The deck is cut for good into packs that each range over the scale. The packs take turns, and a pack is shuffled anew
for every turn. So a card cannot be asked again until every other pack has had its turn.
"""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from domain.cards import Card, rated, rating_of
from domain.chance import roll
from domain.trail.gaps import DEALT_CARDS

ASKED = 6
SHUFFLES = 500


class Deal(NamedTuple):
    """A way of dealing."""

    apart: int  # points; any two cards of a puzzle are further apart than this
    fresh_days: int  # in which no card is asked twice
    pack_days: int  # a pack's turn
    packs_shown: int  # that the starting cards come from

    @property
    def cards_needed(self) -> int:
        return (ceil((self.fresh_days - 1) / self.pack_days) + 1) * self.pack_days * ASKED


FAIR_DEAL = Deal(apart=5, fresh_days=60, pack_days=2, packs_shown=8)
CLOSE_DEAL = Deal(apart=2, fresh_days=40, pack_days=5, packs_shown=1)  # of a day that is pinned with no other


class Puzzle(NamedTuple):
    start: tuple[Card, ...]  # mildest first
    asked: tuple[Card, ...]


def puzzle_for(day: int, cards: Sequence[Card], deal: Deal = FAIR_DEAL) -> Puzzle:
    """Uses the family cards among `cards`. Raises ValueError if they are too few, or too alike in rating."""
    family = [card for card in cards if card.family]
    ladder = sorted((family[card] for card in rated(family)), key=lambda card: (card.rating, card.id))
    if len(ladder) < deal.cards_needed:
        raise ValueError(f"the day's puzzle needs {deal.cards_needed} rated family cards, and there are {len(ladder)}")
    packs = len(ladder) // (deal.pack_days * ASKED)
    turn, day_of_turn = divmod(day, deal.pack_days)
    to_ask = ladder[turn % packs :: packs]
    # A starting card shows its rating, so it comes from the packs that are furthest from being asked.
    first = turn + packs // 2 - deal.packs_shown // 2
    to_show = [card for at, card in enumerate(ladder) if (at - first) % packs < deal.packs_shown]
    for shuffle in range(SHUFFLES):
        puzzles = _dealt(to_ask, to_show, f"today/{turn}/{shuffle}", deal)
        if puzzles:
            return puzzles[day_of_turn]
    raise ValueError(f"the cards' ratings are too alike to keep a puzzle's {deal.apart} points apart")


def _dealt(to_ask: list[Card], to_show: list[Card], seed: str, deal: Deal) -> list[Puzzle] | None:
    """A turn's puzzles, or None if this shuffle does not come out."""
    size = len(to_show)
    thirds = [to_show[size * at // DEALT_CARDS : size * (at + 1) // DEALT_CARDS] for at in range(DEALT_CARDS)]
    pack, *starts = (sorted(part, key=lambda card: roll(2**32, seed, card.id)) for part in (to_ask, *thirds))
    puzzles = []
    for _ in range(deal.pack_days):
        taken: list[Card] = []
        for source in [pack] * ASKED + starts:
            card = next((card for card in source if all(_distance(card, other) > deal.apart for other in taken)), None)
            if card is None:
                return None
            source.remove(card)
            taken.append(card)
        puzzles.append(Puzzle(tuple(taken[ASKED:]), tuple(taken[:ASKED])))
    return puzzles


def _distance(one: Card, other: Card) -> float:
    return round(abs(rating_of(one) - rating_of(other)), 6)
