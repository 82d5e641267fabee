import copy
import pickle
from dataclasses import FrozenInstanceError, asdict, dataclass, field, replace

import pytest

from domain.game import Move
from domain.values import frozen, remembers_the_last


def parcel_made_by(decorator):
    @decorator
    class Parcel:
        to: str
        weight: int = 1
        stamps: tuple = field(default_factory=tuple)
        code: str = field(default="", repr=False)

    return Parcel


OURS, THEIRS = parcel_made_by(frozen), parcel_made_by(dataclass(frozen=True))


@pytest.mark.parametrize(
    ("given", "named"),
    [(("Ada",), {}), (("Ada", 2, (3,), "hush"), {}), ((), {"code": "hush", "to": "Bo"}), (("Cy",), {"stamps": (1,)})],
)
def test_it_is_what_a_frozen_dataclass_would_be(given, named):
    ours, theirs = OURS(*given, **named), THEIRS(*given, **named)

    assert (repr(ours), hash(ours), asdict(ours)) == (repr(theirs), hash(theirs), asdict(theirs))
    assert ours == OURS(*given, **named) == copy.deepcopy(ours)
    assert ours not in (theirs, replace(ours, weight=9))


@pytest.mark.parametrize(
    ("given", "named"),
    [((), {}), ((), {"weight": 2}), (("a", 1, (), "", 0), {}), (("a",), {"to": "b"}), (("a",), {"x": 1})],
)
def test_it_refuses_the_same_arguments(given, named):
    for kind in (THEIRS, OURS):
        with pytest.raises(TypeError):
            kind(*given, **named)


def test_it_cannot_be_changed():
    with pytest.raises(FrozenInstanceError):
        OURS("Ada").to = "Bo"
    with pytest.raises(FrozenInstanceError):
        del OURS("Ada").to


@frozen
class Hop(Move):
    far: int = 0


def test_it_extends_a_dataclass_and_is_matched_and_pickled():
    assert Hop.__match_args__ == ("far",)
    assert pickle.loads(pickle.dumps(Hop(2))) == Hop(2) != Move()


def test_only_the_very_same_value_is_not_worked_on_again():
    asked, one, alike = [], [1], [1]
    total = remembers_the_last(lambda numbers: asked.append(numbers) or sum(numbers))

    assert [total(numbers) for numbers in (one, one, alike, [2], one)] == [1, 1, 1, 2, 1]
    assert len(asked) == 4
