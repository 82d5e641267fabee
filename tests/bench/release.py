"""This checkout against an earlier commit, each measured by its own benchmark, in turn and on this machine."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from infra.deploy.interpreter import PROJECT
from tests.bench.figures import Figure

CPU = "Our own CPU in a warm move"
# By part: how often each side runs, and the most that a figure may be of the earlier commit's.
COMPARED = {
    "counts": (
        3,
        {f"{CPU}, {players} players, {schedule}": 0.75 for schedule in ("anytime", "turns") for players in (4, 12)},
    ),
    "speed": (1, {"Warm, to a move's first reply": 1}),
    "cost": (1, {"1,000 games, a cold start for each round": 0.7}),
}
# Run in either checkout, so it uses only what both have.
MEASURE = """
import json, sys
from tests.bench import cost, counting, rig, speed
if sys.argv[1] == "counts":
    figures = list(counting.measure())
else:
    with rig.rig() as built:
        figures = list({"speed": speed, "cost": cost}[sys.argv[1]].measure(built))
print(json.dumps(figures))
"""


@contextmanager
def checkout(commit):
    """It borrows this one's Python packages and Node tools."""
    with TemporaryDirectory() as folder:
        files = subprocess.run(["git", "archive", commit], cwd=PROJECT, stdout=subprocess.PIPE, check=True).stdout
        subprocess.run(["tar", "-x", "--exclude=.tools", "-C", folder], input=files, check=True)
        (Path(folder) / ".tools").symlink_to(PROJECT / ".tools")
        _python(folder, "-c", "from infra.languages.compiler import compile_stale; compile_stale()")
        yield folder


def figures(folder, part):
    """The part's own figures, and then how they compare."""
    runs, targets = COMPARED[part]
    ours, theirs = zip(*[(_measured(PROJECT, part), _measured(folder, part)) for _ in range(runs)], strict=True)
    yield from ours[-1]
    for name, target in targets.items():
        now, then = _median(ours, name), _median(theirs, name)
        yield Figure(f"{name}: ratio", now / then, target, "", f"{now:.3g} against {then:.3g}")


def _median(runs, name):
    """A commit with only one schedule does not name it."""
    return median(next(one.value for one in run if name.startswith(one.name)) for run in runs)


def _measured(folder, part):
    return [Figure(*fields) for fields in json.loads(_python(folder, "-c", MEASURE, part).splitlines()[-1])]


def _python(folder, *arguments):
    env = os.environ | {"PYTHONPATH": str(folder)}
    return subprocess.run([sys.executable, *arguments], cwd=folder, env=env, stdout=subprocess.PIPE, check=True).stdout
