"""What players are shown and told of Pain Trail."""

from typing import NamedTuple

from domain.cards import Card, Face
from domain.trail.gaps import Gap


class Attempt(NamedTuple):
    seat: int
    gap: Gap | None  # None is a pass
    right: bool = False


class Highlight(NamedTuple):
    seat: int
    card: Card
    gap: Gap
    steal: bool


class TrailView(NamedTuple):
    round: int
    target: int
    together: bool
    card: Face | None
    trails: tuple[tuple[Card, ...], ...]
    failed: tuple[Attempt, ...]  # earlier tries at this card; empty in `together`
    own: Attempt | None  # the viewer's secret guess in `together`
    highlights: tuple[Highlight, ...]


class GuessSaved(NamedTuple):
    """For the guesser only."""

    card: Face
    attempt: Attempt


class TryFailed(NamedTuple):
    """The card is still undecided, so its rating is not here."""

    card: Face
    attempt: Attempt


class CardSettled(NamedTuple):
    card: Card
    attempts: tuple[Attempt, ...]
    scores: tuple[int, ...]
    together: bool
