"""What happens in a game or at a table. An event holds only what its audience may see."""

from collections.abc import Sequence
from dataclasses import dataclass

from domain.cards import Card


@dataclass(frozen=True)
class Who:
    """What everyone at a table knows of a player."""

    id: str
    name: str
    computer: str | None = None


@dataclass(frozen=True)
class Fact:
    """A line of the recap, which is worded for whoever asks."""

    what: str
    who: tuple[Who, ...] = ()
    numbers: tuple[int, ...] = ()
    card: Card | None = None
    words: str = ""  # format 1 stored each line in English


class Event:
    @property
    def owner(self) -> int | None:
        """The only seat that may hear of it, or None for everyone."""
        return None

    @property
    def is_reveal(self) -> bool:
        """What the whole table has been waiting for."""
        return False

    @property
    def is_routine(self) -> bool:
        """It has a result only for the `seats_involved`. Over days, nobody else hears of it."""
        return False

    @property
    def seats_involved(self) -> tuple[int, ...]:
        return ()

    @property
    def quotation(self) -> tuple[int, str] | None:
        """A seat and its player's own words, which go to a phone as talk does."""
        return None

    @property
    def holds_writing(self) -> bool:
        """Whether it shows words that their author may take back."""
        return self.quotation is not None

    def concerns(self, seat: int) -> bool:
        """Whether that player is waiting to hear it. Other news can go with their next message."""
        return self.is_reveal

    def fact(self, players: Sequence[Who]) -> Fact | None:
        return None


@dataclass(frozen=True)
class OwnEvent(Event):
    """For one player only."""

    seat: int

    @property
    def owner(self) -> int:
        return self.seat
