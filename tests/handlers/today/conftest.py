import pytest

from tests.kit import World


@pytest.fixture
def world():
    return World()


@pytest.fixture(params=["telegram", "sms"])
def player(request, world):
    return world.friend("Ada") if request.param == "telegram" else world.phone("Ada")
