"""The state machine's long run, on every core: part of `make soak`."""

import argparse
import time
import traceback
from collections import Counter
from multiprocessing import Pool

from tests.machine.machine import TABLES, run


def outcome(number):
    venue, game = TABLES[number % len(TABLES)]
    try:
        return run(venue, game, number, examples=3, steps=50)
    except Exception as error:
        return f"seed {number}, {game}, {venue}: {''.join(traceback.format_exception_only(error))}"


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.machine.soak", description=__doc__)
    parser.add_argument("--seeds", type=int, default=2 * len(TABLES))
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    arguments, started = parser.parse_args(), time.monotonic()
    totals, failures = Counter(), 0
    with Pool() as pool:
        for result in pool.imap_unordered(outcome, range(arguments.first, arguments.first + arguments.seeds)):
            if isinstance(result, str):
                failures += 1
                print(f"FAILED {result}", flush=True)
            else:
                totals += result
    for name, count in sorted(totals.items()):
        print(f"{count:>10,} {name}")
    print(f"{arguments.seeds:,} seeds, {failures} failed, in {time.monotonic() - started:.0f} s")
    return int(failures > 0)


if __name__ == "__main__":
    raise SystemExit(main())
