"""Finds a Python 3.13, since only the runtime's own version can write its bytecode. Needs no installed package."""

import os
import subprocess
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path

from infra.deploy import DeployError

VERSION = "3.13"
PROJECT = Path(__file__).parents[2]

# The bytecode's magic number is fixed only from a version's first release candidate.
_DESCRIBE = "import sys; print(sys.implementation.cache_tag, sys.version_info.releaselevel, sys.executable)"


def find_lambda_python(env: Mapping[str, str] = os.environ, project: Path = PROJECT) -> Path:
    if chosen := env.get("LAMBDA_PYTHON"):
        if python := _checked(chosen):
            return python
        raise DeployError(f"LAMBDA_PYTHON must be the path of a Python {VERSION}")
    for candidate in _candidates(env, project):
        if python := _checked(str(candidate)):
            return python
    raise DeployError(
        f"Python {VERSION} is needed to compile the package's bytecode: install it "
        f"(`uv python install {VERSION}`, `pyenv install {VERSION}` or your system's package), "
        "or name it with LAMBDA_PYTHON=/path/to/python"
    )


def _candidates(env: Mapping[str, str], project: Path) -> Iterator[Path]:
    name = f"python{VERSION}"
    if f"{sys.version_info.major}.{sys.version_info.minor}" == VERSION:
        yield Path(sys.executable)
    yield from (Path(folder, name) for folder in env.get("PATH", "").split(os.pathsep) if folder)
    home = Path(env.get("HOME", "/"))
    yield from sorted(Path(env.get("PYENV_ROOT") or home / ".pyenv").glob(f"versions/{VERSION}*/bin/{name}"))
    yield from sorted(home.glob(f".local/share/uv/python/cpython-{VERSION}*/bin/{name}"))
    yield project / ".tools" / name / "bin" / name


def _checked(candidate: str) -> Path | None:
    """Runs it, because a pyenv shim is on PATH even when its version is not selected."""
    try:
        answer = subprocess.run([candidate, "-I", "-c", _DESCRIBE], capture_output=True, text=True, check=False).stdout
    except OSError:
        return None
    expected = f"cpython-{VERSION.replace('.', '')} final "
    return Path(answer.removeprefix(expected).strip()) if answer.startswith(expected) else None


if __name__ == "__main__":
    try:
        print(find_lambda_python())
    except DeployError as error:
        sys.exit(str(error))
