"""How a computer plays Worst Case. It gets its own view and the five cards, never the game's secrets."""

import re

from domain.cards import Card
from domain.chance import noise, roll
from domain.game import PASS, ComputerPlayer, Move
from domain.worst.moves import Rank, Worsen
from domain.worst.scoring import order_of
from domain.worst.view import WorstView

RED_CARD_MISERY = 8
QUIRK_MISERY = 30
WHIM_MISERY = 6

# Whole words, which also match with an "s". Each computer dreads one theme and shrugs off another, for good.
THEMES = {
    "animals": "alligator ant bat bear bee bull cat chimp cockroach cockroaches cow crab crocodile dog eel goat goose "
    "hippo hornet horse jellyfish leech leeches lion maggot mice monkey mosquito moth mouse pigeon porcupine python "
    "rat scorpion seagull shark skunk slug snake spider tarantula tiger tortoise wasp whale wolf wolves worm",
    "water": "bath boat dive diving drift drown drowning ferry flood flooded flooding ice lake lifeboat ocean pool "
    "raft rain river sea seabed ship sink sinking swamp swim swimming tide underwater wade water wave wet",
    "heights": "balcony balloon bridge cliff climb climbing crane dangle dangling fall falling flight fly flying hang "
    "jet ladder ledge mountain parachute plane roof rope sky skydive skyscraper tower",
    "people": "audience boss class colleague crowd dance date family friend funeral guest meeting neighbour "
    "party sing speech stage stranger wedding",
    "food": "breakfast cake cheese chew coffee dinner drink eat eating egg fish food gulp lick lunch meal milk "
    "mushroom oyster salad sandwich soup swallow taste tea",
}

# Chosen rather than rolled, so that no two computers at a table are alike.
QUIRKS = {
    "Gizmo": ("animals", "water"),
    "Pixel": ("people", "heights"),
    "Rusty": ("water", "food"),
    "Widget": ("heights", "animals"),
    "Bolt": ("food", "people"),
    "Chip": ("animals", "people"),
    "Dot": ("people", "water"),
    "Servo": ("water", "animals"),
    "Tinny": ("heights", "food"),
    "Watt": ("food", "heights"),
    "Zap": ("people", "animals"),
}


def quirks_of(name: str) -> tuple[str, str]:
    """The theme that this computer dreads, and the one it shrugs off. "Gizmo 2" is still Gizmo."""
    known = QUIRKS.get(name.partition(" ")[0])
    return known or list(QUIRKS.values())[roll(len(QUIRKS), name)]


def choose(view: WorstView, cards: tuple[Card, ...], computer_player: ComputerPlayer, is_victim: bool) -> Move:
    if view.phase == "worse":
        free = [index for index, scenario in enumerate(view.scenarios) if scenario.red is None]
        if not view.hand or roll(3, computer_player.seed, computer_player.name, view.round) == 0:
            return PASS
        return Worsen(0, free[roll(len(free), computer_player.seed, computer_player.name, view.round, "onto")])
    felt = [
        _own_feeling(card, computer_player) if is_victim else computer_player.sense(card.id, _misery(card))
        for card in cards
    ]
    reds = [RED_CARD_MISERY if scenario.red else 0 for scenario in view.scenarios]
    return Rank(order_of(misery + red for misery, red in zip(felt, reds, strict=True)))


def _misery(card: Card) -> float:
    return 20 + roll(60, card.text) if card.rating is None else card.rating


def _own_feeling(card: Card, computer_player: ComputerPlayer) -> float:
    """Leaves the game's seed out, so that the same computer feels the same in every game."""
    dreads, shrugs = (_is_about(theme, card.text) for theme in quirks_of(computer_player.name))
    return _misery(card) + QUIRK_MISERY * (dreads - shrugs) + WHIM_MISERY * noise(computer_player.name, card.text)


def _is_about(theme: str, text: str) -> bool:
    words = {form for word in re.findall(r"[a-z]+", text.lower()) for form in (word, word.removesuffix("s"))}
    return not words.isdisjoint(THEMES[theme].split())
