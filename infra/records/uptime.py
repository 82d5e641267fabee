"""When the bot was running."""

from dataclasses import dataclass

from infra.records.pins import pin


@dataclass(frozen=True)
class Heartbeat:
    at: int


pin("Heartbeat", Heartbeat)
