"""A backup is taken, play goes on a little, the bot goes down, and the backup is put back."""

from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from domain.table.settings import DAY, HOUR, MINUTE
from infra.backup import checked_backup, write_backup
from infra.records.codec import decode
from infra.restoration import restore_backup
from tests.kit import Phone

GAPS = (10 * MINUTE, 2 * HOUR, 30 * HOUR, 16 * DAY)
STEPS_LOST = (0, 0, 5, 20)
OLD = HOUR  # after which a phone may have asked for no more texts, and the bot can't know


class Restores:
    def __init__(self, simulation, seed):
        self.simulation, self.world, self.dice = simulation, simulation.world, Random(f"restores {seed}")
        self._due = simulation.plan.backed_up_at
        self._backup, self._taken, self._memories, self._steps_left = b"", 0, {}, 0

    def mishap(self):
        simulation = self.simulation
        if self._due is not None and simulation.table.moves >= self._due:
            self._due, self._steps_left = None, self.dice.choice(STEPS_LOST)
            self._back_up()
        if self._backup and not self._steps_left:
            simulation.settle()
            if simulation.table.is_open:
                self._put_back()
            self._backup = b""
        self._steps_left -= 1

    def _back_up(self):
        world = self.world
        self.simulation.settle()
        self._taken = world.clock.now()
        self._memories = {one: one.memory() for one in world.watchers if hasattr(one, "memory")}
        with TemporaryDirectory() as folder:
            write_backup(world.store, path := Path(folder, "backup"), world.app.clock.now())
            self._backup = path.read_bytes()

    def _put_back(self):
        simulation, world, counts = self.simulation, self.world, self.world.weather.counts
        world.clock.advance(self.dice.choice(GAPS))
        is_old = world.clock.now() - self._taken > OLD
        if is_lost := is_old and self.dice.random() < 0.5:
            for item in world.store.scan():
                world.store.delete(item.key)
        world.restart()
        with TemporaryDirectory() as folder:
            (path := Path(folder, "backup")).write_bytes(self._backup)
            with checked_backup(path) as backup:
                done, _ = restore_backup(backup, world.app.repository, replace=not is_lost)
        if done.added or done.replaced:  # or else the store was as the backup, and nothing was restored
            world.outages.append((self._taken, world.clock.now()))
        item = world.store.get(simulation.ledger.key)
        simulation.ledger.rewind(decode(item.body), item.version)
        for watcher, memory in self._memories.items():
            watcher.restored(memory)
        seated = [one for one in simulation.people if simulation.ledger.seat_of(one) is not None]
        simulation.phones.unheard |= {one for one in seated if is_old and isinstance(one, Phone)}
        counts.update(["old restores" if is_old else "fresh restores"])
        world.come_up()
        self._ask_what_happened(seated)

    def _ask_what_happened(self, seated):
        """Their screens show play that has been undone."""
        simulation, world = self.simulation, self.world
        world.weather.calm = True
        for player in seated:
            if not simulation.phones.is_out_of_reach(player):
                world.clock.advance(5)
                world.post(player, "/status")
        world.deliver_all()
        world.weather.calm = False
