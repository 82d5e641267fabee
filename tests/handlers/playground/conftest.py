import pytest

from handlers.cli.playground.server import Playground
from tests.handlers.playground.kit import FakeBot, Page


@pytest.fixture(scope="package")
def browser():
    from tests.handlers.cli.browsing import chromium

    with chromium() as launched:
        yield launched


@pytest.fixture
def bot():
    return FakeBot()


@pytest.fixture
def page(bot):
    with Playground(bot.connect) as playground:
        yield Page(playground.url)
        bot.may_go_on.set()
