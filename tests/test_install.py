"""Installed outside the checkout, with only what it declares, the demo plays."""

import shutil
import signal
import subprocess
import sys
from zipfile import ZipFile

import pytest

from infra.languages import shipped
from tests.handlers.cli.kit import ROOT, Process
from tests.handlers.cli.playing import play_against_computers
from tests.handlers.playground.kit import Page

pytestmark = pytest.mark.install


def run(*command, cwd):
    ran = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as a repository of its own, so that changes not yet committed are tested too."""
    copy = tmp_path_factory.mktemp("repository")
    for name in run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT).split("\0"):
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false")
    run("git", "init", cwd=copy)
    run("git", "add", ".", cwd=copy)
    run("git", *author, "commit", "--no-verify", "-m", "Copy", cwd=copy)
    return copy


def play(scripts, folder, game):
    spoken = "from infra.languages import language, shipped; print(*(language(code).code for code in shipped()))"
    assert run(scripts / "python", "-I", "-c", spoken, cwd=folder).split() == list(shipped())
    find_city = "from handlers.parsing.zones import find_zone; print(find_zone('Mumbai'))"
    assert run(scripts / "python", "-I", "-c", find_city, cwd=folder) == "Asia/Kolkata\n"
    with Process(scripts / "couldbeworse", "demo", "--port", "0", cwd=folder, env={"PYTHONPATH": ""}) as demo:
        ending = play_against_computers(demo.url(), game)
        for file in ("", "main.js", "theme.css", "icon.svg", "regular.ttf"):
            assert Page(demo.url()).request("GET", f"/{file}")[0] == 200
        assert demo.stop(signal.SIGTERM) == 0
    return ending


def test_from_a_built_wheel(repository, tmp_path):
    run(sys.executable, "-m", "build", "--outdir", tmp_path / "dist", cwd=repository)
    [wheel] = (tmp_path / "dist").glob("*.whl")
    with ZipFile(wheel) as archive:
        assert not [name for name in archive.namelist() if name.startswith("infra/decks/labels/")]
    run(sys.executable, "-m", "venv", "venv", cwd=tmp_path)
    scripts = tmp_path / "venv" / "bin"
    run(scripts / "pip", "install", "--no-compile", "--disable-pip-version-check", wheel, cwd=tmp_path)
    assert "Worst Case" in play(scripts, tmp_path, "worst")


def test_as_a_uv_tool_from_a_git_url(repository, tmp_path, monkeypatch):
    monkeypatch.setenv("UV_TOOL_DIR", str(tmp_path / "tools"))
    monkeypatch.setenv("UV_TOOL_BIN_DIR", str(tmp_path / "bin"))
    install = (sys.executable, "-m", "uv", "tool", "install", "--python", sys.executable)
    run(*install, "--constraints", ROOT / "requirements.lock", f"git+{repository.as_uri()}", cwd=tmp_path)
    assert "Pain Trail" in play(tmp_path / "tools" / "could-be-worse" / "bin", tmp_path, "trail")
