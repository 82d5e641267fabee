"""How a player is named and marked in the pictures that end a game."""

from collections.abc import Sequence
from typing import Protocol

from handlers.pictures import words
from handlers.pictures.glyphs import glyphs

WINNER_SIGN = "🏆"
COMPUTER_SIGN = "🤖"
LEFT_SIGN = "🚪"
NAME_LAYOUTS = ((32, 1), (27, 1), (24, 2), (21, 2))


class Player(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def winner(self) -> bool: ...
    @property
    def computer(self) -> bool: ...
    @property
    def left(self) -> bool: ...


def shown_name(player: Player) -> str:
    return player.name if glyphs(player.name) else words.NAMELESS


def badges(player: Player) -> list[tuple[str, str]]:
    """The sign and the word for each thing worth saying about a player."""
    candidates = (
        (player.winner, WINNER_SIGN, words.WINNER),
        (player.computer, COMPUTER_SIGN, words.COMPUTER),
        (player.left, LEFT_SIGN, words.LEFT),
    )
    return [(sign, word) for applies, sign, word in candidates if applies]


def signed_name(player: Player) -> str:
    """Signs come first, where cutting a long name short can't lose them."""
    signs = "".join(sign for sign, _ in badges(player) if sign not in player.name)
    return f"{signs} {shown_name(player)}"


def headline(players: Sequence[Player]) -> str:
    return words.headline([shown_name(player) for player in players if player.winner])
