import signal
import socket
from contextlib import ExitStack, suppress

import pytest

from handlers.cli.arguments import DEMO_PORT
from handlers.cli.demo import is_desktop
from tests.handlers.cli.kit import COMMAND, Process
from tests.handlers.cli.playing import play_against_computers


@pytest.mark.parametrize(("game", "name"), [("trail", "Pain Trail"), ("worst", "Worst Case")])
def test_it_plays_and_leaves_the_real_settings_alone(telegram, sqlite_path, dead_url, game, name):
    real = {"TABLE_NAME": "real", "AWS_ENDPOINT_URL_DYNAMODB": dead_url, "ALLOWED_CHATS": "1", "TWILIO_NUMBER": "?"}
    with Process(*COMMAND, "demo", "--port", "0", env=real) as demo:
        assert name in play_against_computers(demo.url(), game)
        assert demo.stop(signal.SIGINT) == 0
    assert demo.output.splitlines()[2:] == ["Stopped."]
    assert not telegram.calls
    assert not sqlite_path.exists()


def test_a_taken_default_port_is_passed_over():
    with ExitStack() as stack:
        with suppress(OSError):  # then something else has taken it, which does as well
            stack.enter_context(socket.create_server(("127.0.0.1", DEMO_PORT)))
        demo = stack.enter_context(Process(*COMMAND, "demo"))
        assert not demo.url().endswith(f":{DEMO_PORT}")
        assert demo.stop(signal.SIGTERM) == 0


def test_a_taken_port_that_was_asked_for_gets_one_line(taken_port):
    with Process(*COMMAND, "demo", "--port", str(taken_port)) as demo:
        assert demo.wait() == 1
    [line] = demo.output.splitlines()
    assert f"port {taken_port}" in line


@pytest.mark.parametrize(
    ("env", "platform", "expected"),
    [
        ({}, "darwin", True),
        ({"WAYLAND_DISPLAY": "wayland-0"}, "linux", True),
        ({}, "linux", False),
        ({"SSH_CONNECTION": "yes"}, "darwin", False),
    ],
)
def test_a_browser_is_only_for_a_desktop(env, platform, expected):
    assert is_desktop(env, platform) is expected
