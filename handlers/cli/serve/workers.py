"""The threads of `serve`. All else in it can be stepped without any."""

import ctypes
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Self

from infra.logs import log_fault

Job = Callable[[], None]
_M_ARENA_MAX = -8  # from glibc's malloc.h
_ARENAS = 2


class WorkerPool:
    """Asks for a job whenever a thread is free. A context manager, which waits on its way out for those in hand."""

    def __init__(self, next_job: Callable[[], Job | None], size: int, look_every: float) -> None:
        self._next_job = next_job
        self._look_every = look_every
        self._pool = ThreadPoolExecutor(size)
        self._free = threading.Semaphore(size)
        self._woken = threading.Event()
        self._stopping = False
        self._thread = threading.Thread(target=self._run, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()
        self._thread.join()
        self._pool.shutdown()

    def wake(self) -> None:
        self._woken.set()

    def stop(self) -> None:
        self._stopping = True
        self.wake()

    def _run(self) -> None:
        while self._free.acquire() and not self._stopping:
            self._woken.clear()
            if job := self._next_job():
                self._pool.submit(self._work, job)
            else:
                self._free.release()
                self._woken.wait(self._look_every)

    def _work(self, job: Job) -> None:
        try:
            job()
        except Exception as error:
            log_fault("job_crashed", error)
        finally:
            self._free.release()
            self.wake()


def share_memory_between_threads() -> None:
    """glibc would give each thread an arena, and every one would keep the megabytes of a picture drawn in it."""
    if sys.platform == "linux":
        with suppress(AttributeError, OSError):  # another C library
            ctypes.CDLL(None).mallopt(_M_ARENA_MAX, _ARENAS)
