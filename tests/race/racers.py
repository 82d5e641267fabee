"""Handlers in processes of their own, which share nothing but the store and start each race together."""

import multiprocessing
import time
from contextlib import contextmanager

from handlers import telegram
from handlers.hosting.wiring import build_app
from tests.kit import FakeClock

PATIENCE_SECONDS = 120


class RacingClock(FakeClock):
    """The test sets the time, so that a slow machine loses no lease. The pauses between tries are real."""

    def sleep(self, seconds):
        time.sleep(seconds)
        self.advance(seconds)


def _serve(env, pipe, start):
    clock = RacingClock()
    app = build_app(env, clock)
    while job := pipe.recv():
        clock.time, event = job
        start.wait(PATIENCE_SECONDS)
        pipe.send(telegram.process(app, event)["statusCode"])


@contextmanager
def racers(env, count):
    """Yields a function that hands one event to each, and returns their statuses."""
    context = multiprocessing.get_context("spawn")
    start, pipes = context.Barrier(count), [context.Pipe() for _ in range(count)]
    processes = [context.Process(target=_serve, args=(env, theirs, start), daemon=True) for _, theirs in pipes]

    def race(now, events):
        for (ours, _), event in zip(pipes, events, strict=True):
            ours.send((now, event))
        assert all(ours.poll(PATIENCE_SECONDS) for ours, _ in pipes), "a handler never answered"
        return [ours.recv() for ours, _ in pipes]

    for process in processes:
        process.start()
    try:
        yield race
    finally:
        for process in processes:
            process.kill()
            process.join()
