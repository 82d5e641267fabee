import pytest

from tests.kit import World


@pytest.fixture
def world():
    return World()
