"""Errors that a test has asked a stand-in to give."""

from dataclasses import dataclass
from typing import Generic, TypeVar

Error = TypeVar("Error", bound=Exception)


@dataclass(slots=True)
class _Fault(Generic[Error]):
    error: Error
    method: str | None
    recipient: object
    remaining: int


class Faults(Generic[Error]):
    """First planned, first raised. A method or recipient of None matches any. The owner does the locking."""

    def __init__(self) -> None:
        self._planned: list[_Fault[Error]] = []

    def plan(self, error: Error, method: str | None, recipient: object, times: int) -> None:
        if times > 0:
            self._planned.append(_Fault(error, method, recipient, times))

    def clear(self) -> None:
        self._planned.clear()

    def raise_if_planned(self, method: str, recipient: object) -> None:
        for position, fault in enumerate(self._planned):
            if fault.method in (None, method) and fault.recipient in (None, recipient):
                fault.remaining -= 1
                if not fault.remaining:
                    del self._planned[position]
                raise fault.error.with_traceback(None)
