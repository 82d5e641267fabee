"""Keeps a process with many threads small."""

import ctypes
import sys
from contextlib import suppress

_M_ARENA_MAX = -8  # from glibc's malloc.h
_ARENAS = 2


def share_memory_between_threads() -> None:
    """glibc would give each thread an arena, and every one would keep the megabytes of a picture drawn in it."""
    if sys.platform == "linux":
        with suppress(AttributeError, OSError):  # another C library
            ctypes.CDLL(None).mallopt(_M_ARENA_MAX, _ARENAS)
