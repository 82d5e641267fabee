"""How everyone did on a day. It is spread over several items, so that a busy day's writes don't queue on one."""

from collections.abc import Sequence
from functools import partial
from zlib import crc32

from handlers.ports.app import App
from infra.records.keys import puzzle_counts_key, short_id
from infra.records.repository import Repository
from infra.records.today import PuzzleCounts

SHARDS = 16
TOKENS_KEPT = 500  # in each shard


def count_run(repository: Repository, day: int, person: str, marks: Sequence[bool]) -> None:
    """Safe to repeat."""
    token = short_id("today", day, person)[:8]

    def with_run(shard: PuzzleCounts) -> PuzzleCounts:
        if token in shard.latest:
            return shard
        right = tuple(count + mark for count, mark in zip(shard.right, marks, strict=True))
        return PuzzleCounts(shard.runs + 1, right, (*shard.latest, token)[-TOKENS_KEPT:])

    repository.update(puzzle_counts_key(day, crc32(token.encode()) % SHARDS), PuzzleCounts(), with_run)


def others(app: App, day: int, own_marks: Sequence[bool]) -> PuzzleCounts:
    """Without the asker's own run, which has been counted."""
    reads = [partial(app.repository.find, puzzle_counts_key(day, shard), PuzzleCounts) for shard in range(SHARDS)]
    shards = [shard for shard in app.run_all(reads, SHARDS) if shard]
    runs = max(0, sum(shard.runs for shard in shards) - 1)
    right = (sum(shard.right[card] for shard in shards) - mark for card, mark in enumerate(own_marks))
    # After /forget, the run that was counted may not be this one.
    return PuzzleCounts(runs, tuple(min(max(0, count), runs) for count in right))
