"""Frozen dataclasses that are quick to define.

`dataclass` writes and compiles six methods for each class, which was a ninth of a cold start. These share theirs.
"""

from collections.abc import Callable
from dataclasses import MISSING, FrozenInstanceError, dataclass, field, fields, is_dataclass
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")
Answer = TypeVar("Answer")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(kind: type[T]) -> type[T]:
    """Stands for `dataclass(frozen=True)`, which a base class must keep, so that either can extend it."""
    kind.__doc__ = kind.__doc__ or kind.__name__  # or one is worked out from the signature
    dataclass(init=False, repr=False, eq=False, frozen=is_dataclass(kind))(kind)
    shared = {"__eq__": _equals, "__hash__": _hash, "__repr__": _repr, "__setattr__": _refuse, "__delattr__": _refuse}
    for name, method in (shared | {"__init__": _initialiser(kind)}).items():
        setattr(kind, name, method)
    return kind


def remembers_the_last(work_out: Callable[[T], Answer]) -> Callable[[T], Answer]:
    """A cache of one, by identity, for a value that takes as long to hash as to work on."""
    last: tuple[T, Answer] | None = None

    def answer(value: T) -> Answer:
        nonlocal last
        known = last  # another thread may replace it
        if known is None or known[0] is not value:
            known = last = value, work_out(value)
        return known[1]

    return answer


def _initialiser(kind: Any) -> object:
    defaults = {one.name: one.default for one in fields(kind)}
    unset: list[tuple[str, Any]] = [(one.name, one.default_factory) for one in fields(kind) if one.default is MISSING]

    def initialise(self: object, /, *given: object, **named: object) -> None:
        values = self.__dict__
        values.update(defaults)
        if given:
            placed = dict(zip(defaults, given, strict=False))
            if len(placed) < len(given) or not placed.keys().isdisjoint(named):
                raise TypeError(f"{kind.__name__} was given too many values")
            values.update(placed)
        values.update(named)
        if len(values) > len(defaults):
            raise TypeError(f"{kind.__name__} has no {min(values.keys() - defaults.keys())}")
        for name, make in unset:
            if values[name] is MISSING:
                if make is MISSING:
                    raise TypeError(f"{kind.__name__} needs its {name}")
                values[name] = make()

    return initialise


def _equals(self: object, other: object) -> bool:
    return self.__dict__ == other.__dict__ if type(self) is type(other) else NotImplemented


def _hash(self: object) -> int:
    return hash(tuple(self.__dict__.values()))


def _repr(self: Any) -> str:
    shown = (f"{one.name}={getattr(self, one.name)!r}" for one in fields(self) if one.repr)
    return f"{type(self).__qualname__}({', '.join(shown)})"


def _refuse(self: object, name: str, *_: object) -> None:
    raise FrozenInstanceError(f"cannot change {name}")
