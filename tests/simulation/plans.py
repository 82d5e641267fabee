"""What a seed plays, and with whom. It has dice of its own, so that a change to the bot changes no plan."""

from dataclasses import dataclass, replace
from random import Random

from infra.languages import ENGLISH, shipped

GAMES = ("trail", "trail together", "worst", "worst nored", "worst duo", "worst party", "today")
ANYTIME = ("trail anytime", "worst anytime", "worst duo anytime", "trail anytime", "worst nored anytime")
LOSSES = ("filtered", "gone", "stopped")
ASIDES = ("supported", "supported", "unsupported", "off")
MOST_SEATS = 12
ZONES = ("London", "New York", "Singapore")
NOTED = ("anytime", "together", "duo", "party", "wild", "family")
DRAWN_ONE_IN, FULL_ONE_IN = 25, 3
OWN_REDS = tuple(f"and {who} has filmed it all" for who in ("Gran", "the vicar", "a drone", "your boss", "the twin"))


@dataclass(frozen=True)
class Person:
    by_phone: bool
    language: str
    zone: str  # of their own quiet hours, if they have any
    started: bool  # has opened the private chat
    joins_at: int | None = None  # a count of moves, for a latecomer


@dataclass(frozen=True)
class Plan:
    options: tuple[str, ...]
    people: tuple[Person, ...]  # the host first, then phones last, and then any latecomer
    computer: bool
    has_group: bool
    asides: str  # secret moves inside the group
    quiet: bool
    red_decks: str  # the words for /deck, where the table has red cards of its own
    draws: bool
    leaves_at: int | None  # a count of moves
    abandoned_at: int | None
    backed_up_at: int | None
    caps: tuple[int, int] | None  # segments a day, to one phone and to all
    loss: str  # what befalls one phone
    talks: bool  # people vote, laugh and write

    @property
    def command(self):
        return " ".join(self.options)

    @property
    def by_day(self):
        return "anytime" in self.options

    def features(self):
        people = self.people
        has = {
            "a phone": any(one.by_phone for one in people),
            "no group, on Telegram": not self.has_group and not people[0].by_phone,
            f"ephemeral moves {self.asides}": self.has_group and (self.options[:2] != ("trail", "") or self.by_day),
            "own red cards": self.red_decks,
            "own quiet hours": any(one.zone for one in people),
            "mixed languages": len({one.language for one in people}) > 1,
            "real pictures": self.draws and not people[0].by_phone,
            **{option: option in self.options for option in NOTED},
        }
        return [f"games with {name}" for name, is_so in has.items() if is_so]


def plan_for(seed, games=GAMES):
    dice = Random(f"plan {seed}")

    def sometimes(chance):
        return dice.random() < chance

    game = games[seed % len(games)]
    by_day, (kind, _, mode) = game.endswith("anytime"), game.removesuffix(" anytime").partition(" ")
    is_worst = kind == "worst"
    pace = "" if mode == "party" else dice.choice(["daily" if by_day else "live", "daily", "slow"])
    extras = {"quick": mode != "duo" and sometimes(2 / 3), "wild": is_worst and sometimes(0.3)}
    extras["family"] = sometimes(0.3)
    extras["anytime" if by_day else "turns"] = pace in ("daily", "slow") and mode != "together" and kind != "today"
    seats = dice.choice([3, 3, 3, 4, 4, 4, 5, 6, 12] if is_worst else [2, 2, 3, 3, 4, 4, 5, 6, 12])
    if by_day and seats == MOST_SEATS and seed % FULL_ONE_IN:  # such a table costs as much as ten others
        seats = 3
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
    plan = Plan(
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
        backed_up_at=dice.randrange(15) if sometimes(0.3) else None,
        caps=dice.choice([(30, 1000), (60, 1000), (600, 40 * (count - on_telegram))]) if sometimes(0.4) else None,
        loss=dice.choice(LOSSES) if sometimes(0.6) else "",
        talks=sometimes(0.6),
    )
    if on_telegram == count or kind == "today":
        plan = replace(plan, caps=None, loss="")
    if kind != "today" and seats < MOST_SEATS and sometimes(0.25):
        latecomer = Person(sometimes(0.3), ENGLISH, "", started=True, joins_at=dice.randrange(1, 20))
        plan = replace(plan, people=(*plan.people, latecomer))
    return plan
