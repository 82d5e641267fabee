"""The rounds that have been revealed, and what can be read from them."""

from dataclasses import dataclass, replace

from domain.cards import Face
from domain.game import Call, Confession, Context
from domain.worst.scoring import LETTERS, matched_chips, wheel_called
from domain.worst.view import WRITTEN, Revealed, Scenario, Writing

CLEARLY_MILDER = 5  # points below the hand's average

RedPlay = tuple[int, int, int | str]  # scenario, seat, and a red card or the words of a written one


@dataclass(frozen=True)
class Round:
    """It has no points until it is revealed."""

    number: int
    victim: int
    scenarios: tuple[int, ...]
    reds: tuple[RedPlay, ...]
    rankings: tuple[str, ...]
    points: tuple[int | None, ...]
    wheel: str = ""
    why: str = ""  # the Victim's line

    @property
    def writings(self) -> list[Writing]:
        written = [(seat, card) for _, seat, card in self.reds if isinstance(card, str)]
        return [
            Writing(self.number, seat, text, is_line=seat == self.victim, is_revealed=bool(self.points))
            for seat, text in (*written, (self.victim, self.why))
            if text
        ]

    @property
    def covered(self) -> set[int]:
        """The scenarios that have a red card on them."""
        return {at for at, _, card in self.reds if card != ""}

    def without_words_of(self, seat: int) -> "Round":
        """A written card leaves its place empty, and has still been that player's one."""
        reds = tuple((at, by, "" if by == seat and isinstance(card, str) else card) for at, by, card in self.reds)
        return replace(self, reds=reds, why="" if seat == self.victim else self.why)

    def calls(self) -> list[Call]:
        truth = self.rankings[self.victim]
        guesses = ((seat, order) for seat, order in enumerate(self.rankings) if order and seat != self.victim)
        return [
            Call(self.number, seat, len(matched_chips(order, truth)), len(LETTERS), self.victim)
            for seat, order in guesses
        ]

    def confession(self, context: Context) -> Confession:
        cards = [context.cards[card] for card in self.scenarios]
        mildest_first = tuple(cards[LETTERS.index(letter)] for letter in self.rankings[self.victim])
        return Confession(self.number, self.victim, mildest_first, tuple(cards[at] for at, _, _ in self.reds))

    def revealed(self, scores: tuple[int, ...], shared: bool, context: Context) -> Revealed:
        ratings = [rating for card in self.scenarios if (rating := context.cards[card].rating) is not None]
        stands_out = len(ratings) == len(LETTERS) and min(ratings) <= sum(ratings) / len(ratings) - CLEARLY_MILDER
        mildest = LETTERS[ratings.index(min(ratings))] if stands_out else ""
        scores = scores[: len(self.points)]
        shown, wheel = laid_out(self.scenarios, self.reds, context), wheel_called(self.wheel)
        return Revealed(
            self.number, self.victim, wheel, shown, self.rankings, self.points, scores, mildest, shared, self.why
        )


def laid_out(scenarios: tuple[int, ...], plays: tuple[RedPlay, ...], context: Context) -> tuple[Scenario, ...]:
    reds = {
        scenario: (Face(WRITTEN, card) if isinstance(card, str) else context.reds[card].face, seat)
        for scenario, seat, card in plays
        if card != ""
    }
    return tuple(
        Scenario(LETTERS[index], context.cards[card].face, *reds.get(index, (None, None)))
        for index, card in enumerate(scenarios)
    )
