import os
import subprocess
import sys

import pytest

from infra.deploy import DeployError
from infra.deploy.interpreter import PROJECT, find_lambda_python


def fake_python(path, says):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\necho {says} {path}\n")
    path.chmod(0o755)
    return path


def test_a_named_python_is_used_only_if_it_is_3_13(tmp_path):
    right = fake_python(tmp_path / "right", "cpython-313 final")
    assert find_lambda_python({"LAMBDA_PYTHON": str(right)}) == right

    for wrong in (fake_python(tmp_path / "old", "cpython-312 final"), tmp_path / "missing"):
        with pytest.raises(DeployError, match="LAMBDA_PYTHON must be"):
            find_lambda_python({"LAMBDA_PYTHON": str(wrong)})


@pytest.mark.skipif(sys.version_info[:2] == (3, 13), reason="this Python would be found first")
def test_the_search_passes_over_a_shim_that_does_not_run(tmp_path):
    shim = fake_python(tmp_path / "shims" / "python3.13", "command not found")
    env = {"PATH": str(shim.parent), "HOME": str(tmp_path)}
    with pytest.raises(DeployError, match=r"Python 3\.13 is needed.*LAMBDA_PYTHON"):
        find_lambda_python(env, tmp_path)

    real = fake_python(tmp_path / ".pyenv/versions/3.13.1/bin/python3.13", "cpython-313 final")
    assert find_lambda_python(env, tmp_path) == real


def test_a_missing_region_gets_one_line():
    env = {name: value for name, value in os.environ.items() if name != "AWS_DEFAULT_REGION"}

    run = subprocess.run(
        [sys.executable, "-m", "handlers.cli.deploy"], cwd=PROJECT, env=env, capture_output=True, text=True
    )

    assert run.returncode == 1
    assert run.stderr.startswith("Stopped: AWS_REGION is not set")
    assert run.stderr.count("\n") == 1
