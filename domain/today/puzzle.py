"""Which cards a day gets, worked out from its number alone.

The deck is cut for good into packs that each range over the scale. The packs take turns, five days each, and a pack
is shuffled anew for every turn. So a card cannot be asked again until every other pack has had its turn.
"""

from collections.abc import Sequence
from datetime import date, datetime, timedelta
from math import ceil
from typing import NamedTuple

from domain.cards import Card, rated, rating_of
from domain.chance import roll
from domain.table.hours import tzinfo_of
from domain.trail.gaps import DEALT_CARDS

ASKED = 6
APART = 2  # points; any two cards of a puzzle are further apart than this
FRESH_DAYS = 40
PACK_DAYS = 5
PACK_CARDS = PACK_DAYS * ASKED
CARDS_NEEDED = (ceil((FRESH_DAYS - 1) / PACK_DAYS) + 1) * PACK_CARDS
SHUFFLES = 500
DAY_ZERO = date(1970, 1, 1)


class Puzzle(NamedTuple):
    start: tuple[Card, ...]  # mildest first
    asked: tuple[Card, ...]


def day_at(now: float, zone: str = "UTC") -> int:
    return (datetime.fromtimestamp(now, tzinfo_of(zone)).date() - DAY_ZERO).days


def date_of(day: int) -> date:
    return DAY_ZERO + timedelta(days=day)


def puzzle_for(day: int, cards: Sequence[Card]) -> Puzzle:
    """Uses the family cards among `cards`. Raises ValueError if they are too few, or too alike in rating."""
    family = [card for card in cards if card.family]
    ladder = sorted((family[card] for card in rated(family)), key=lambda card: (card.rating, card.id))
    if len(ladder) < CARDS_NEEDED:
        raise ValueError(f"the day's puzzle needs {CARDS_NEEDED} rated family cards, and there are {len(ladder)}")
    packs = len(ladder) // PACK_CARDS
    turn, day_of_turn = divmod(day, PACK_DAYS)
    to_ask = ladder[turn % packs :: packs]
    # A starting card shows its rating, so it comes from the pack that is furthest from being asked.
    to_show = ladder[(turn + packs // 2) % packs :: packs]
    for shuffle in range(SHUFFLES):
        puzzles = _dealt(to_ask, to_show, f"today/{turn}/{shuffle}")
        if puzzles:
            return puzzles[day_of_turn]
    raise ValueError(f"the cards' ratings are too alike to keep a puzzle's {APART} points apart")


def _dealt(to_ask: list[Card], to_show: list[Card], seed: str) -> list[Puzzle] | None:
    """A turn's puzzles, or None if this shuffle does not come out."""
    size = len(to_show)
    thirds = [to_show[size * at // DEALT_CARDS : size * (at + 1) // DEALT_CARDS] for at in range(DEALT_CARDS)]
    pack, *starts = (sorted(part, key=lambda card: roll(2**32, seed, card.id)) for part in (to_ask, *thirds))
    puzzles = []
    for _ in range(PACK_DAYS):
        taken: list[Card] = []
        for source in [pack] * ASKED + starts:
            card = next((card for card in source if all(_are_apart(card, other) for other in taken)), None)
            if card is None:
                return None
            source.remove(card)
            taken.append(card)
        puzzles.append(Puzzle(tuple(taken[ASKED:]), tuple(taken[:ASKED])))
    return puzzles


def _are_apart(one: Card, other: Card) -> bool:
    return round(abs(rating_of(one) - rating_of(other)), 6) > APART
