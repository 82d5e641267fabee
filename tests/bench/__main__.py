"""Measures play, speed and cost: `make bench`. docs/performance.md gives the method."""

import argparse
import os
from contextlib import ExitStack
from functools import cache
from itertools import chain

from tests.bench import cost, counting, crowd, days, fears, release, scale, seats, segments, serving, speed
from tests.bench.figures import Figure
from tests.bench.rig import rig
from tests.conftest import DUMMY_AWS

# Each is given a way to get the built package, which most have no need of.
PARTS = {
    "days": lambda built: days.figures(),
    "seats": lambda built: seats.figures(),
    "counts": lambda built: counting.measure(),
    "sms": lambda built: chain(segments.figures(), segments.figures(5, "ru")),
    "fears": lambda built: fears.figures(),
    "speed": lambda built: speed.measure(built()),
    "cost": lambda built: cost.measure(built()),
    "scale": lambda built: scale.measure(built()),
    "package": lambda built: [Figure("The package, zipped", built().package_bytes / 1e6, 25, "MB")],
    "serve": lambda built: serving.measure(),
    "crowd": lambda built: crowd.measure(),
}


def main():
    parser = argparse.ArgumentParser(prog="make bench ARGS=...", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--against", metavar="COMMIT", help=f"also run its {', '.join(release.COMPARED)}, and compare")
    arguments, missed = parser.parse_args(), 0
    os.environ.update(DUMMY_AWS)
    with ExitStack() as stack:
        built = cache(lambda: stack.enter_context(rig()))
        earlier = arguments.against and stack.enter_context(release.checkout(arguments.against))
        for part in arguments.only:
            is_compared = earlier and part in release.COMPARED
            for figure in release.figures(earlier, part) if is_compared else PARTS[part](built):
                print(figure, flush=True)
                missed += figure.missed
    print(f"{missed} missed" if missed else "Every target is met")
    return int(missed > 0)


raise SystemExit(main())
