"""Measures speed and cost: `make bench`. docs/performance.md gives the method."""

import argparse
import os
from contextlib import nullcontext
from itertools import chain

from tests.bench import cost, counting, fears, scale, segments, serving, speed
from tests.bench.figures import Figure
from tests.bench.rig import rig
from tests.conftest import DUMMY_AWS

PARTS = {
    "speed": speed.measure,
    "counts": lambda rig: counting.measure(),
    "cost": cost.measure,
    "scale": scale.measure,
    "serve": lambda rig: serving.measure(),
    "package": lambda rig: [Figure("The package, zipped", rig.package_bytes / 1e6, 25, "MB")],
    "sms": lambda rig: chain(segments.figures(), segments.figures(5, "ru")),
    "fears": lambda rig: fears.figures(),
}


def main():
    parser = argparse.ArgumentParser(prog="make bench ARGS=...", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parts, missed = parser.parse_args().only, 0
    os.environ.update(DUMMY_AWS)
    with nullcontext() if parts == ["serve"] else rig() as built:
        for part in parts:
            for figure in PARTS[part](built):
                print(figure, flush=True)
                missed += figure.missed
    print(f"{missed} missed" if missed else "Every target is met")
    return int(missed > 0)


raise SystemExit(main())
