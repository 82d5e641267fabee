import pytest

from tests.handlers.cli.served import Served
from tests.kit import World


@pytest.fixture(params=[World, Served], ids=["lambda", "serve"])
def hosting(request):
    """Makes a world, once as on Lambda and once as under `serve`."""
    return request.param
