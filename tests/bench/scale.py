"""A move and a clock run, with 1,000 and with 10,000 tables stored."""

from contextlib import ExitStack
from statistics import median

from domain.table.settings import DAY, MINUTE
from infra.records.keys import table_key
from tests.bench.figures import Figure, milliseconds
from tests.bench.speed import WARM_UP, ranking

SIZES = (1_000, 10_000)
DUE = 50
MOVES, CLOCK_RUNS = 41, 9
BATCH = 25


class Filled:
    """Every stored table is a running game with a timer. Those that are not measured have it far ahead."""

    def __init__(self, bench, size):
        self.bench, bench.pause = bench, 0
        chats = [bench.game("/new trail live", 2)[0] for _ in range(DUE)]
        self.due = [bench.store.get(table_key(chat.record.group)) for chat in chats]
        _, self.mover, *_ = bench.game("/new worst nored slow turns", 4)
        later = int(bench.clock.now()) + 30 * DAY
        like = bench.dynamodb.get_item(TableName=bench.table, Key={"pk": {"S": self.due[0].key}})["Item"]
        rows = [like | {"pk": {"S": f"table/{n}"}, "due": {"N": str(later + n)}} for n in range(size - DUE - 1)]
        for start in range(0, len(rows), BATCH):
            puts = [{"PutRequest": {"Item": row}} for row in rows[start : start + BATCH]]
            bench.dynamodb.batch_write_item(RequestItems={bench.table: puts})

    def move(self):
        self.bench.clock.advance(10)
        return self.bench.functions["telegram"].invoke(ranking(self.bench, self.mover)).seconds

    def clock_run(self):
        for item in self.due:
            self.bench.store.restore(item)
        self.bench.clock.advance(6 * MINUTE)
        run = self.bench.functions["clock"].invoke({})
        assert run.response == {"attended": DUE, "failed": 0, "left": 0}
        return run.seconds


def measure(rig):
    with ExitStack() as stack:
        stores = [Filled(stack.enter_context(rig.bench()), size) for size in SIZES]

        def compared(name, sample, samples):
            turns = [[sample(store) for store in stores] for _ in range(WARM_UP + samples)][WARM_UP:]
            small, large = map(median, zip(*turns, strict=True))
            detail = f"{milliseconds(small)} and {milliseconds(large)}"
            return Figure(
                f"{name}, 1,000 against 10,000 tables", max(small, large) / min(small, large), 1.2, "", detail
            )

        return [compared("A move", Filled.move, MOVES), compared("A clock run of 50", Filled.clock_run, CLOCK_RUNS)]
