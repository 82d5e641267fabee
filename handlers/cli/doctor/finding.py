"""One line of the doctor's report."""

from typing import NamedTuple

from handlers.cli.console import counted

DEPLOY = "Run `make deploy`"


class Finding(NamedTuple):
    subject: str
    fact: str
    mend: str = ""  # only a problem has one
    note: bool = False  # no problem, but worth knowing

    def __str__(self) -> str:
        line = f"{'PROBLEM' if self.mend else 'note' if self.note else 'ok':<8} {self.subject}: {self.fact}"
        return f"{line}\n{'':<8} {self.mend}." if self.mend else line


def ago(seconds: float) -> str:
    for length, unit in ((86400, "day"), (3600, "hour"), (60, "minute")):
        if seconds >= 2 * length:
            return f"{counted(int(seconds // length), unit)} ago"
    return f"{counted(max(0, int(seconds)), 'second')} ago"
