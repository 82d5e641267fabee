"""`service`, `settings` and `--settings`."""

import os
import re
import shlex
import shutil
import signal
import subprocess
from unittest.mock import patch

import pytest

from tests.handlers.cli.kit import BOT, ROOT, TOKEN, Process


@pytest.fixture(autouse=True)
def own_environment():
    with patch.dict(os.environ):
        yield


@pytest.fixture
def settings(cli, tmp_path):
    """The example, filled in, under an awkward name."""
    path = tmp_path / 'my "bot" 100%.env'
    path.write_text(f"{cli('settings').out}TELEGRAM_BOT_TOKEN={TOKEN}\n")
    path.chmod(0o600)
    return path


def test_a_command_reads_the_file_and_warns_if_others_can(cli, telegram, settings, monkeypatch):
    monkeypatch.delenv("TELEGRAM_BOT_TOKEN")
    ran = cli("doctor", "--settings", settings)
    assert (f"@{BOT}" in ran.out, "open to everyone" in ran.out, ran.err) == (True, True, "")
    settings.chmod(0o644)
    assert "chmod 600" in cli("doctor", "--settings", settings).err


def test_the_unit_holds_no_secret_and_its_command_serves(cli, telegram, settings, monkeypatch):
    unit = cli("service", "--settings", settings, "--", "--sms-port", "0").out
    assert TOKEN not in unit
    command = shlex.split(re.search(r"ExecStart=(.*)", unit)[1].replace("%%", "%"))
    assert command[-2:] == ["--sms-port", "0"]
    with Process(*command, env={"TELEGRAM_BOT_TOKEN": "", "SETTINGS_FILE": "", "PYTHONPATH": str(ROOT)}) as bot:
        bot.says("Ctrl-C")
        assert "open to everyone" in bot.output
        assert bot.stop(signal.SIGTERM) == 0


@pytest.mark.install
def test_systemd_finds_nothing_wrong_with_the_unit(cli, settings, tmp_path, monkeypatch):
    assert shutil.which("systemd-analyze"), "systemd-analyze is not on the PATH"
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "my data"))
    (unit := tmp_path / "couldbeworse.service").write_text(cli("service", "--settings", settings).out)
    ran = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
    assert (ran.returncode, [line for line in ran.stderr.splitlines() if unit.name in line]) == (0, [])


@pytest.mark.parametrize(
    ("content", "more", "named"),
    [
        ("", (), "TELEGRAM_BOT_TOKEN"),
        (f"TELEGRAM_BOT_TOKEN={TOKEN}\nSQLITE_PATH=games.db", (), "SQLITE_PATH"),
        (f"TELEGRAM_BOT_TOKEN={TOKEN}", ("--", "--sms-port", "x"), "--sms-port"),
    ],
)
def test_no_unit_is_printed_that_could_not_start(cli, telegram, settings, content, more, named):
    settings.write_text(content)
    assert named in cli("service", "--settings", settings, *more).complaint(2)


def test_a_missing_file_is_named(cli):
    assert "--settings" in cli("service").complaint(2)
    assert "cannot be read" in cli("doctor", "--settings", TOKEN).complaint(2)
