"""What is most worth talking about in a revealed round."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from domain.game import leaders
from domain.worst.scoring import LETTERS
from domain.worst.view import Revealed

Kind = Literal["dread", "shrug", "red", "perfect", "lead", "wipeout", "miss", "worse", "milder", "plain"]
FAR_OFF = 2  # places, on average


class Surprise(NamedTuple):
    weight: float
    kind: Kind
    letter: str  # the card that the Victim should answer for
    seats: tuple[int, ...] = ()


def surprise_of(event: Revealed) -> Surprise:
    return max(_surprises(event), key=lambda one: one.weight)


def _surprises(event: Revealed) -> Iterator[Surprise]:
    """Each is true of the round. The rarer weigh more."""
    matches, mildest, worst = event.matches, event.truth[0], event.truth[-1]
    yield Surprise(0, "plain", worst)
    if not matches:
        return
    places = {letter: [event.rankings[seat].index(letter) for seat in matches] for letter in LETTERS}
    off = {letter: event.truth.index(letter) - sum(places[letter]) / len(matches) for letter in LETTERS}
    crowd = min(len(matches), 4) / 4
    if off[worst] >= FAR_OFF and len(LETTERS) - 1 not in places[worst]:
        yield Surprise(2.5 + off[worst] + crowd, "dread", worst)
    if -off[mildest] >= FAR_OFF and 0 not in places[mildest]:
        yield Surprise(2.4 - off[mildest] + crowd, "shrug", mildest)
    if worst == event.mildest and (player := event.scenario(worst).red_by) is not None:
        yield Surprise(7, "red", worst, (player,))
    if perfect := tuple(seat for seat, count in matches.items() if count == len(LETTERS)):
        yield Surprise(8 + len(perfect), "perfect", worst, perfect)
    if missed := tuple(seat for seat, count in matches.items() if not count):
        everyone = len(missed) == len(matches) > 1
        yield Surprise(4 + len(missed), "wipeout", worst) if everyone else Surprise(2, "miss", worst, missed)
    if (leader := _new_leader(event)) is not None:
        yield Surprise(4.5, "lead", worst, (leader,))
    furthest = max(LETTERS, key=lambda letter: abs(off[letter]))
    if abs(off[furthest]) >= 1:
        yield Surprise(abs(off[furthest]), "worse" if off[furthest] > 0 else "milder", furthest)


def _new_leader(event: Revealed) -> int | None:
    playing = tuple(seat for seat, points in enumerate(event.points) if points is not None)
    before = tuple(score - (points or 0) for score, points in zip(event.scores, event.points, strict=False))
    ahead = leaders(event.scores, playing)
    return ahead[0] if len(ahead) == 1 and ahead[0] not in leaders(before, playing) else None
