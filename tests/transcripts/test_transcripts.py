import re
from functools import cache

import pytest

from infra.languages.sources import LOCALES, TEMPLATE, english, english_cards, read_catalogue
from tests.transcripts.__main__ import HERE, STORED, TRANSCRIPTS, played


@cache
def english_phrases():
    """Every card, and every run of three words or more in a sentence. A command's words are meant to stay."""
    sentences = (
        re.sub(r"\[.*?]|Could Be Worse", "|", one)
        for message in read_catalogue(LOCALES / TEMPLATE)
        for one in english(message)
    )
    runs = {run for sentence in sentences for run in re.findall(r"\b[A-Za-z]+(?: [a-z]+){2,}\b", sentence)}
    return runs | {card.text for card in english_cards().values()}


def english_in(world):
    shown = "\n".join(world.shown)
    return sorted(phrase for phrase in english_phrases() if phrase in shown)


@pytest.mark.parametrize("name", TRANSCRIPTS)
def test_play_reads_as_its_transcript_does_and_in_one_language(name):
    world = played(name)

    if name in STORED:
        stored = (HERE / f"{name}.txt").read_text(encoding="utf-8")
        assert world.transcript.splitlines() == stored.splitlines(), "if the change is meant: make transcripts"
    if name.startswith("languages/"):
        assert english_in(world) == []
    else:
        assert english_in(world)
