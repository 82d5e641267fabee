"""The games that a table can run, by their stored names."""

from domain.game import Options
from domain.solo.traits import SOLO
from domain.today.traits import TODAY
from domain.trail.traits import TRAIL
from domain.traits import Traits
from domain.worst.traits import WORST

KINDS: dict[str, Traits] = {"trail": TRAIL, "worst": WORST, "solo": SOLO, "today": TODAY}
FIRST_KIND = "trail"  # of a table that has had no game


def move_verbs() -> set[str]:
    return {verb for traits in KINDS.values() for verb in traits.verbs}


def is_always_secret(verb: str) -> bool:
    """Even with no game open, such a move has no place in a group."""
    uses = [(traits, step) for traits in KINDS.values() for step in traits.steps.values() if verb in step.verbs]
    return all(traits.secret_moves(Options()) and not step.ceremony for traits, step in uses)
