"""What AWS would charge, from counted requests and measured durations, at us-east-1's list prices with no free tier."""

import math
from statistics import mean, median

import yaml

from infra.deploy.interpreter import PROJECT
from tests.bench.counting import GAME, PLAYERS, Counted, a_game, mean_counts, play_by_taps
from tests.bench.figures import Figure, milliseconds
from tests.bench.speed import ranking

PRICES = {
    "invocations": 0.20 / 1e6,
    "GB-seconds": 0.0000166667,
    "read units": 0.125 / 1e6,
    "write units": 0.625 / 1e6,
    "log bytes": 0.50 / 2**30,
}
LOG_BYTES = 450  # an invocation's: Lambda's START, END and REPORT lines, and one of ours
MEGABYTES_FOR_A_CORE = 1769
HOURS_A_MONTH = 730
WARM_UPS_AN_HOUR = 12
ROUNDS = 12


def memory_of(function):
    template = yaml.safe_load((PROJECT / "serverless.yml").read_text())
    return template["functions"][function].get("memorySize", template["provider"]["memorySize"])


def gigabyte_seconds(run, megabytes):
    """Lambda gives a share of a core, so the CPU's part of the time stretches and the waiting does not."""
    seconds = run.seconds + run.cpu * (max(1, MEGABYTES_FOR_A_CORE / megabytes) - 1)
    return math.ceil(seconds * 1000) / 1000 * megabytes / 1024


def dollars(counts, warm, cold_extra, cold_starts):
    invocations = counts["invocations"]
    used = dict(counts) | {"GB-seconds": invocations * warm + cold_starts * cold_extra}
    return sum(price * (used | {"log bytes": invocations * LOG_BYTES})[name] for name, price in PRICES.items())


def cold_extra(function, event, megabytes):
    extras = []
    for _ in range(5):
        function.stop()
        cold, warm = (gigabyte_seconds(function.invoke(event()), megabytes) for _ in range(2))
        extras.append(cold - warm)
    return median(extras)


def games(rig):
    counts, megabytes, runs = a_game(), memory_of("telegram"), []
    with rig.bench() as bench:
        function = bench.functions["telegram"]
        _, ada, *_ = bench.game("/new worst nored turns", PLAYERS)
        extra = cold_extra(function, lambda: ranking(bench, ada), megabytes)
        bench.call_telegram = lambda event: runs.append(function.invoke(event)) or runs[-1].response
        play_by_taps(bench, GAME, PLAYERS)
    warm = mean(gigabyte_seconds(run, megabytes) for run in runs)

    def figure(how, cold_starts, detail=""):
        return Figure(f"1,000 games, {how}", 1000 * dollars(counts, warm, extra, cold_starts), None, "$", detail)

    return [
        figure("a cold start for each round", ROUNDS, f"{milliseconds(warm * 1024 / megabytes)} an invocation"),
        figure("a cold start for each move (the worst case)", counts["moves"]),
        Figure("Peak memory over a whole game, picture included", runs[-1].peak_megabytes, None, "MB"),
    ]


def idle_dollars(bench, name, event, runs_an_hour, counts):
    """With a cold start each hour."""
    function, megabytes, runs = bench.functions[name], memory_of(name), runs_an_hour * HOURS_A_MONTH

    def next_run():
        bench.clock.advance(3600 / runs_an_hour)
        return event

    extra = cold_extra(function, next_run, megabytes)
    warm = mean(gigabyte_seconds(function.invoke(next_run()), megabytes) for _ in range(30))
    return dollars({what: count * runs for what, count in counts.items()}, warm, extra, HOURS_A_MONTH)


def idle(rig):
    world = Counted(0)
    world.clock.advance(60)
    world.counted(world.call_clock, {})
    one_read = {"invocations": 1, "read units": 1, "write units": 0}
    with rig.bench() as bench:
        clock = idle_dollars(bench, "clock", {}, 60, mean_counts([world]))
        warm_ups = idle_dollars(bench, "telegram", {"warm": True}, WARM_UPS_AN_HOUR, one_read)
    detail = f"the clock ${clock:.3f}, and each webhook's warm-ups ${warm_ups:.3f}"
    return Figure("An idle month, with both webhooks' warm-ups", clock + 2 * warm_ups, 0.15, "$", detail)


def measure(rig):
    return [*games(rig), idle(rig)]
