"""Rewrites the transcripts: `make transcripts`. Read the diff as a player would."""

import sys
from functools import partial
from pathlib import Path

from infra.languages.compiler import compile_stale
from infra.languages.sources import codes
from tests.transcripts.abroad import both_games
from tests.transcripts.recorder import Recorder
from tests.transcripts.scripts import SCRIPTS

HERE = Path(__file__).parent
TRANSCRIPTS = SCRIPTS | {f"languages/{code}": partial(both_games, code) for code in codes()}
# Every language is played and checked for English, but one is enough to read.
STORED = (*SCRIPTS, "languages/ru")


def played(name):
    world = Recorder()
    TRANSCRIPTS[name](world)
    return world


if __name__ == "__main__":
    compile_stale()
    for name in sys.argv[1:] or STORED:
        (HERE / f"{name}.txt").write_text(played(name).transcript, encoding="utf-8")
