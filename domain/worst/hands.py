"""Close hands: five cards of like severity and mixed themes, so that the Victim's taste decides their order."""

from collections.abc import Iterable, Sequence

from domain.cards import Card, rating_of
from domain.chance import Pile, roll
from domain.worst.scoring import LETTERS

HAND = len(LETTERS)
SPAN = 20
CANDIDATES = 15  # enough to find five themes among
# Steps of the golden ratio spread any run of rounds evenly over the scale.
STRIDE, TURN = 618, 1000


def close_hand(pile: Pile, cards: Sequence[Card], deck: Iterable[int], round: int) -> tuple[tuple[int, ...], Pile]:
    """Five of `deck`, which holds positions in `cards`. Cards without a rating turn up at random among the rest."""
    deck, dealt, luck = list(deck), int(pile.dealt, 16), f"{pile.seed}/{pile.draws}"
    bits = f"{dealt:0{len(cards)}b}"[::-1]
    fresh = [card for card in deck if bits[card] == "0"]
    hand: list[int] = []
    if len(fresh) < HAND:
        hand, fresh = fresh, [card for card in deck if bits[card] == "1"]
        dealt &= ~sum(1 << card for card in fresh)
    hand += [card for card in _some(HAND - len(hand), fresh, luck, "unrated") if cards[card].rating is None]
    ratings = [card.rating for card in cards]
    ladder = sorted((card for card in fresh if ratings[card] is not None), key=lambda card: ratings[card] or 0)
    if ladder and len(hand) < HAND:
        held = [rating for card in hand if (rating := ratings[card]) is not None]
        rung = (roll(TURN, pile.seed, "scale") + round * STRIDE) % TURN * len(ladder) // TURN
        near = _around(held, ladder, cards) if held else _stretch(rung, ladder, cards)
        hand = _with_mixed_themes(hand, _some(CANDIDATES, near, luck, "near"), cards)
    dealt |= sum(1 << card for card in hand)
    return tuple(_some(HAND, hand, luck, "order")), Pile(pile.seed, f"{dealt:x}", pile.draws + len(hand))


def _stretch(rung: int, ladder: list[int], cards: Sequence[Card]) -> list[int]:
    """The cards around `rung` that lie within SPAN, and five at least.

    It is cut at whole fives, counted from the top. What a hand leaves of it is then whole fives within SPAN too,
    so no stragglers are left to make wide hands at the end of the pile.
    """
    end = len(ladder) - (len(ladder) - 1 - rung) // HAND * HAND
    start = max(0, end - HAND)
    if end < HAND:
        end = min(len(ladder), end + HAND)

    def is_close(start: int, end: int) -> bool:
        return rating_of(cards[ladder[end - 1]]) - rating_of(cards[ladder[start]]) <= SPAN

    while True:
        size = end - start
        if start and is_close(max(0, start - HAND), end):
            start = max(0, start - HAND)
        if end < len(ladder) and is_close(start, end + HAND):
            end += HAND
        if end - start == size:
            return ladder[start:end]


def _around(held: list[float], ladder: list[int], cards: Sequence[Card]) -> list[int]:
    """Company for the last cards before a reshuffle."""
    middle = (min(held) + max(held)) / 2
    away = {card: abs(rating_of(cards[card]) - middle) for card in ladder}
    within = sum(distance <= SPAN / 2 for distance in away.values())
    return sorted(ladder, key=away.__getitem__)[: max(within, HAND - len(held))]


def _with_mixed_themes(hand: list[int], candidates: list[int], cards: Sequence[Card]) -> list[int]:
    hand, candidates = list(hand), list(candidates)
    while candidates and len(hand) < HAND:
        themes = [theme for card in hand for theme in cards[card].themes]
        repeats = [sum(map(themes.count, cards[card].themes)) for card in candidates]
        hand.append(candidates.pop(repeats.index(min(repeats))))
    return hand


def _some(most: int, cards: list[int], *labels: object) -> list[int]:
    """Up to `most` of them, in shuffled order."""
    left = list(cards)
    return [left.pop(roll(len(left), *labels, turn)) for turn in range(min(most, len(left)))]
