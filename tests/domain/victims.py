"""Made-up decks with themes, and simulated Victims whose taste is known."""

from random import Random
from typing import NamedTuple

from domain.cards import THEMES, Card
from domain.chance import Pile
from domain.fears.taste import Taste
from domain.worst.hands import close_hand


def themed_cards(size, seed="cards"):
    """Ratings thin out toward the top, and a third of the cards have two themes."""
    luck = Random(seed)
    return tuple(
        Card(
            f"c{number}",
            f"card {number}",
            round(100 * luck.random() ** 1.2, 1),
            themes=tuple(luck.sample(THEMES, luck.choice((1, 1, 2)))),
        )
        for number in range(size)
    )


class Trial(NamedTuple):
    dread: float = 0  # points added to every card of one theme
    shrug: float = 0  # points taken from every card of another
    whim: float = 8
    rounds: int = 12
    wild: bool = False
    reds: int = 0  # red cards a round; each adds from 0 to 20 points


AT_RANDOM = 1e6  # a whim that drowns all else


def victim(cards, trial, seed):
    """The dreaded theme, the one shrugged off, and the taste learned. Every fourth hand is theirs."""
    luck, pile, taste, deck = Random(seed), Pile(seed), Taste(), range(len(cards))
    dreaded, shrugged = luck.sample(THEMES, 2)
    for turn in range(trial.rounds):
        if turn % 3 == 0:
            pile = Pile(f"{seed}/game {turn}", pile.dealt)
        for round in range(turn % 3 * 4, turn % 3 * 4 + 4):
            hand, pile = pile.deal(5, deck, ()) if trial.wild else close_hand(pile, cards, deck, round + 1)
        shown = [cards[card] for card in hand]
        reddened = luck.sample(shown, trial.reds)
        felt = {
            card: card.rating
            + trial.dread * (dreaded in card.themes)
            - trial.shrug * (shrugged in card.themes)
            + luck.uniform(0, 20) * (card in reddened)
            + luck.gauss(0, trial.whim)
            for card in shown
        }
        taste = taste.with_ranking(sorted(shown, key=felt.get), reddened)
    return dreaded, shrugged, taste


class Shares(NamedTuple):
    sure: float  # given any verdict
    named: float  # and `more` is the dreaded theme
    both: float  # and `less` is the one shrugged off


def shares(cards, trial, people, seed):
    rows = []
    for number in range(people):
        dreaded, shrugged, taste = victim(cards, trial, f"{seed} {number}")
        more, less = taste.verdict() or ("", "")
        rows.append((bool(more), more == dreaded, (more, less) == (dreaded, shrugged)))
    return Shares(*(sum(column) / people for column in zip(*rows, strict=True)))
