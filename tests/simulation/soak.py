"""Many simulated games, on every core: `make soak`."""

import argparse
import logging
import time
from collections import Counter
from multiprocessing import Pool

from infra.logs import LOGGER
from tests.simulation.game import SCHEDULES, WAYS, Failure, play

SEEDS_A_SCHEDULE = 70  # in which each of its games is hosted both ways equally often


def outcome(game):
    seed, way, schedule = game
    logging.getLogger(LOGGER).propagate = False
    try:
        return play(seed, way=way, schedule=schedule)
    except Failure as failure:
        return str(failure)


def _game(seed, way, schedule):
    """Seeds take turns at the kinds of game, so the way changes only after each has had one."""
    schedule = schedule or list(SCHEDULES)[seed // SEEDS_A_SCHEDULE % len(SCHEDULES)]
    return seed, way or list(WAYS)[seed // len(SCHEDULES[schedule]) % len(WAYS)], schedule


def main():
    parser = argparse.ArgumentParser(prog="make soak ARGS=...", description=__doc__)
    parser.add_argument("--games", type=int, default=5000)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--way", choices=WAYS, help="one way to host; otherwise they take turns")
    parser.add_argument("--schedule", choices=SCHEDULES, help="one order of play; otherwise they take turns")
    parser.add_argument("--processes", type=int, help="one for each core, unless given")
    arguments, started = parser.parse_args(), time.monotonic()
    seeds, totals, failures = range(arguments.first, arguments.first + arguments.games), Counter(), 0
    games = [_game(seed, arguments.way, arguments.schedule) for seed in seeds]
    with Pool(arguments.processes) as pool:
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
