"""The Dockerfile's steps, as far as they go without a Docker engine."""

import json
import os
import shlex
import shutil
import signal
import subprocess
import sys

import pytest
import yaml

from infra.standins.server import LoopbackServer
from tests.handlers.cli.kit import BOT, ROOT, TOKEN, Process, eventually
from tests.standins.telegram import FullTelegram

STEPS = [line.split(" ", 1) for line in (ROOT / "Dockerfile").read_text().splitlines()]
LAST = dict(STEPS)


def test_the_bot_is_not_root_and_its_games_are_on_the_one_volume():
    bot = yaml.safe_load((ROOT / "compose.yaml").read_text())["services"]["bot"]
    assert int(LAST["USER"]) > 0
    assert bot["volumes"] == [f"games:{LAST['VOLUME']}"]
    assert LAST["ENV"] == f"SQLITE_PATH={bot['environment']['SQLITE_PATH']}"
    assert bot["environment"]["SQLITE_PATH"].startswith(f"{LAST['VOLUME']}/")


def copy(source, folder):
    sent = [line[1:] for line in (ROOT / ".dockerignore").read_text().splitlines() if line.startswith("!")]
    assert source in (".", *sent)
    for name in sent if source == "." else [source]:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, folder / name)


@pytest.mark.install
def test_the_images_steps_install_a_bot_that_is_healthy_once_it_serves(tmp_path):
    (app := tmp_path / "app").mkdir()
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "venv"], check=True)
    env = {"PATH": f"{tmp_path}/venv/bin:{os.environ['PATH']}", "PYTHONPATH": ""}
    for step, words in STEPS:
        if step == "COPY":
            copy(words.split()[0], app)
        elif step == "RUN" and words.startswith("pip "):
            subprocess.run(shlex.split(words), cwd=app, env=os.environ | env, check=True)
    with LoopbackServer(FullTelegram(TOKEN, BOT)) as server:
        env |= {"TELEGRAM_BOT_TOKEN": TOKEN, "TELEGRAM_API_URL": server.url, "SQLITE_PATH": f"{tmp_path}/games"}

        def is_healthy():
            check = json.loads(LAST["HEALTHCHECK"].partition("CMD")[2])
            return subprocess.run(check, cwd=tmp_path, env=os.environ | env).returncode == 0

        assert not is_healthy()
        with Process(*json.loads(LAST["ENTRYPOINT"]), *json.loads(LAST["CMD"]), env=env, cwd=tmp_path) as bot:
            bot.says("Ctrl-C")
            eventually(is_healthy)
            assert bot.stop(signal.SIGTERM) == 0
