"""Runs the pinned osls on serverless.yml."""

import shutil
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

from infra.deploy import DeployError
from infra.deploy.interpreter import PROJECT

_SCRIPT = PROJECT / ".tools" / "node_modules" / "osls" / "bin" / "serverless.js"


def check_osls() -> None:
    if not (shutil.which("node") and _SCRIPT.is_file()):
        raise DeployError("osls is not installed: install Node.js, and run `make setup-node`")


def run_osls(arguments: Sequence[str], env: Mapping[str, str], folder: Path = PROJECT) -> None:
    """Its own progress goes straight to the terminal."""
    check_osls()
    if subprocess.run(["node", _SCRIPT, *arguments], cwd=folder, env=env, check=False).returncode:
        raise DeployError(f"osls {arguments[0]} failed, for the reason above: mend that, and run this again")
