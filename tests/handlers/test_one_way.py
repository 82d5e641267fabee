"""A private move's way from the entry point to the rules stays short enough to follow."""

import inspect

import pytest

from domain.worst.game import WorstCase
from handlers import sms, telegram
from handlers.hosting import webhooks

MOST_FRAMES = 15


@pytest.mark.parametrize("channel", ["telegram", "sms"])
def test_a_private_ranking_reaches_the_rules_within_fifteen_frames(world, monkeypatch, channel):
    chat, ada, *_ = world.lobby("/new worst nored live")
    phone = chat.invite(world.phone("Pat"))
    ada.say("/begin", chat)
    depths, apply = [], WorstCase.apply

    def counting(*args):
        depths.append([frame.function for frame in inspect.stack(0)].index("handle") + 1)
        return apply(*args)

    monkeypatch.setattr(WorstCase, "apply", counting)
    monkeypatch.setattr(webhooks, "deployed_app", lambda: world.app)
    world.call_telegram, world.call_sms = telegram.handle, sms.handle
    (phone if channel == "sms" else ada).whisper("/rank ABCDE")

    assert len(depths) == 1
    assert depths[0] <= MOST_FRAMES
