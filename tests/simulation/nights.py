"""Checks that nobody's phone rings in their own quiet hours."""

from domain.table.settings import MINUTE
from tests.kit import Phone

GRACE = 15 * MINUTE  # a send that began before the night, or an answer to someone who is up


class Nights:
    def __init__(self, world, ledger, people):
        self.world, self.ledger = world, ledger
        self._people = {one.number if isinstance(one, Phone) else one.id: one for one in people}
        self._heard_from = {}

    def handling(self, sent):
        self._heard_from[sent.sender] = self.world.clock.now()

    def called(self, call):
        reader = self._people.get(call.params.get("chat_id"))
        if reader and call.method.startswith("send") and not call.params.get("disable_notification"):
            self._rings(reader)

    def texted(self, text):
        reader = self._people[text.number]
        if self.world.clock.now() - self._heard_from.get(reader, 0) > GRACE:
            self._rings(reader)

    def _rings(self, reader):
        table, now = self.ledger.record.table, self.world.clock.now()
        seat = table.game and table.seat_of(self.ledger.id_of(reader))
        hours = seat and seat.hours
        assert not (hours and hours.quiet_until(now) and hours.quiet_until(now - GRACE)), f"{reader.name} was woken"
