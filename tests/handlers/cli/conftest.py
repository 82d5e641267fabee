import socket

import pytest

from handlers.cli import main
from infra.standins.server import LoopbackServer
from tests.handlers.cli.kit import ACCOUNT_SID, AUTH_TOKEN, BOT, NUMBER, TOKEN, Ran
from tests.standins.telegram import FullTelegram
from tests.standins.twilio import FullTwilio


@pytest.fixture(autouse=True)
def sqlite_path(tmp_path, monkeypatch):
    monkeypatch.setenv("SQLITE_PATH", str(tmp_path / "games.sqlite3"))
    return tmp_path / "games.sqlite3"


@pytest.fixture
def cli(capsys):
    """Runs the command in this process."""

    def run(*arguments):
        capsys.readouterr()
        return Ran(main([str(argument) for argument in arguments]), *capsys.readouterr())

    return run


@pytest.fixture
def telegram(monkeypatch):
    with LoopbackServer(FullTelegram(TOKEN, BOT)) as server:
        monkeypatch.setenv("TELEGRAM_BOT_TOKEN", TOKEN)
        monkeypatch.setenv("TELEGRAM_API_URL", server.url)
        yield server.transport


@pytest.fixture
def twilio(monkeypatch):
    with LoopbackServer(FullTwilio(ACCOUNT_SID, AUTH_TOKEN, NUMBER)) as server:
        monkeypatch.setenv("TWILIO_ACCOUNT_SID", ACCOUNT_SID)
        monkeypatch.setenv("TWILIO_AUTH_TOKEN", AUTH_TOKEN)
        monkeypatch.setenv("TWILIO_NUMBER", NUMBER)
        monkeypatch.setenv("SMS_HOSTS", "anyone")
        monkeypatch.setenv("TWILIO_API_URL", server.url)
        yield server.transport


@pytest.fixture
def taken_port():
    with socket.create_server(("127.0.0.1", 0)) as holder:
        yield holder.getsockname()[1]


@pytest.fixture
def dead_url():
    """A port that is ours, where nothing listens."""
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{holder.getsockname()[1]}"
