"""Plays the seeds that show something soonest, and spare ones if a change to the bot has changed those games."""

import re
from collections import Counter

import pytest

from infra.stores.memory import MemoryStore
from tests.simulation.game import Failure, play

SPARE_SEEDS = range(300)


def must_survive(names, seeds, **how):
    """Plays all of `seeds`, and goes on until each of the counts in `names` has come up."""
    counts = sum((play(seed, **how) for seed in seeds), Counter())
    for seed in SPARE_SEEDS:
        if all(counts[name] for name in names):
            return
        counts += play(seed, **how)
    pytest.fail(f"no game had {[name for name in names if not counts[name]]}")


def must_fail(complaint, seed, store=MemoryStore, **how):
    """For a test that has taken a safeguard out."""
    others = []
    for one in (seed, *SPARE_SEEDS):
        try:
            play(one, store(), **how)
        except Failure as failure:
            if re.search(complaint, str(failure)):
                return
            others.append(str(failure))
    pytest.fail(f"no game failed with {complaint!r}, and these failed otherwise: {others[:3]}")
