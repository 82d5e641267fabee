"""A real `serve` process on SQLite, with a Bot API stand-in that takes 50 ms. It needs Linux, for the memory."""

import json
import re
import threading
import time
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from domain.table.settings import HOUR, MINUTE
from handlers import clock
from handlers.hosting.wiring import build_app
from tests.bench.figures import Figure, milliseconds
from tests.bench.rig import DELAY
from tests.handlers.cli.hosted import hosted
from tests.handlers.cli.kit import eventually
from tests.handlers.kit import rank_all
from tests.kit import World

PLAYERS = 4
MOVE_SECONDS = 20  # at each live table, so 200 of them make 10 moves a second
PATIENCE_SECONDS = 10 * MINUTE


class Replies:
    """Notes when each chat is first sent something, since it was last asked about."""

    def __init__(self, world):
        self.world, self.first = world, {}
        world.line.meddle = self._note

    def ask(self, update, chat):
        self.first.pop(chat, None)
        asked = time.perf_counter()
        self.world.telegram.queue(update)
        return asked

    def wait_for(self, chats):
        """Returns when the last was answered."""
        end = time.perf_counter() + PATIENCE_SECONDS
        while not all(chat in self.first for chat in chats):
            assert time.perf_counter() < end, self.world.bot.output[-2000:]
            time.sleep(0.01)
        return max(self.first[chat] for chat in chats)

    def _note(self, url, body):
        if url.endswith(("sendMessage", "editMessageText")):
            chat = json.loads(body)["chat_id"]
            self.first.setdefault(chat, time.perf_counter() + DELAY)
        if not url.endswith("getUpdates"):
            time.sleep(DELAY)


@contextmanager
def serving():
    with TemporaryDirectory() as folder, redirect_stdout(None), hosted(Path(folder) / "games.sqlite3") as world:
        yield world, Replies(world)


def games(world, command, players, count, age=0, prepare=lambda chats: None):
    """Begun in this process, `age` seconds ago, and copied to the bot's store before it starts."""
    maker = World()
    maker.pause, maker.clock.time, maker.telegram = 0, time.time() - age, world.telegram
    world.telegram.now = maker.clock.now
    chats = [maker.game(command, players)[0] for _ in range(count)]
    prepare(chats)
    world.telegram.now = time.time
    for item in maker.store.scan():
        if not item.key.startswith("receipt/"):
            world.store.restore(item)
    for one in (one for chat in chats for one in (chat, *chat.members)):
        one.world = world
    return chats


def beside_a_hanging_chat(people=130, turns=5):
    with serving() as (world, replies):
        world.start()

        def crowd(hanging):
            stuck, *others = (world.friend(f"Person {number}", started=False) for number in range(people + 1))
            if hanging:
                met = threading.Event()
                world.telegram.hang(stuck.id, lambda timeout: met.set() or time.sleep(timeout))
                world.telegram.queue(stuck.update("/help"))
                eventually(met.is_set)
            asked = min(replies.ask(one.update("/help"), one.id) for one in others)
            seconds = replies.wait_for([one.id for one in others]) - asked
            world.telegram.stop_failing()
            eventually(lambda: not world.inbox())
            return seconds

        crowd(False)
        alone, beside = map(median, zip(*[(crowd(False), crowd(True)) for _ in range(turns)], strict=True))
    detail = f"{milliseconds(beside)} and {milliseconds(alone)}"
    return [Figure(f"serve: {people} people beside a hanging chat, against none", beside / alone, 3, "", detail)]


def due_at_once(tables=2000):
    ways = {"serve": lambda world, done: world.start("--keep-backups", "0"), "Lambda's clock": _run_each_minute}
    for name, start in ways.items():
        with serving() as (world, replies):
            chats = games(world, "/new trail live", 2, tables, age=HOUR)
            for chat in chats[::10]:
                world.telegram.hang(chat.id)
            healthy, started = {chat.id for at, chat in enumerate(chats) if at % 10}, time.perf_counter()
            start(world, lambda healthy=healthy, replies=replies: healthy <= set(replies.first))
            seconds = replies.wait_for(healthy) - started
        yield Figure(f"{name}: the last of {tables:,} due tables, a tenth hanging", seconds, 120, "s")


def _run_each_minute(world, done):
    """In this process and on SQLite, so it shows the clock's scheduling and not Lambda's speed."""
    app = build_app(world.env)
    for _ in range(PATIENCE_SECONDS // MINUTE):
        next_run = time.monotonic() + MINUTE
        clock.process(app)
        if done():
            return
        time.sleep(max(0, next_run - time.monotonic()))


def live_tables(tables=200, moves=1000):
    (alone, _), (among, megabytes) = _play(1, moves // 5), _play(tables, moves)
    detail = f"{milliseconds(among)} and {milliseconds(alone)}"
    return [
        Figure(f"serve: p95 to a reply, {tables} live tables against one", among / alone, 2, "", detail),
        Figure(f"serve: peak memory with {tables} live tables", megabytes, 150, "MB"),
    ]


def _stagger(chats):
    for at, chat in enumerate(chats):
        rank_all(chat.members[: at % PLAYERS])


def _play(tables, moves):
    """Players rank in private at random moments, so each fourth move at a table sets off a reveal.

    A table alone is played faster, as otherwise it would take an hour. No move overlaps another there either way.
    """
    with serving() as (world, replies):
        chats = games(world, "/new worst nored live", PLAYERS, tables, prepare=_stagger)
        world.start()
        waits, idle = [], list(chats)

        def move(chat):
            if waiting := chat.record.table.is_open and chat.awaited():
                player = waiting[0]
                update = player.update("/rank " + "".join(world.choices.sample("ABCDE", 5)))
                asked = replies.ask(update, player.id)
                waits.append(replies.wait_for([player.id]) - asked)
            else:
                chat.members[0].say("/rematch", chat)
                if not chat.record.table.is_moving:
                    chat.members[0].say("/begin", chat)
            time.sleep(1.5)  # for the fan-out to end, so that it is not taken for the next move's reply
            idle.append(chat)

        while len(waits) < moves:
            eventually(lambda: idle)
            threading.Thread(target=move, args=(idle.pop(0),), daemon=True).start()
            time.sleep(world.choices.expovariate(tables / MOVE_SECONDS) if tables > 1 else 0)
        eventually(lambda: len(idle) == tables)
        assert '"ERROR"' not in world.bot.output, world.bot.output
        peak = re.search(r"VmHWM:\s*(\d+) kB", Path(f"/proc/{world.bot.pid}/status").read_text())
        return quantiles(waits, n=20, method="inclusive")[-1], int(peak[1]) * 1024 / 1e6


def measure():
    for part in (beside_a_hanging_chat, due_at_once, live_tables):
        yield from part()
