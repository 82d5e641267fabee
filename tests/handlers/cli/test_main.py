"""What every subcommand shares: help, arguments, and one line for each failure."""

import os
import signal
import subprocess
import sys
import tomllib

import pytest

from tests.handlers.cli.kit import COMMAND, ROOT, TOKEN, Process

SUBCOMMANDS = ("demo", "serve", "health", "service", "settings", "show", "deck", "doctor", "export", "import")


def run(*arguments, **options):
    return subprocess.run([*COMMAND, *arguments], cwd=ROOT, **{"capture_output": True} | options)


def test_help_lists_every_subcommand_and_the_docs_cover_each():
    ran, manual = run("--help", text=True), (ROOT / "docs" / "commands.md").read_text()
    assert ran.returncode == 0
    for name in SUBCOMMANDS:
        assert f"\n    {name} " in ran.stdout
        assert f"couldbeworse {name}" in manual


def test_help_is_also_a_word():
    assert "--take-over" in run("help", "serve", text=True).stdout


def test_the_version_is_the_projects():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert run("--version", text=True).stdout == f"couldbeworse {version}\n"


def test_printing_a_deck_loads_no_heavy_library():
    script = "import sys, handlers.cli; handlers.cli.main(['deck', 'export', 'everyday']); print(*sys.modules)"
    printed = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, check=True).stdout
    loaded = set(printed.decode().splitlines()[-1].split())
    assert "handlers.cli.deck" in loaded
    assert not loaded & {"telegram", "botocore", "PIL", "openpyxl", "handlers.cli.serve"}


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ((), "couldbeworse demo"),
        (("dance",), "dance"),
        (("deck",), "ACTION"),
        (("demo", "--port", "70000"), "--port"),
        (("serve", "--sms-port", "x"), "--sms-port"),
        (("serve", TOKEN), "<a token>"),
        (("show", "Game night"), "CHAT_ID"),
        (("show", "-100", "--topic", "x"), "--topic"),
        (("export",), "FILE"),
        (("doctor", "--send", "Game night"), "--send"),
    ],
)
def test_a_wrong_argument_is_named(cli, arguments, named):
    assert named in cli(*arguments).complaint(2)


def test_a_wrong_setting_is_named_and_not_quoted(cli, monkeypatch):
    monkeypatch.setenv("TABLE_NAME", TOKEN)
    assert "TABLE_NAME must be" in cli("export", "backup.jsonl").complaint(2)


def test_output_is_utf8_in_an_ascii_locale():
    ascii_only = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0", "PYTHONIOENCODING": "ascii"}
    ran = run("deck", "export", "everyday", env=os.environ | ascii_only)
    assert ran.returncode == 0
    assert not ran.stdout.decode("utf-8").isascii()


def test_a_closed_pipe_gets_one_line():
    reading, writing = os.pipe()
    os.close(reading)
    ran = run("deck", "export", "make-it-worse", capture_output=False, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (ran.returncode, ran.stderr) == (141, b"couldbeworse: the output was closed before the end\n")


def test_ctrl_c_gets_one_line(tmp_path):
    os.mkfifo(slow := tmp_path / "cards.csv")
    with Process(*COMMAND, "deck", "check", slow) as check, slow.open("w"):
        assert check.stop(signal.SIGINT) == 130
        assert check.output == "couldbeworse: interrupted\n"
