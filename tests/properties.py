"""Settings and inputs for the parsers' property tests. FUZZ_EXAMPLES=100000 turns them into a long random run."""

import os

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

FUZZ_EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "0"))

QUICK = settings(
    max_examples=FUZZ_EXAMPLES or 100,
    derandomize=not FUZZ_EXAMPLES,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)


def texts_of(*pieces, most=8):
    """Any text at all, and text made of the pieces that a parser looks for."""
    known = st.sampled_from(pieces)
    return st.text() | st.one_of(st.lists(piece, max_size=most) for piece in (known, known | st.characters())).map(
        "".join
    )
