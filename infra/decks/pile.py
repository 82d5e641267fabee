"""Gathers cards row by row, with their repeats and their problems."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from domain.cards import Card
from infra.decks.limits import MAX_CARDS, DeckError, Note, Problem, note, quoted, refusal, too_many_cards
from infra.languages import translatable

_CLASH_WITH_ROW = translatable("The card {card} is rated {here} here and {there} in row {other}. Keep one of the two.")
_CLASH_WITH_LINE = translatable(
    "The card {card} is rated {here} here and {there} in line {other}. Keep one of the two."
)


class Pile:
    def __init__(self, typed: bool = False) -> None:
        self._typed = typed
        self._cards: dict[str, Card] = {}
        self._rated_in_row: dict[str, int] = {}
        self._repeats: list[str] = []
        self._problems: list[Problem] = []

    @contextmanager
    def reading(self, row: int) -> Iterator[None]:
        """Keeps a row's problem for later, so that all of them are told at once."""
        try:
            yield
        except DeckError as error:
            self._problems.extend(replace(problem, row=row, typed=self._typed) for problem in error.problems)
        if len(self._cards) > MAX_CARDS:
            raise too_many_cards()

    def add(self, card: Card, row: int) -> None:
        key = card.text.casefold()  # a game tells cards apart in the same way
        if card.rating is not None:
            self._rated_in_row.setdefault(key, row)
        if earlier := self._cards.get(key):
            if earlier.rating is not None and card.rating is not None and card.rating != earlier.rating:
                raise refusal(
                    _CLASH_WITH_LINE if self._typed else _CLASH_WITH_ROW,
                    card=quoted(card.text),
                    here=card.rating,
                    there=earlier.rating,
                    other=str(self._rated_in_row[key]),
                )
            self._repeats.append(str(row))
            rating = card.rating if earlier.rating is None else earlier.rating
            card = replace(earlier, rating=rating, emoji=earlier.emoji or card.emoji)
        self._cards[key] = card

    def cards(self) -> tuple[Card, ...]:
        if self._problems:
            raise DeckError(*self._problems)
        return tuple(self._cards.values())

    def notes(self) -> Iterator[Note]:
        if self._repeats:
            sentence = translatable("Rows left out for repeating an earlier card: {rows} ({count} in all).")
            yield note(sentence, rows=tuple(self._repeats), count=len(self._repeats))
