import re

import pytest

from infra.config import load_config
from infra.deploy.settings import SETTINGS
from infra.environment import ConfigError
from infra.settings_file import example, with_settings_file


@pytest.fixture
def read(tmp_path):
    def reading(content, **variables):
        (path := tmp_path / "bot.env").write_bytes(content if isinstance(content, bytes) else content.encode())
        values = with_settings_file({"SETTINGS_FILE": str(path), **variables})
        del values["SETTINGS_FILE"]
        return values

    return reading


def test_a_file_from_any_editor_is_read(read):
    text = "\ufeff# mine\r\n\r\n export A = 1:b=c \r\nB=\"x y\"\nC='#$'\nD=\nAWS_DEFAULT_REGION=eu-west-1"
    assert read(text) == {"A": "1:b=c", "B": "x y", "C": "#$", "D": "", "AWS_DEFAULT_REGION": "eu-west-1"}


def test_a_comment_may_follow_a_value_and_a_path_keeps_its_backslashes(read):
    assert read("A=1,2 # friends\nB=C:\\new\nC='C:\\new'") == {"A": "1,2", "B": r"C:\new", "C": r"C:\new"}


def test_a_variable_wins_unless_it_is_blank(read):
    assert read("A=file\nB=file", A="shell", B=" ") == {"A": "shell", "B": "file"}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("\n123456:hunter2", "line 2"),
        ("ALLOWED_CHATS: hunter2", "NAME=value"),
        ('A="hunter2\nB=x"', "line 1"),
        ('A="${hunter2}"', "single quotes"),
        (r'A="C:\new\hunter2"', "backslash"),
        ('A="hunter2', "NAME=value"),
        ("A=$hunter2", "single quotes"),
        ("A=hunter2\0", "NAME=value"),
        ("A=hunter2\nA=again", "earlier line"),
        ("ALLOWED_CHAT=hunter2", "did you mean ALLOWED_CHATS"),
        ("telegram_bot_token=hunter2", "did you mean TELEGRAM_BOT_TOKEN"),
        ("A=hunter2".encode("utf-16"), "UTF-8"),
    ],
)
def test_a_bad_line_is_named_and_not_quoted(read, content, cause, caplog):
    with pytest.raises(ConfigError, match=cause) as raised:
        read(content)
    assert "hunter2" not in str(raised.value)
    assert not caplog.records


def test_the_example_sets_nothing_until_it_is_filled_in_and_then_has_every_setting(read):
    assert read(example()) == {}
    filled = read(re.sub(r"(?m)^#(?=\w)", "", example()))
    config = load_config(filled)
    assert all((config.telegram, config.twilio, config.allowed_chats, config.allowed_numbers))
    assert set(SETTINGS) - filled.keys() == {"TELEGRAM_WEBHOOK_SECRET"}  # which is made for the host
