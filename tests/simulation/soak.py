"""Many simulated games, on every core: `make soak`."""

import argparse
import logging
import time
from collections import Counter
from multiprocessing import Pool

from infra.logs import LOGGER
from tests.simulation.game import WAYS, Failure, play
from tests.simulation.plans import GAMES


def outcome(game):
    seed, way = game
    logging.getLogger(LOGGER).propagate = False
    try:
        return play(seed, way=way)
    except Failure as failure:
        return str(failure)


def main():
    parser = argparse.ArgumentParser(prog="make soak ARGS=...", description=__doc__)
    parser.add_argument("--games", type=int, default=5000)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--way", choices=WAYS, help="one way to host; otherwise they take turns")
    arguments, started = parser.parse_args(), time.monotonic()
    seeds, totals, failures = range(arguments.first, arguments.first + arguments.games), Counter(), 0
    # Seeds take turns at the kinds of game, so the way changes only after each has had one.
    games = [(seed, arguments.way or list(WAYS)[seed // len(GAMES) % len(WAYS)]) for seed in seeds]
    with Pool() as pool:
        for played, result in enumerate(pool.imap_unordered(outcome, games), 1):
            if isinstance(result, str):
                failures += 1
                print(f"FAILED {result}", flush=True)
            else:
                totals += result
            if played % 100 == 0:
                print(f"{played} of {len(seeds)} games", flush=True)
    for name, count in sorted(totals.items()):
        print(f"{count:>10,} {name}")
    print(f"{len(seeds):,} games, {failures} failed, in {time.monotonic() - started:.0f} s")
    return int(failures > 0)


if __name__ == "__main__":
    raise SystemExit(main())
