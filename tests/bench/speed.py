"""Latency against the baseline. The two take turns, so that a busy moment falls on both."""

from statistics import median

from infra.records.keys import table_key
from infra.telegram.standin import webhook_event
from tests.bench.figures import Figure, milliseconds
from tests.kit import ENV

COLD_SAMPLES, WARM_SAMPLES, WARM_UP = 41, 41, 3


def ranking(bench, player):
    update = player.update("/rank " + "".join(bench.choices.sample("ABCDE", 5)))
    return webhook_event(update, ENV["TELEGRAM_WEBHOOK_SECRET"])


def both(bench, chat, player):
    """One ranking, to the real bot and then to the baseline, which sends the reply first."""
    item = bench.store.get(table_key(chat.record.group))
    bench.store.restore(item._replace(key="baseline", due=None))
    event = ranking(bench, player)
    ours = bench.functions["telegram"].invoke(event)
    messages = sorted((params for _, params in ours.calls), key=lambda params: params["chat_id"] != player.id)
    theirs = bench.functions["baseline"].invoke(event | {"messages": messages})
    assert "Ranking saved" in messages[0]["text"]
    assert sum("text" in params for _, params in theirs.calls) == len(messages)
    return ours, theirs


def first_reply(run):
    return min(at for at, params in run.calls if "Ranking" in str(params.get("text")))


def last_message(run):
    return max(at for at, _ in run.calls)


def compared(name, pairs, moment, target):
    ours, theirs = (median(map(moment, runs)) for runs in zip(*pairs, strict=True))
    return Figure(name, ours / theirs, target, "", f"{milliseconds(ours)} against {milliseconds(theirs)}")


def first_rankings(bench, samples, cold):
    """Each at a new table of four, so that it also edits the group's board."""
    for _ in range(samples):
        chat, ada, *_ = bench.game("/new worst nored", 4)
        yield both(bench, chat, ada)
        for function in bench.functions.values() if cold else ():
            function.stop()


def last_rankings(bench, samples):
    for _ in range(samples):
        chat, *others, last = bench.game("/new worst nored", 6)
        for player in others:
            player.whisper("/rank ABCDE")
        ours, theirs = both(bench, chat, last)
        assert len({params["chat_id"] for _, params in ours.calls}) == 7
        yield ours, theirs


def measure(rig):
    with rig.bench() as bench:
        cold = list(first_rankings(bench, 1 + COLD_SAMPLES, cold=True))[1:]
        warm = list(first_rankings(bench, WARM_UP + WARM_SAMPLES, cold=False))[WARM_UP:]
        wide = list(last_rankings(bench, WARM_UP + WARM_SAMPLES // 2))[WARM_UP:]
    ours, theirs = (max(run.peak_megabytes for run in runs) for runs in zip(*cold, strict=True))
    return [
        compared("New process, to a typed ranking's reply", cold, first_reply, 0.8),
        Figure("Its peak memory", ours, 100, "MB", f"against {theirs:.0f} MB"),
        compared("Warm, to a move's first reply", warm, first_reply, 0.5),
        compared("Warm, a move that writes to 6 players and the group", wide, last_message, 0.4),
        Figure(
            "CPU in a warm move, with the AWS and HTTP clients", median(run.cpu for run, _ in warm) * 1000, None, "ms"
        ),
    ]
