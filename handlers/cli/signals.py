"""Lets a long-running command finish what it is doing on Ctrl-C or SIGTERM."""

import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager

_SIGNALS = (signal.SIGINT, signal.SIGTERM)
_LOOK_SECONDS = 0.1


class StopRequest:
    # Not a threading.Event: a signal handler that takes its lock can deadlock the thread that it interrupted.
    _made = False

    def make(self, *unused: object) -> None:
        self._made = True
        # A second signal is for someone who won't wait.
        for number in _SIGNALS:
            signal.signal(number, signal.SIG_DFL)

    def wait(self) -> None:
        while not self._made:
            time.sleep(_LOOK_SECONDS)


@contextmanager
def stop_request() -> Iterator[StopRequest]:
    request = StopRequest()
    before = {number: signal.signal(number, request.make) for number in _SIGNALS}
    try:
        yield request
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
