"""Fetches the locked wheels for Lambda's platform, whatever this machine is."""

import subprocess
import sys
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from infra.deploy import DeployError
from infra.deploy.interpreter import VERSION

# Amazon Linux 2023 has glibc 2.34. pip does not widen such a tag to the older ones by itself.
LAMBDA_PLATFORMS = (*(f"manylinux_2_{minor}_x86_64" for minor in range(34, 16, -1)), "manylinux2014_x86_64")


def wheel_files(lock: Path, cache: Path, platforms: Sequence[str]) -> dict[str, bytes]:
    """Every file of every wheel, by its path once installed. No platforms means this machine's."""
    folder = cache / sha256(lock.read_bytes() + " ".join(platforms).encode()).hexdigest()[:16]
    if not folder.is_dir():
        cache.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=cache) as scratch:
            _download(lock, Path(scratch, "wheels"), platforms)
            Path(scratch, "wheels").rename(folder)  # so that a broken download is never taken for a whole one
    files: dict[str, bytes] = {}
    for path in sorted(folder.glob("*.whl")):
        with ZipFile(path) as wheel:
            files |= {entry.filename: wheel.read(entry) for entry in wheel.infolist() if not entry.is_dir()}
    return files


def _download(lock: Path, folder: Path, platforms: Sequence[str]) -> None:
    command = [sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"]
    command += ["--no-deps", "--require-hashes", "--only-binary=:all:", f"--python-version={VERSION}"]
    command += [f"--platform={platform}" for platform in platforms]
    answer = subprocess.run([*command, "-r", lock, "-d", folder], capture_output=True, text=True, check=False)
    if answer.returncode:
        lines = answer.stderr.strip().splitlines() or ["no reason given"]
        reason = next((line for line in lines if line.startswith("ERROR")), lines[-1])
        raise DeployError(f"pip could not fetch the wheels in {lock.name}: {reason}")
