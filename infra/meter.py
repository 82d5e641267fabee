"""The daily caps on outbound SMS segments. Segments are counted before they are sent, so a fault can only overcount."""

import logging
from collections.abc import Mapping
from typing import Literal

from domain.table.settings import DAY
from infra.config import TwilioConfig
from infra.logs import log
from infra.records.archive import Archive
from infra.records.keys import meter_key
from infra.records.shapes import Meter

# "notice": the text is over a cap, and one segment has been set aside to say so.
Grant = Literal["send", "notice", "capped"]
NOTICE_SHARE = 0.05  # of the deployment's cap


def next_day(now: float) -> int:
    return (int(now) // DAY + 1) * DAY


def reserve(archive: Archive, caps: TwilioConfig, wanted: Mapping[str, int], now: float) -> dict[str, Grant]:
    """`wanted` is segments by person id."""
    grants: dict[str, Grant] = {}
    reached: list[str] = []
    for_texts = caps.daily_cap - max(1, int(caps.daily_cap * NOTICE_SHARE))

    def count(meter: Meter) -> Meter:
        used, capped = dict(meter.used), meter.capped
        reached.clear()
        for person, segments in wanted.items():
            own, total = used.get(person, 0), sum(used.values())
            if person in capped:
                grants[person] = "capped"
            elif own + segments < caps.number_cap and total + segments <= for_texts:
                grants[person], used[person] = "send", own + segments
            else:
                reached.append("deployment" if total + segments > for_texts else "number")
                can_tell = own < caps.number_cap and total < caps.daily_cap
                grants[person] = "notice" if can_tell else "capped"
                if can_tell:
                    used[person], capped = own + 1, (*capped, person)
        return Meter(used, capped)

    archive.update(meter_key(int(now) // DAY), Meter(), count)
    for cap in reached:
        log("sms_cap_reached", logging.WARNING, cap=cap)
    return grants


def refund(archive: Archive, unsent: Mapping[str, int], now: float) -> None:
    """For texts that Twilio turned away. It is tried once, since a repeat could undercount."""
    key = meter_key(int(now) // DAY)
    meter, version, _ = archive.load(key)
    if isinstance(meter, Meter):
        used = {person: max(0, segments - unsent.get(person, 0)) for person, segments in meter.used.items()}
        archive.save(key, Meter(used, meter.capped), version)
