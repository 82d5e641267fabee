"""The daily limits on SMS: outbound segments, and tries at an invite code.

Each is counted before it is used, so a fault can only overcount.
"""

import logging
from collections.abc import Mapping
from typing import Literal, NamedTuple

from domain.table.settings import DAY
from infra.config import TwilioConfig
from infra.logs import log
from infra.records.items import Meter
from infra.records.keys import meter_key
from infra.records.repository import Repository

# "notice": the text is over a cap, and one segment has been set aside to say so.
Grant = Literal["send", "notice", "capped"]
NOTICE_SHARE = 0.05  # of the deployment's cap
WRONG_CODES_A_DAY = 5
UNTIL_HEARD = 2**32  # as the end of a phone's cap: only a text from it ends this one
LAST_KEPT_FOR_PLAY = 20  # percent of each cap


class Ration(NamedTuple):
    """The part of each cap that may go on one kind of text that play doesn't need."""

    name: str
    percent: int


TALK = Ration("talk", 15)
LOOKUPS = Ration("lookups", 10)  # the rules, the menu and statistics
STRANGERS = Ration("strangers", 2)


def share_of(cap: int, ration: Ration) -> int:
    return cap * ration.percent // 100


def next_day(now: float) -> int:
    return (int(now) // DAY + 1) * DAY


def reserve(repository: Repository, caps: TwilioConfig, wanted: Mapping[str, int], now: float) -> dict[str, Grant]:
    """`wanted` is segments by person id."""
    grants: dict[str, Grant] = {}
    reached: list[str] = []
    for_texts = caps.daily_cap - max(1, int(caps.daily_cap * NOTICE_SHARE))

    def count(meter: Meter) -> Meter:
        used, capped = dict(meter.used), meter.capped
        reached.clear()
        for person, segments in wanted.items():
            own, total = used.get(person, 0), sum(used.values())
            # A notice that was granted on the last attempt is still owed: that write may have got through.
            if person in capped and grants.get(person) != "notice":
                grants[person] = "capped"
            elif own + segments < caps.number_cap and total + segments <= for_texts:
                grants[person], used[person] = "send", own + segments
            else:
                reached.append("deployment" if total + segments > for_texts else "number")
                can_tell = own < caps.number_cap and total < caps.daily_cap
                grants[person] = "notice" if can_tell else "capped"
                used[person], capped = own + can_tell, tuple(dict.fromkeys((*capped, person)))
        return Meter(used, capped)

    repository.update(meter_key(int(now) // DAY), Meter(), count)
    for cap in reached:
        log("sms_cap_reached", logging.WARNING, cap=cap)
    return grants


def within_ration(
    repository: Repository, caps: TwilioConfig, ration: Ration, wanted: Mapping[str, int], now: float
) -> set[str]:
    """Counts segments, by person id, against a ration, and returns whose fit. They must still be reserved."""
    key = meter_key(int(now) // DAY)
    spent = (repository.find(key, Meter) or Meter()).used
    fitting: set[str] = set()

    def count(meter: Meter) -> Meter:
        used = dict(meter.used)
        fitting.clear()
        for person, segments in wanted.items():
            limits = (
                (caps.number_cap, used.get(person, 0), spent.get(person, 0)),
                (caps.daily_cap, sum(used.values()), sum(spent.values())),
            )
            if all(
                rationed + segments <= share_of(cap, ration)
                and 100 * (in_all + segments) <= cap * (100 - LAST_KEPT_FOR_PLAY)
                for cap, rationed, in_all in limits
            ):
                used[person] = used.get(person, 0) + segments
                fitting.add(person)
        return Meter(used)

    repository.update(f"{key}/{ration.name}", Meter(), count)
    return fitting


def refund(repository: Repository, unsent: Mapping[str, int], now: float, *, notices: bool = False) -> None:
    """For texts that never left. It is tried once, since a repeat could undercount. A notice is then owed again."""
    key = meter_key(int(now) // DAY)
    meter, version, _ = repository.load(key)
    if isinstance(meter, Meter):
        used = {person: max(0, segments - unsent.get(person, 0)) for person, segments in meter.used.items()}
        capped = tuple(person for person in meter.capped if not (notices and person in unsent))
        repository.save(key, Meter(used, capped), version)


def take_code_try(repository: Repository, person: str, code: str, now: float) -> bool:
    """False once today's are used up. They are kept apart from the person's item, which FORGET erases.

    The same code again is the same try, so that faults can't use them up for someone who has the right one.
    """

    def count(tries: Meter) -> Meter:
        return Meter(tries.used | {code: 1}) if len(tries.used) < WRONG_CODES_A_DAY else tries

    return code in repository.update(_tries_key(person, now), Meter(), count).used


def refund_code_try(repository: Repository, person: str, code: str, now: float) -> None:
    """For a code that was right."""

    def uncount(tries: Meter) -> Meter:
        return Meter({other: one for other, one in tries.used.items() if other != code})

    repository.update(_tries_key(person, now), Meter(), uncount)


def _tries_key(person: str, now: float) -> str:
    return f"{meter_key(int(now) // DAY)}/{person}"
