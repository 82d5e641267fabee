"""How much a deck file may hold, and what is said about one: problems and notes."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from infra.languages import ENGLISH, Language, language, translatable

MEGABYTE = 1024 * 1024

MAX_CARDS = 3000
MAX_FILE_BYTES = 2 * MEGABYTE
MAX_TEXT = 100
MAX_UNPACKED_BYTES = 10 * MEGABYTE
MAX_SHEETS = 20
# Rows that hold something. Titles, notes and repeats are not cards, so there is room to spare.
MAX_ROWS = 3 * MAX_CARDS
MAX_COLUMNS = 200
MAX_PROBLEMS = 10  # so that the list fits one chat message

_LONGEST_QUOTE = 30
_MOST_LISTED = 5
_IN_ROW = translatable("Row {row}: {problem}")
_IN_LINE = translatable("Line {row}: {problem}")
_UNLISTED = translatable("Further problems, not listed here: {count}.")

Fact = str | int | float | tuple[str, ...]


@dataclass(frozen=True)
class Note:
    """A sentence and its facts, to be worded in the reader's language. The result is plain text, not yet escaped."""

    sentence: str
    facts: Mapping[str, Fact] = field(default_factory=dict)

    def worded(self, language: Language) -> str:
        return language.say(self.sentence, **{name: _worded(fact, language) for name, fact in self.facts.items()})

    def __str__(self) -> str:
        return self.worded(language())


@dataclass(frozen=True)
class Problem(Note):
    row: int | None = None
    typed: bool = False  # a message has lines, not rows

    def worded(self, language: Language) -> str:
        problem = super().worded(language)
        if self.row is None:
            return problem
        if language.code == ENGLISH:
            problem = problem[:1].lower() + problem[1:]
        return language.say(_IN_LINE if self.typed else _IN_ROW, row=self.row, problem=problem)


class DeckError(Exception):
    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems[:MAX_PROBLEMS]
        self.unlisted = len(problems) - len(self.problems)

    def worded(self, language: Language) -> list[str]:
        rest = [note(_UNLISTED, count=self.unlisted)] if self.unlisted else []
        return [line.worded(language) for line in (*self.problems, *rest)]

    def __str__(self) -> str:
        return "\n".join(self.worded(language()))


def note(sentence: str, /, **facts: Fact) -> Note:
    return Note(sentence, facts)


def refusal(sentence: str, row: int | None = None, /, **facts: Fact) -> DeckError:
    return DeckError(Problem(sentence, facts, row))


def not_a_deck() -> DeckError:
    return refusal(
        translatable(
            "This is not a deck file: it is another kind of file, or is damaged or protected by a password. Save the "
            "cards as .xlsx or as CSV UTF-8, one card on each row, and send that."
        )
    )


def too_large() -> DeckError:
    return refusal(
        translatable("The file is larger than {most} MB. Send just the cards, or fewer."),
        most=MAX_FILE_BYTES // MEGABYTE,
    )


def too_many_cards() -> DeckError:
    return refusal(
        translatable("A deck holds at most {most} cards, and this file has more. Split it into smaller decks."),
        most=MAX_CARDS,
    )


def _worded(fact: Fact, language: Language) -> str:
    if isinstance(fact, tuple):
        return language.listed(fact) if len(fact) <= _MOST_LISTED else ", ".join((*fact[:_MOST_LISTED], "…"))
    if isinstance(fact, str):
        return fact
    return language.number(fact) if isinstance(fact, int) else language.rating(fact)


def quoted(cell: str) -> str:
    """Enough of a cell to find it by, and safe to print."""
    shown = "".join(filter(str.isprintable, " ".join(cell.split())[: _LONGEST_QUOTE + 1]))
    return f'"{shown[:_LONGEST_QUOTE]}…"' if len(shown) > _LONGEST_QUOTE else f'"{shown}"'
