import pytest

import infra.records.codec  # noqa: F401  (it makes the pins)
from domain.kinds import KINDS
from handlers.games.registry import PRESENTERS
from tests.handlers.games.parts import missing_parts


@pytest.mark.parametrize("kind", KINDS)
def test_a_registered_game_has_every_part(kind):
    assert missing_parts(kind) == []


def test_each_presenter_has_rules_and_names_of_its_own():
    names = [name for presenter in PRESENTERS.values() for name in presenter.typed_as]

    assert PRESENTERS.keys() == KINDS.keys()
    assert len(names) == len(set(names))
