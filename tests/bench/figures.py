"""A measured figure, and its target."""

from typing import NamedTuple


class Figure(NamedTuple):
    name: str
    value: float
    target: float | None = None  # the most that it may be
    unit: str = ""
    detail: str = ""

    @property
    def missed(self):
        return self.target is not None and self.value > self.target

    def __str__(self):
        verdict = "" if self.target is None else f"{'MISSED' if self.missed else 'met'}: at most {self.target:g}"
        return f"{self.name:58}{self.value:7.3g} {self.unit:9}{verdict:21}{self.detail}".rstrip()


def milliseconds(seconds):
    return f"{seconds * 1000:.0f} ms"
