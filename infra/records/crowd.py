"""A game's votes and laughs. They are kept beside its table, in several items, so that a crowd never slows a move."""

from dataclasses import dataclass, field

SHARDS = 8
MOST_IN_A_SHARD = 800  # so a game takes some 6,000 people, and an item stays far below the limit


@dataclass(frozen=True)
class Voter:
    name: str = ""
    choices: dict[str, str] = field(default_factory=dict)  # by subject
    seen: tuple[str, ...] = ()  # the ids of their last few votes, as a vote doesn't write its table


@dataclass(frozen=True)
class Crowd:
    voters: dict[str, Voter] = field(default_factory=dict)  # by player


def dread_subject(round: int) -> str:
    return f"{round}"


def laugh_subject(round: int, seat: int) -> str:
    return f"{round}-{seat}"


def objection_subject(number: int) -> str:
    return f"o{number}"
