"""How a computer plays Worst Case. It gets its own view and the five cards, never the game's secrets."""

from domain.cards import Card
from domain.chance import noise, roll
from domain.fears.taste import Taste
from domain.game import PASS, ComputerPlayer, Move
from domain.worst.moves import Phase, Rank, Worsen
from domain.worst.scoring import order_of
from domain.worst.view import WorstView

AVERAGE = Taste()
QUIRK_MISERY = 30
WHIM_MISERY = 6

# Chosen rather than rolled, so that no two computers at a table are alike.
QUIRKS = {
    "Gizmo": ("creatures", "money"),
    "Pixel": ("shame", "danger"),
    "Rusty": ("filth", "pain"),
    "Widget": ("trapped", "creatures"),
    "Bolt": ("letdown", "shame"),
    "Chip": ("money", "filth"),
    "Dot": ("pain", "letdown"),
    "Servo": ("danger", "trapped"),
    "Tinny": ("creatures", "shame"),
    "Watt": ("shame", "money"),
    "Zap": ("trapped", "pain"),
}


def quirks_of(name: str) -> tuple[str, str]:
    """The theme that this computer dreads, and the one it shrugs off. "Gizmo 2" is still Gizmo."""
    known = QUIRKS.get(name.partition(" ")[0])
    return known or list(QUIRKS.values())[roll(len(QUIRKS), name)]


def choose(
    view: WorstView,
    cards: tuple[Card, ...],
    computer_player: ComputerPlayer,
    is_victim: bool,
    victims_taste: Taste | None = None,
) -> Move:
    if view.phase == Phase.WORSE:
        free = [index for index, scenario in enumerate(view.scenarios) if scenario.red is None]
        if not view.hand or roll(3, computer_player.seed, computer_player.name, view.round) == 0:
            return PASS
        return Worsen(0, free[roll(len(free), computer_player.seed, computer_player.name, view.round, "onto")])
    shown = [(card, scenario.red is not None) for card, scenario in zip(cards, view.scenarios, strict=True)]
    if is_victim:
        return Rank(order_of(_misery(card, red, AVERAGE) + _quirk(card, computer_player.name) for card, red in shown))
    taste = victims_taste if victims_taste and computer_player.strength == "hard" else AVERAGE
    return Rank(order_of(computer_player.sense(card.id, _misery(card, red, taste)) for card, red in shown))


def _misery(card: Card, reddened: bool, taste: Taste) -> float:
    return taste.felt(card, reddened, unrated=20 + roll(60, card.text))


def _quirk(card: Card, name: str) -> float:
    """Leaves the game's seed out, so that the same computer feels the same in every game."""
    dreads, shrugs = (theme in card.themes for theme in quirks_of(name))
    return QUIRK_MISERY * (dreads - shrugs) + WHIM_MISERY * noise(name, card.text)
