"""How a computer plays Worst Case. It gets its own view and the five cards, never the game's secrets."""

import re

from domain.cards import Card
from domain.chance import noise, roll
from domain.game import PASS, Mind, Move
from domain.worst.moves import Rank, Worsen
from domain.worst.scoring import order_of
from domain.worst.view import WorstView

RED_CARD_MISERY = 8
QUIRK_MISERY = 30
WHIM_MISERY = 6

# Beginnings of words. Each computer dreads one theme and shrugs off another, for good.
THEMES = {
    "animals": "ant bat bear bee bull cat cockroach croc dog eel goat goose hornet leech lion maggot monkey moth "
    "pigeon rat scorpion seagull shark slug snake spider tarantula tiger wasp wol worm",
    "water": "bath boat dive drift drown ferry flood ice lake ocean pool raft rain river sea ship sink swim water wet",
    "heights": "balloon bridge cliff climb crane dangle fall flight fly hang ladder ledge lift mountain parachute "
    "plane roof rope sky tower",
    "people": "audience boss colleague crowd dance date dinner family friend funeral guest meeting neighbour "
    "party sing speech stage stranger wedding",
    "food": "bite breakfast cake cheese chew coffee drink eat egg fish food lick lunch meal milk soup swallow taste",
}


def quirks_of(name: str) -> tuple[str, str]:
    """The theme that this computer dreads, and the one it shrugs off."""
    themes = list(THEMES)
    dread = themes.pop(roll(len(themes), "dread", name))
    return dread, themes[roll(len(themes), "shrug", name)]


def choose(view: WorstView, cards: tuple[Card, ...], mind: Mind, is_victim: bool) -> Move:
    if view.phase == "worse":
        free = [index for index, scenario in enumerate(view.scenarios) if scenario.red is None]
        if not view.hand or roll(3, mind.seed, mind.name, view.round) == 0:
            return PASS
        return Worsen(0, free[roll(len(free), mind.seed, mind.name, view.round, "onto")])
    felt = [_own_feeling(card, mind) if is_victim else mind.sense(card.id, _misery(card)) for card in cards]
    reds = [RED_CARD_MISERY if scenario.red else 0 for scenario in view.scenarios]
    return Rank(order_of(misery + red for misery, red in zip(felt, reds, strict=True)))


def _misery(card: Card) -> float:
    return 20 + roll(60, card.text) if card.rating is None else card.rating


def _own_feeling(card: Card, mind: Mind) -> float:
    """Leaves the game's seed out, so that the same computer feels the same in every game."""
    words = re.findall(r"[a-z]+", card.text.lower())
    dreads, shrugs = (
        any(word.startswith(tuple(THEMES[theme].split())) for word in words) for theme in quirks_of(mind.name)
    )
    return _misery(card) + QUIRK_MISERY * (dreads - shrugs) + WHIM_MISERY * noise(mind.name, card.text)
