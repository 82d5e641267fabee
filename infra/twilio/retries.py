"""The end of a webhook's URL that makes Twilio try again. By default it retries only a failed connection."""

from urllib.parse import parse_qs

# All tries share 15 s, so one that times out must leave room for another. A throttled Lambda answers 429.
RETRY_SETTINGS = "#rc=3&rt=7000&rp=ct,rt,4xx,5xx"
TOTAL_MILLISECONDS = 15_000


def retries_every_fault(url: str) -> bool:
    settings = {name: values[-1] for name, values in parse_qs(url.partition("#")[2]).items()}
    policies, timeout = set(settings.get("rp", "").split(",")), settings.get("rt", "")
    covered = "all" in policies or {"ct", "rt", "4xx", "5xx"} <= policies
    return covered and settings.get("rc") != "0" and timeout.isdecimal() and int(timeout) < TOTAL_MILLISECONDS
