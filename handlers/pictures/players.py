"""How a player is named and marked in the pictures that end a game."""

from collections.abc import Sequence
from typing import Protocol

from infra.languages import Language

WINNER_SIGN = "🏆"
COMPUTER_SIGN = "🤖"
LEFT_SIGN = "🚪"
NAME_LAYOUTS = ((32, 1), (27, 1), (24, 2), (21, 2), (18, 2))


class Player(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def winner(self) -> bool: ...
    @property
    def computer(self) -> bool: ...
    @property
    def left(self) -> bool: ...


def signs(player: Player) -> list[str]:
    candidates = ((player.winner, WINNER_SIGN), (player.computer, COMPUTER_SIGN), (player.left, LEFT_SIGN))
    return [sign for applies, sign in candidates if applies]


def badge(sign: str, language: Language) -> str:
    """The sign with its meaning."""
    meanings = {
        WINNER_SIGN: language.say("winner"),
        COMPUTER_SIGN: language.say("computer"),
        LEFT_SIGN: language.say("left the game"),
    }
    return f"{sign} {meanings[sign]}"


def signed_name(player: Player) -> str:
    """Signs come first, where cutting a long name short can't lose them."""
    return f"{''.join(sign for sign in signs(player) if sign not in player.name)} {player.name}"


def who_won(players: Sequence[Player], language: Language) -> str:
    match [player.name for player in players if player.winner]:
        case []:
            return language.say("The standings")
        case [winner]:
            return language.say("{name} wins!", name=winner)
        case [first, second]:
            return language.say("{first} and {second} share the win!", first=first, second=second)
        case winners:
            return language.count("{n} player shares the win!", "{n} players share the win!", len(winners))
