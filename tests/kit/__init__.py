"""Plays through the real handlers, against the strict stand-ins, on a clock that the test controls."""

from tests.kit.autoplay import make_a_move, play_out, play_until
from tests.kit.people import Chat, Friend, Phone, actions_in
from tests.kit.world import ENV, FakeClock, World

__all__ = [
    "ENV",
    "Chat",
    "FakeClock",
    "Friend",
    "Phone",
    "World",
    "actions_in",
    "make_a_move",
    "play_out",
    "play_until",
]
