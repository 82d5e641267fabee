"""Seeded random play, in which people also leave, return, get kicked and miss deadlines."""

from contextlib import suppress
from random import Random

from domain.game import BLUR, Options
from domain.kinds import KINDS
from domain.refusals import Refusal
from domain.table import host_powers, playing, seating, timing
from domain.table.settings import Settings
from tests.domain.kit import NAMES, Play, deck

MOVE_CAP = 3000
DECKS = (deck("rated", 70), deck("plain", 5, rated=False))
VARIANTS = [("trail", None), ("trail", "together"), ("worst", None), ("worst", "nored"), ("solo", None)]
EVERY_TABLE = [
    *((kind, option, seats) for kind, option in VARIANTS for seats in KINDS[kind].players(Options())),
    *(("worst", "party", seats) for seats in (3, 5, 12)),
    ("worst", "wild", 4),
    ("worst", "duo", 2),
    *(("trail", "anytime", seats) for seats in (2, 3, 5, 12)),
    *(("worst", "anytime", seats) for seats in (3, 4, 5, 7, 12)),
    ("worst", "anytime nored", 3),
    ("worst", "anytime duo", 2),
]


def playout(kind, option, seats, seed=0):
    """Yields the play at the start and after each action, until the game is over."""
    random = Random(f"{kind} {option} {seats} {seed}")
    computers = random.choices(list(BLUR), k=random.choice([0, random.randrange(seats)]))
    options = {"quick": random.random() < 0.5} | dict.fromkeys((option or "").split(), True)
    paces = ["slow" if "anytime" in options else "live", "daily"]
    play = Play(Settings(random.choice(paces)), private=kind == "solo")
    yield play.open(kind, seats - len(computers), computers, **options).begin(DECKS, seed=str(random.random()))
    for _ in range(MOVE_CAP):
        if not play.table.is_open:
            return
        play.now += 3
        if not play.table.private and random.random() < 0.15:
            with suppress(Refusal):
                _disrupt(play, random)
        else:
            _move_on(play, random)
        yield play
    raise AssertionError(f"no end after {MOVE_CAP} actions")


def _move_on(play, random):
    """Never refused: whatever state the table is in, there is a way forward."""
    table = play.table
    if table.paused:
        play.do(host_powers.resume)
    elif table.kicked and table.stalled:
        play.do(seating.readmit, table.kicked[0].id)
    elif table.stalled:
        absent = [seat.id for seat in table.seats if seat.status != "active" and not seat.computer]
        play.join(random.choice(absent) if absent else f"new{play.now}")
    elif not table.awaited():  # a day that too many are away from
        play.miss_deadline()
    else:
        seat = random.choice(table.awaited())
        name, move = table.seats[seat].id, random.choice(play.game.legal(seat, table.context(play.cards)))
        if table.kind != "worst" and random.random() < 0.5:
            move = play.a_guess(name, right=True)
        random.choice([play.tap, play.types])(name, move)
        if play.seat(name).unconfirmed:
            play.do(playing.confirm, name)


def _disrupt(play, random):
    table = play.table
    seat = random.randrange(len(table.seats))
    name = table.seats[seat].id
    mishaps = [
        lambda: play.join(random.choice(NAMES)),
        lambda: play.do(seating.kick, name),
        lambda: play.do(seating.add_computer, "medium"),
        lambda: play.do(host_powers.pause),
        lambda: play.do(host_powers.skip),
        lambda: play.wait(max(0, timing.next_timer(table) - play.now) if table.is_moving else 0),
        lambda: play.miss_deadline() if table.is_moving else None,
    ]
    if not table.seats[seat].computer:
        moves = play.game.legal(seat, table.context(play.cards))
        mishaps += [lambda: play.leave(name), lambda: play.join(name), lambda: play.join(name)]
        mishaps += [lambda: play.tap(name, random.choice(moves))] if moves else []
    random.choice(mishaps)()
