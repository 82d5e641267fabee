"""A measured figure, and its target."""

from typing import NamedTuple


class Figure(NamedTuple):
    name: str
    value: float
    target: float | None = None  # the most that it may be
    unit: str = ""
    detail: str = ""
    more_is_better: bool = False  # and so the target is the least

    @property
    def missed(self):
        return self.target is not None and (
            self.value < self.target if self.more_is_better else self.value > self.target
        )

    def __str__(self):
        bound = "at least" if self.more_is_better else "at most"
        verdict = "" if self.target is None else f"{'MISSED' if self.missed else 'met'}: {bound} {self.target:g}"
        return f"{self.name:62}{self.value:7.3g} {self.unit:9}{verdict:22}{self.detail}".rstrip()


def milliseconds(seconds):
    return f"{seconds * 1000:.0f} ms"
