"""A store and a network that go wrong around every call that a handler makes."""

import json
from collections import Counter

from infra.http import Unreachable
from infra.stores.base import Conflict, StoreDown

# The chance of each, for each call, at a severity of 1.
RACE, KILL, REFUSAL, LOST_REPLY, DELAY = 0.06, 0.015, 0.03, 0.03, 0.03


class Killed(BaseException):
    """Not an Exception, so that nothing in the handler can tidy up."""


class Weather:
    """Decides what goes wrong. `race` runs another handler from start to finish in the middle of this one."""

    def __init__(self, dice, clock, severity, race):
        self.dice, self.clock, self.severity, self.race = dice, clock, severity, race
        self.handlers = 0  # running; the simulation's own calls meet no faults
        self.calm = False
        self.counts = Counter()

    def strikes(self, fault, chance):
        struck = not self.calm and self.dice.random() < chance * self.severity
        self.counts[fault] += struck
        return struck

    def around(self, call, refuse, lose_reply=None):
        if not self.handlers:
            return call()
        if not self.calm and self.dice.random() < RACE:
            self.counts["races"] += self.race()
        if self.strikes("kills", KILL):
            raise Killed
        if self.strikes("refused calls", REFUSAL):
            return refuse()
        result = call()
        if self.strikes("slow calls", DELAY):
            self.clock.advance(self.dice.uniform(0, 5))
        if self.strikes("kills", KILL):
            raise Killed
        if lose_reply and self.strikes("lost replies", LOST_REPLY):
            raise lose_reply
        return result


class FaultyStore:
    def __init__(self, store, weather, on_write, before_reading):
        self.store, self.weather, self.on_write, self.before_reading = store, weather, on_write, before_reading
        self.scan, self.purge = store.scan, store.purge

    def get(self, key):
        self.before_reading(key)
        return self.weather.around(lambda: self.store.get(key), self._refuse)

    def put(self, item):
        def write():
            self.store.put(item)
            self.on_write(item)

        # When botocore resends a write that got through, the second try fails its own condition.
        self.weather.around(write, self._refuse, self.weather.dice.choice([Conflict(), StoreDown("no reply")]))

    def restore(self, item):
        self.weather.around(lambda: self.store.restore(item), self._refuse, StoreDown("no reply"))

    def delete(self, key):
        self.weather.around(lambda: self.store.delete(key), self._refuse, StoreDown("no reply"))

    def due(self, now, limit):
        return self.weather.around(lambda: self.store.due(now, limit), self._refuse)

    def _refuse(self):
        raise StoreDown("throttled")


class FaultyServices:
    def __init__(self, services, weather, on_send, limits):
        self.services, self.weather, self.on_send, self.limits = services, weather, on_send, limits

    def request(self, method, url, headers, body, timeout=5):
        def send():
            answer = self.services.request(method, url, headers, body, timeout)
            self.on_send()
            return answer

        if wait := self.limits(body):
            return _flood_wait(wait)
        return self.weather.around(send, lambda: self._refuse("/2010-04-01/" in url), Unreachable("ReadTimeoutError"))

    def _refuse(self, is_twilio):
        status, wait = self.weather.dice.choice([429, 429, 500, 502, 503]), self.weather.dice.randint(1, 40)
        if status != 429:
            return status, b"<html>Bad Gateway</html>"
        if is_twilio:
            return 429, json.dumps({"code": 20429, "message": "Too Many Requests", "status": 429}).encode()
        return _flood_wait(wait)


def _flood_wait(seconds):
    refusal = {"ok": False, "error_code": 429, "description": f"Too Many Requests: retry after {seconds}"}
    return 429, json.dumps(refusal | {"parameters": {"retry_after": seconds}}).encode()
