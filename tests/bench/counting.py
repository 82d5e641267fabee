"""Games by taps in this process, with every request, item size and moment of CPU counted."""

import math
import time
from collections import Counter
from itertools import product
from statistics import mean, quantiles

from infra.stores.memory import MemoryStore
from tests.bench.figures import Figure
from tests.kit import World
from tests.transcripts.acting import asked, offers_on

NAMES = "Alexandra Bartholomew Catarina Dimitrios Eleanor Francisco Gwendolyn Hiroshi Isabella Jonathan Katarzyna Lucas"
GAME, PLAYERS = "worst anytime", 4  # the benchmark's own: the default game
GAMES = {
    "anytime": ("worst anytime", "worst nored anytime", "trail anytime"),
    "turns": ("worst turns", "worst nored turns", "trail turns", "trail together"),
}
SIZES = (4, 12)
SEEDS = range(3)
TIMER_ROW_UNITS = 1  # a keys-only row is far under 1 KB


def size_of(item):
    """As DynamoDB bills it: names and values, and at most 21 bytes for each number."""
    numbers = [name for name in ("version", "due", "expires") if getattr(item, name) is not None]
    return len(f"pk{item.key}bodylane0") + len(item.body) + sum(len(name) + 21 for name in numbers)


class CountingStore(MemoryStore):
    def __init__(self):
        super().__init__()
        self.counts, self.largest_table = Counter(), 0

    def get(self, key):
        item = super().get(key)
        self.counts.update({"reads": 1, "read units": math.ceil(size_of(item) / 4096) if item else 1})
        return item

    def put(self, item):
        old = super().get(item.key)
        super().put(item)
        units = math.ceil(max(map(size_of, filter(None, (old, item)))) / 1024)
        timers = {one.due for one in (old, item) if one} - {None}
        moved = 0 if old and old.due == item.due else len(timers)
        self.counts.update({"writes": 1, "write units": units + moved * TIMER_ROW_UNITS})
        if item.key.startswith("table/"):
            self.largest_table = max(self.largest_table, size_of(item))

    def due(self, now, limit):
        self.counts["read units"] += 0.5
        return super().due(now, limit)


class Counted(World):
    """`invocations` holds the counts for each. CPU leaves out the stand-in's, and the store is in memory."""

    def __init__(self, seed):
        super().__init__(CountingStore(), seed)
        self.invocations, services = [], self.transport.request

        def request(*call):
            started = time.process_time()
            answer = services(*call)
            self.store.counts.update({"requests": 1, "cpu": started - time.process_time()})
            return answer

        self.transport.request = request

    def call_telegram(self, event):
        return self.counted(super().call_telegram, event)

    def counted(self, call, event):
        self.store.counts, started = Counter(), time.process_time()
        response = call(event)
        self.store.counts["cpu"] += time.process_time() - started
        self.invocations.append(self.store.counts)
        self.store.counts = Counter()
        return response


def tap_a_move(chat, player, tapped):
    """`tapped` is told of each tap: "half" for one that only builds a move, and "move" for the move."""
    world, table = chat.world, chat.record.table
    seat = next(seat for seat in table.seats if seat.name == player.name)
    screen, moment, picked = player if table.secret_moves else chat, "|{}|{}|".format(*table.moment_for(seat.id)), ""
    while True:
        message, datas = next(offer for offer in offers_on(screen, moment, picked))
        data = world.choices.choice([one for one in datas if not one.startswith("pass")] or datas)
        kind, picked = "half" if data.startswith("pick") else "move", data.rpartition("|")[2]
        world.clock.advance(world.pause if kind == "move" else 2)
        tapped(kind, world.deliver(world.telegram.tap(player.user, message, data)))
        if kind == "move":
            return


def play_by_taps(world, game, players, tapped=lambda kind, response: None):
    """From the lobby to the end. A move that ends a step is reported as "last". Over days, a visit is made whole."""
    chat = world.group([world.friend(name) for name in NAMES.split()[:players]], title="Thursday night crew")
    chat.open(f"/new {game}")
    chat.members[0].tap("Begin", chat)
    player = None
    while waiting := chat.awaited():
        before = chat.record.table
        if not (before.by_day and player and asked(chat.show(), player)):
            player = world.choices.choice(waiting)

        def classify(kind, response, before=before):
            after = chat.record.table
            if kind == "move" and after.moves == before.moves:
                kind = "refused"
            elif kind == "move" and (after.step != before.step or not after.is_open):
                kind = "last" if after.is_open else "end"
            tapped(kind, response)

        tap_a_move(chat, player, classify)
    return chat


def taps_in(games, players):
    """The counts for each kind of tap, and the largest that a table's item became."""
    taps, largest = {}, 0
    for game, seed in product(games, SEEDS):
        world = Counted(seed)

        def tapped(kind, response, world=world):
            assert "answerCallbackQuery" in response["body"]
            taps.setdefault(kind, []).append(world.invocations[-1])

        play_by_taps(world, game, players, tapped)
        largest = max(largest, world.store.largest_table)
    return taps, largest


def mean_counts(worlds):
    total = Counter()
    for counts in (counts for world in worlds for counts in world.invocations):
        total.update(counts)
        total["invocations"] += 1
    return {name: count / len(worlds) for name, count in total.items()}


def a_game():
    """The mean counts of the benchmark's game, from the lobby to the ending."""
    worlds = [Counted(seed) for seed in range(5)]
    moves = mean(play_by_taps(world, GAME, PLAYERS).record.table.moves for world in worlds)
    return mean_counts(worlds) | {"moves": moves}


def measure():
    counts = a_game()
    detail = ", ".join(f"{counts[name]:.0f} {name}" for name in ("moves", "invocations", "read units", "write units"))
    yield Figure("Bot API requests in a four-player game by taps", counts["requests"], 300, "", detail)
    played = {(schedule, players): taps_in(GAMES[schedule], players) for schedule, players in product(GAMES, SIZES)}
    for (schedule, players), (taps, _) in played.items():
        times = [counts["cpu"] * 1000 for counts in taps["move"] + taps["last"]]
        detail = f"95% take under {quantiles(times, n=20)[-1]:.1f} ms"
        yield Figure(f"Our own CPU in a warm move, {players} players, {schedule}", mean(times), None, "ms", detail)

    def most(kind, what, schedules=GAMES):
        return max(counts[what] for one in product(schedules, SIZES) for counts in played[one][0][kind])

    def kilobytes(players):
        return max(played[schedule, players][1] for schedule in GAMES) / 1024

    yield Figure("A tap that makes a move in turns: reads", most("move", "reads", ["turns"]), 1)
    yield Figure("  writes", most("move", "writes", ["turns"]), 2)
    yield Figure("  Bot API requests", most("move", "requests", ["turns"]), 2)
    yield Figure("A tap in a half-made ranking: writes", most("half", "writes"), 0)
    yield Figure("  Bot API requests", most("half", "requests"), 1)
    yield Figure("A table's item at its largest, 4 players", kilobytes(4), None, "KB")
    yield Figure("A table's item at its largest, 12 players", kilobytes(12), 12, "KB")
