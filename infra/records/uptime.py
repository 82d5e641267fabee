"""When the bot was running, and when moves could not reach it."""

from dataclasses import dataclass, replace

from domain.table.outages import Outage
from domain.table.settings import DAY
from infra.records.keys import HEARTBEAT

SHORTEST_OUTAGE = 90  # a tap outlives a shorter one, and Lambda's clock could not tell it from none
OUTAGE_KEPT_SECONDS = 30 * DAY  # longer than any step
OUTAGES_KEPT = 50
CLAIM = f"{HEARTBEAT}/serve"  # what is under the heartbeat's key stays out of backups


@dataclass(frozen=True)
class Heartbeat:
    at: int
    behind: int = 0  # for this long before `at`, moves may not have got through
    outages: tuple[Outage, ...] = ()
    retried_until: int = 0  # on Lambda: when Telegram will have tried again all that it holds
    skew: int = 0  # under `serve`: what had to be added to the machine's time

    @property
    def heard_until(self) -> int:
        return self.at - self.behind

    def followed(self, now: int, heard_until: int, *, was_down: bool) -> "Heartbeat":
        """With `was_down`, the time from the last `heard_until` to this one is an outage."""
        outages = [*self.outages]
        if was_down and heard_until - self.heard_until >= SHORTEST_OUTAGE:
            outages.append(Outage(self.heard_until, heard_until))
        # One that was timed by a fast clock can reach into the future.
        kept = [Outage(one.began, min(one.ended, now)) for one in outages if one.began < now]
        recent = tuple(one for one in kept if now - one.ended < OUTAGE_KEPT_SECONDS)
        return replace(self, at=now, behind=now - heard_until, outages=recent[-OUTAGES_KEPT:])


@dataclass(frozen=True)
class Tries:
    """Of one update from Telegram."""

    since: int
    failed: int = 0  # while the store was well
    unfinished: int = 0  # in a row, as when the handler runs out of time or memory


@dataclass(frozen=True)
class Claim:
    """Of the one `serve` that may use a DynamoDB table."""

    holder: str


def tries_key(update_id: int) -> str:
    return f"{HEARTBEAT}/tries/{update_id}"
