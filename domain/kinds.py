"""The games that a table can run, by their stored names."""

from domain.solo.traits import SOLO
from domain.trail.traits import TRAIL
from domain.traits import Traits
from domain.worst.traits import WORST

KINDS: dict[str, Traits] = {"trail": TRAIL, "worst": WORST, "solo": SOLO}
FIRST_KIND = "trail"  # of a table that has had no game


def move_verbs() -> set[str]:
    return {verb for traits in KINDS.values() for verb in traits.verbs}
