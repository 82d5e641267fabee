"""A crowd taps the board of a real `serve` process on SQLite, while the table's players go on with their moves."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from random import Random
from statistics import median, quantiles

from domain.table.settings import MINUTE
from domain.worst.scoring import LETTERS
from handlers.channels.telegram.updates import sender_from
from handlers.outbox.votes import voters_of
from infra.records.crowd import dread_subject
from infra.records.keys import chat_table_id
from tests.bench.figures import Figure, milliseconds
from tests.bench.rig import DELAY
from tests.bench.serving import games, serving
from tests.handlers.cli.kit import eventually

TAPS, WATCHERS, PLAYERS = 500, 300, 8
BETWEEN_MOVES = 0.4  # seconds, which keeps each player clear of the flood gate


class Answers:
    """Notes when each tap is answered."""

    def __init__(self, world):
        self.world, self.at, self._before = world, {}, world.line.meddle
        world.line.meddle = self._note

    def ask(self, update):
        self.world.telegram.queue(update)
        return update["callback_query"]["id"]

    def wait_for(self, queries):
        eventually(lambda: all(query in self.at for query in queries))
        return max(self.at[query] for query in queries)

    def _note(self, url, body):
        if url.endswith("answerCallbackQuery"):
            self.at[json.loads(body)["callback_query_id"]] = time.perf_counter() + DELAY
        return self._before(url, body)


def _tap(chat, watchers, answers, seconds):
    """At random moments, and some people more than once. Returns each one's last choice."""
    luck, started, chosen, queries = Random(1), time.perf_counter(), {}, []
    for moment in sorted(luck.uniform(0, seconds) for _ in range(TAPS)):
        time.sleep(max(0, started + moment - time.perf_counter()))
        watcher, letter = luck.choice(watchers), luck.choice(LETTERS)
        queries.append(answers.ask(watcher.press_update(f"crowd 1 {letter}", chat)))
        chosen[sender_from(watcher.user.as_json()).player] = {dread_subject(1): letter}
    answers.wait_for(queries)
    return chosen


def _play(chat, replies, answers, seconds):
    """Each in turn changes their ranking in private, and asks for it in the group. The last never ranks."""
    waits, end = {"typed in private": [], "tapped in the group": []}, time.perf_counter() + seconds
    for player in cycle(chat.members[:-1]):
        if time.perf_counter() > end:
            break
        asked = replies.ask(player.update("/rank " + "".join(chat.world.choices.sample(LETTERS, 5))), player.id)
        waits["typed in private"].append(replies.wait_for([player.id]) - asked)
        time.sleep(BETWEEN_MOVES)
        update, asked = player.press_update("move", chat), time.perf_counter()
        waits["tapped in the group"].append(answers.wait_for([answers.ask(update)]) - asked)
        time.sleep(BETWEEN_MOVES)
    return waits


def measure(seconds=MINUTE):
    with serving() as (world, replies), ThreadPoolExecutor(1) as pool:
        (chat,) = games(world, "/new worst nored turns", PLAYERS, 1)
        watchers = [world.friend(f"Watcher {number}", started=False) for number in range(WATCHERS)]
        chat.group.members.update(one.id for one in watchers)
        answers = Answers(world)
        world.start()
        _play(chat, replies, answers, seconds / 10)  # to warm up
        alone = _play(chat, replies, answers, seconds)
        tapping = pool.submit(_tap, chat, watchers, answers, seconds)
        beside, chosen = _play(chat, replies, answers, seconds), tapping.result()
        voters = voters_of(world.app.repository, chat_table_id(chat.id), chat.record)
        chat.members[-1].whisper("/rank ABCDE")
        counted = int(eventually(lambda: chat.text().partition("The crowd of ")[2]).split()[0])
        assert '"ERROR"' not in world.bot.output, world.bot.output
    lost = sum(player not in voters or voters[player].choices != choice for player, choice in chosen.items())
    yield Figure(f"crowd: votes lost, of {TAPS} taps in {seconds:g} s", lost, 0, "", f"{len(chosen)} people")
    yield Figure("crowd: people miscounted by the reveal", abs(counted - len(chosen)), 0, "", f"it said {counted}")
    for way, waits in beside.items():
        for name, statistic in (("median", median), ("p95", lambda times: quantiles(times, n=20)[-1])):
            among, without = statistic(waits), statistic(alone[way])
            detail = f"{milliseconds(among)} and {milliseconds(without)}"
            yield Figure(f"crowd: {name} to a reply, {way}, against none", among / without, 2, "", detail)
