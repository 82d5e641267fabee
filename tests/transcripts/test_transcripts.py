import pytest

from tests.transcripts.__main__ import HERE, played
from tests.transcripts.scripts import SCRIPTS


@pytest.mark.parametrize("name", SCRIPTS)
def test_play_reads_as_its_transcript_does(name):
    stored = (HERE / f"{name}.txt").read_text(encoding="utf-8")

    assert played(name).transcript.splitlines() == stored.splitlines(), "if the change is meant: make transcripts"
