"""A day's cards."""

from domain.cards import Deck
from domain.today.puzzle import CLOSE_DEAL, FAIR_DEAL, Puzzle, puzzle_for
from handlers.ports.app import App
from infra.records.keys import puzzle_key
from infra.records.today import PuzzleDay

DECK = "everyday"


def deal_of(app: App, day: int) -> tuple[Deck, Puzzle]:
    """The day's first player pins the deck and the way of dealing, so that a release changes nothing until tomorrow."""

    def pinned(old: PuzzleDay) -> PuzzleDay:
        return old if old.digest else PuzzleDay(app.decks.builtin_for_play(DECK).digest, fair=True)

    pin = app.repository.update(puzzle_key(day), PuzzleDay(), pinned)
    deck = app.decks.deck("", DECK, pin.digest)
    return deck, puzzle_for(day, deck.cards, FAIR_DEAL if pin.fair else CLOSE_DEAL)
