"""How long to wait after a fault."""

from collections.abc import Iterator

FIRST_SECONDS = 0.5
LONGEST_SECONDS = 30.0


def pauses(first: float = FIRST_SECONDS) -> Iterator[float]:
    pause = first
    while True:
        yield pause
        pause = min(2 * pause, LONGEST_SECONDS)
