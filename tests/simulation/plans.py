"""What a seed plays, and with whom. It has dice of its own, so that a change to the bot changes no plan."""

from dataclasses import dataclass
from random import Random

from infra.languages import ENGLISH, shipped

GAMES = ("trail", "trail together", "worst", "worst nored", "worst duo", "worst party", "today")
ASIDES = ("supported", "supported", "unsupported", "off")
ZONES = ("London", "New York", "Singapore")
DRAWN_ONE_IN = 25
OWN_REDS = tuple(f"and {who} has filmed it all" for who in ("Gran", "the vicar", "a drone", "your boss", "the twin"))


@dataclass(frozen=True)
class Person:
    by_phone: bool
    language: str
    zone: str  # of their own quiet hours, if they have any
    started: bool  # has opened the private chat


@dataclass(frozen=True)
class Plan:
    options: tuple[str, ...]
    people: tuple[Person, ...]  # the host first, and phones last
    computer: bool
    has_group: bool
    asides: str  # secret moves inside the group
    quiet: bool
    red_decks: str  # the words for /deck, where the table has red cards of its own
    draws: bool
    leaves_at: int | None  # a count of moves
    abandoned_at: int | None

    @property
    def command(self):
        return " ".join(self.options)

    def features(self):
        people = self.people
        has = {
            "a phone": people[-1].by_phone,
            "no group, on Telegram": not self.has_group and not people[0].by_phone,
            f"ephemeral moves {self.asides}": self.has_group and self.options[:2] != ("trail", ""),
            "own red cards": self.red_decks,
            "own quiet hours": any(one.zone for one in people),
            "mixed languages": len({one.language for one in people}) > 1,
            "real pictures": self.draws and not people[0].by_phone,
            **{option: option in self.options for option in ("together", "duo", "party", "wild", "family")},
        }
        return [f"games with {name}" for name, is_so in has.items() if is_so]


def plan_for(seed):
    dice = Random(f"plan {seed}")

    def sometimes(chance):
        return dice.random() < chance

    kind, _, mode = GAMES[seed % len(GAMES)].partition(" ")
    is_worst = kind == "worst"
    pace = "" if mode == "party" else dice.choice(["live", "daily", "slow"])
    extras = {"quick": mode != "duo" and sometimes(2 / 3), "wild": is_worst and sometimes(0.3)}
    extras["family"] = sometimes(0.3)
    extras["turns"] = pace in ("daily", "slow") and mode != "together" and kind != "today"
    seats = dice.choice([3, 3, 3, 4, 4, 4, 5, 6, 12] if is_worst else [2, 2, 3, 3, 4, 4, 5, 6, 12])
    computer = sometimes(0.25)
    count = (2 if mode == "duo" else seats) - computer
    on_telegram = count - dice.choice([0, 0, 1, min(2, count), count])
    has_group, is_mixed = on_telegram > 0 and sometimes(0.75), sometimes(0.4)
    keeps_hours = pace in ("daily", "slow") and sometimes(0.4)
    people = (
        Person(
            by_phone=at >= on_telegram,
            language=dice.choice(sorted(shipped())) if is_mixed and (kind != "today" or at < on_telegram) else ENGLISH,
            zone=dice.choice(ZONES) if keeps_hours and sometimes(0.7) else "",
            started=not (has_group and at and sometimes(0.15)),
        )
        for at in range(count)
    )
    return Plan(
        options=(kind, mode, pace, *(name for name, is_on in extras.items() if is_on)),
        people=tuple(people),
        computer=computer,
        has_group=has_group,
        asides=dice.choice(ASIDES),
        quiet=sometimes(0.25),
        red_decks=dice.choice(["reds", "+reds"]) if is_worst and mode != "nored" and sometimes(0.3) else "",
        draws=seed % DRAWN_ONE_IN == 2,
        leaves_at=dice.randrange(10) if sometimes(0.25) else None,
        abandoned_at=dice.randrange(20) if sometimes(0.03) else None,
    )
