"""Two faults that single out one update, each with a check of what must follow.

All other faults hold off meanwhile, since any of them could excuse the bot.
"""

import json
import math
from contextlib import contextmanager
from random import Random

from domain.table.settings import DAY, MINUTE
from infra.stores.base import StoreDown

POISON, LIMIT = 0.01, 0.08  # the chance for each update, and for each ephemeral call
FEWEST_TRIES, MOST_TRIES = 3, 5  # before an update may be given up, and however long they take
CLOCK_ERROR = 2  # Telegram's dates are whole seconds


class Hazards:
    def __init__(self, world, seed):
        self.world, self.dice = world, Random(f"hazards {seed}")
        self._limited_until, self._limited = -math.inf, None
        self._failures = {}

    def poisons(self, sent):
        return not sent.by_sms and self._strikes("poisoned updates", POISON)

    def before_reading(self, key):
        """For a poisoned update, the store refuses its table and its sender for good."""
        sent = self.world.running[-1] if self.world.running else None
        if sent and sent.poisoned and self.world.weather.handlers and key.startswith(("table/", "person/")):
            raise StoreDown("ValidationException")

    def limits(self, body):
        """The seconds for which Telegram puts this call off, if it is an ephemeral one."""
        world, now = self.world, self.world.clock.now()
        if b"receiver_user_id" not in body:
            return 0
        if now < self._limited_until - CLOCK_ERROR:
            world.complaints.append(AssertionError("an ephemeral call did not heed retry_after"))
        if len(world.running) != 1 or not self._strikes("ephemeral calls limited", LIMIT):
            return 0
        seconds = self.dice.randint(9, 60)
        self._limited_until, self._limited, world.weather.calm = now + seconds, world.running[0], True
        return seconds

    def handle(self, sent, call):
        """Runs the webhook's handler for one update."""
        calls = len(self.world.telegram.calls)
        with self._calm_if(sent.poisoned):
            response = call()
        answer = json.loads(response["body"] or "{}")
        if sent.poisoned:
            self._check_poisoned(sent, response, answer, self.world.telegram.calls[calls:])
        if self._limited is sent:
            self._limited = None
            self._follow_the_way_out(sent, answer)
        return response

    def _check_poisoned(self, sent, response, answer, calls):
        now = self.world.clock.now()
        if response["statusCode"] != 200:
            # A machine that was off for days has forgotten its tries, and gives that time back.
            tries = self._failures[sent] = [*(at for at in self._failures.get(sent, ()) if now - at < 2 * DAY), now]
            self._require(len(tries) <= MOST_TRIES or now - tries[0] < 10 * MINUTE, sent, "is still failing")
        elif sent in self._failures:
            told = [answer.get("text", ""), *(call.params.get("text", "") for call in calls)]
            self._require(any(sent.sender.name in text for text in told), sent, "was given up in silence")

    def _follow_the_way_out(self, sent, answer):
        if "callback_query_id" not in answer:
            return
        url, (verb, _, picked) = answer.get("url", ""), sent.words.partition(" ")
        self._require(url or answer.get("text"), sent, "was left with no way out")
        if url:
            self._require(verb != "/pick" or url.endswith(picked), sent, "lost its taps")
            self.world.weather.counts["ways out taken"] += 1
            self.world.post(sent.sender, f"/start {url.partition('?start=')[2]}")

    def _require(self, holds, sent, otherwise):
        if not holds:
            self.world.complaints.append(AssertionError(f"{sent.sender.name}'s {sent.words!r} {otherwise}"))

    def _strikes(self, fault, chance):
        weather = self.world.weather
        struck = not weather.calm and self.dice.random() < chance
        weather.counts[fault] += struck
        return struck

    @contextmanager
    def _calm_if(self, wanted):
        weather = self.world.weather
        before, weather.calm = weather.calm, weather.calm or wanted
        try:
            yield
        finally:
            weather.calm = before
