"""Latency against the baseline. The two take turns, so that a busy moment falls on both."""

import json
import time
from statistics import median
from urllib.parse import unquote_plus

from handlers.games.registry import presenter_of
from handlers.outbox.contexts import context_for
from infra.records.keys import table_key
from infra.records.table import GROUP
from infra.telegram.standin.endpoint import webhook_event
from tests.bench.figures import Figure, milliseconds
from tests.kit import ENV, play_out

COLD_SAMPLES, WARM_SAMPLES, WARM_UP = 41, 41, 3
RECEIPT = "1\ufe0f\u20e3"  # in any language


def ranking(bench, player):
    update = player.update("/rank " + "".join(bench.choices.sample("ABCDE", 5)))
    return webhook_event(update, ENV["TELEGRAM_WEBHOOK_SECRET"])


def as_text(params):
    """A picture comes as a form, whose fields are all strings."""
    if "photo" not in params:
        return params
    markup = params["reply_markup"]
    markup = json.loads(markup) if isinstance(markup, str) else markup
    return {"chat_id": int(params["chat_id"]), "text": params["caption"], "reply_markup": markup}


def both(bench, chat, player):
    """One ranking, to the real bot and then to the baseline, which sends the reply first."""
    item = bench.store.get(table_key(chat.record.group))
    bench.store.restore(item._replace(key="baseline", due=None))
    event = ranking(bench, player)
    ours = bench.functions["telegram"].invoke(event)
    messages = sorted((as_text(params) for _, params in ours.calls), key=lambda params: params["chat_id"] != player.id)
    theirs = bench.functions["baseline"].invoke(event | {"messages": messages})
    assert RECEIPT in messages[0]["text"]
    assert sum("text" in params for _, params in theirs.calls) == len(messages)
    return ours, theirs


def first_reply(run):
    return min(at for at, params in run.calls if RECEIPT in unquote_plus(str(params.get("text"))))


def last_message(run):
    return max(at for at, _ in run.calls)


def compared(name, pairs, moment, target):
    return against(name, *(median(map(moment, runs)) for runs in zip(*pairs, strict=True)), target)


def first_to_rank(bench, language="en"):
    """At a new table of four, some minutes in, so that the move also edits the group's board."""
    chat, ada, *_ = bench.game("/new worst nored turns", 4)
    ada.user.language = language
    bench.clock.advance(5 * 60)
    return chat, ada


def first_replies(bench, starts):
    """Each of `starts` is a language, and an event that the new process gets first."""
    function = bench.functions["telegram"]
    for language, first_event in starts:
        function.stop()
        event = ranking(bench, first_to_rank(bench, language)[1])
        if first_event:
            function.invoke(first_event)
        yield first_reply(function.invoke(event))


def drawing_seconds(bench):
    """In this process, each reveal of a four-player game with red cards."""
    chat, *_ = bench.game("/new worst turns", 4)
    play_out(chat)
    context = context_for(bench.app, chat.record.group, chat.record, GROUP, bench.clock.now())
    for round in range(1, context.view.round + 1):
        started = time.perf_counter()
        presenter_of(context).picture(context, round, ())
        yield time.perf_counter() - started


def first_rankings(bench, samples, cold):
    for _ in range(samples):
        chat, ada = first_to_rank(bench)
        yield both(bench, chat, ada)
        for function in bench.functions.values() if cold else ():
            function.stop()


def last_rankings(bench, samples):
    for _ in range(samples):
        chat, *others, last = bench.game("/new worst nored turns", 6)
        for player in others:
            player.whisper("/rank ABCDE")
        ours, theirs = both(bench, chat, last)
        assert len({params["chat_id"] for _, params in ours.calls}) == 7
        yield ours, theirs


def against(name, ours, theirs, target):
    return Figure(name, ours / theirs, target, "", f"{milliseconds(ours)} against {milliseconds(theirs)}")


def measure(rig):
    with rig.bench() as bench:
        cold = list(first_rankings(bench, 1 + COLD_SAMPLES, cold=True))[1:]
        warm = list(first_rankings(bench, WARM_UP + WARM_SAMPLES, cold=False))[WARM_UP:]
        wide = list(last_rankings(bench, WARM_UP + WARM_SAMPLES // 2))[WARM_UP:]
        warmed = list(first_replies(bench, [("en", {"warm": True})] * (COLD_SAMPLES // 2)))
        by_language = list(first_replies(bench, [("en", None), ("ru", None)] * COLD_SAMPLES))
        drawing = list(drawing_seconds(bench))
    ours, theirs = (max(run.peak_megabytes for run in runs) for runs in zip(*cold, strict=True))
    warm_move = median(first_reply(run) for run, _ in warm)
    return [
        compared("New process, to a typed ranking's reply", cold, first_reply, 0.85),
        Figure("Its peak memory", ours, 100, "MB", f"against {theirs:.0f} MB"),
        against("The same in Russian, against English", median(by_language[1::2]), median(by_language[::2]), 1.05),
        against("First move after a warm-up, against a warm move", median(warmed), warm_move, 1.3),
        compared("Warm, to a move's first reply", warm, first_reply, None),
        compared("Warm, a move that writes to 6 players and the group", wide, last_message, 0.25),
        against("Drawing a reveal, warm, against a warm move", median(drawing), warm_move, 2),
        Figure(
            "CPU in a warm move, with the AWS and HTTP clients", median(run.cpu for run, _ in warm) * 1000, None, "ms"
        ),
    ]
