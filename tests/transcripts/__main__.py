"""Rewrites the transcripts: `make transcripts`. Read the diff as a player would."""

import sys
from pathlib import Path

from tests.transcripts.recorder import Recorder
from tests.transcripts.scripts import SCRIPTS

HERE = Path(__file__).parent


def played(name, **settings):
    world = Recorder(**settings)
    SCRIPTS[name](world)
    return world


if __name__ == "__main__":
    for name in sys.argv[1:] or SCRIPTS:
        (HERE / f"{name}.txt").write_text(played(name).transcript, encoding="utf-8")
