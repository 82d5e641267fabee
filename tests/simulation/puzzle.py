"""One seeded day of the puzzle: everyone plays a run at once, and a group keeps its board."""

import html
import re

from domain.dates import day_at
from domain.table.settings import HOUR, MINUTE
from domain.today.puzzle import ASKED
from domain.today.run import Run
from domain.trail.gaps import DEALT_CARDS, gap_label
from handlers.outbox.puzzle_runs import SHARDS
from handlers.today.deals import deal_of
from infra.languages import language
from infra.records.codec import decode
from infra.records.keys import puzzle_counts_key
from infra.records.table import TableRecord
from infra.records.today import PuzzleCounts
from tests.handlers.today.kit import streak
from tests.kit import Phone
from tests.simulation.reading import buttons_of, opening, ratings_in, written

MOST_STEPS = 5000
ASKS_AGAIN, TAPS = 0.05, 0.6


class PuzzleDay:
    def __init__(self, world, plan, people, chat):
        self.world, self.plan, self.people, self.chat, self.dice = world, plan, people, chat, world.dice
        self.day = day_at(world.clock.now())
        self.puzzle = deal_of(world.app, self.day)[1]
        self.runs = dict.fromkeys(people, Run(self.day))
        self._finished = set()  # whose last try was acknowledged
        self._readers = {one.number if isinstance(one, Phone) else one.id: one for one in people}
        world.watchers, world.outage_lengths = [self], (5 * MINUTE,)  # so that the day lasts

    def run(self):
        world = self.world
        for _ in range(MOST_STEPS):
            playing = [one for one in self.people if not self.runs[one].over]
            if not playing:
                return self._audit()
            world.clock.advance(self.dice.uniform(0.5, 6))
            world.mishap()
            idle = [one for one in playing if not any(sent.sender is one for sent in world.in_flight)]
            if world.in_flight and (not idle or self.dice.random() < 0.5):
                world.deliver_one()
            else:
                self._act(self.dice.choice(idle))
            world.hear_complaints()
        raise AssertionError(f"the runs have not ended after {MOST_STEPS} steps")

    def written(self, item, sent):
        record = decode(item.body) if item.key.startswith("table/") and sent else None
        if not isinstance(record, TableRecord) or not record.table.game:
            return
        if (run := record.table.game.run).tries == (before := self.runs[sent.sender].tries):
            return
        self.runs[sent.sender] = run
        assert run.tries[:-1] == before, f"{sent.sender.name}'s tries went from {before} to {run.tries}"
        sent.counted += 1
        assert sent.counted == 1, f"{sent.sender.name}'s {sent.words!r} counted {sent.counted} times"
        assert (sent.step, sent.words) == ((len(before),), f"/guess {gap_label(run.tries[-1])}"), "another card's try"

    def acknowledged(self, sent, popup):
        if sent.counted and sent.step == (ASKED - 1,):
            self._finished.add(sent.sender)

    def called(self, call):
        keyboard = (call.params.get("reply_markup") or {}).get("inline_keyboard", [])
        labels = (button["text"] for row in keyboard for button in row)
        text = html.unescape("\n".join((call.params.get("text", ""), *labels)))
        self._check(self._readers.get(call.params.get("chat_id")), text)

    def texted(self, text):
        self._check(self._readers[text.number], text.body)

    def _check(self, reader, text):
        """The group, which is None, is told of no card at all."""
        tried = len(self.runs[reader].tries) if reader else 0
        hidden = {card.rating for card in self.puzzle.asked[tried:]}
        assert not hidden & ratings_in(text), f"a hidden rating is in {text!r}"
        for card in self.puzzle.asked[tried + bool(reader) :]:
            assert opening(self._language(reader), reader, card) not in text, f"{card.text!r} leaked: {text!r}"

    def _language(self, reader):
        return language(self.plan.people[self.people.index(reader) if reader else 0].language)

    def _has_seen(self, player, tried):
        """The next card, or after the last try a message with no card left to place."""
        if isinstance(player, Phone):
            if tried == ASKED:
                return any(f"/{ASKED}" in text for text in player.texts()[-1:])
            return any(written(language(), True, self.puzzle.asked[tried]) in text for text in player.texts())
        if tried == ASKED:
            return any(("today", "remind") in _commands(one) for one in player.messages())
        moments = ((one, {tap.moment for tap in buttons_of(one.buttons).values()}) for one in player.messages())
        return next((one for one, found in moments if (self.day, tried) in found), None)

    def _act(self, player):
        tried, is_phone = len(self.runs[player].tries), isinstance(player, Phone)
        prompt = self._has_seen(player, tried)
        if not prompt or self.dice.random() < ASKS_AGAIN:
            self._open(player)
            return
        gap = gap_label(self.dice.randrange(DEALT_CARDS + tried + 1))
        tap = None
        if not is_phone and self.dice.random() < TAPS:
            data = next(data for data, one in buttons_of(prompt.buttons).items() if one.command == ("guess", gap))
            tap = self.world.telegram.tap(player.user, prompt, data)
        self.world.post(player, f"/guess {gap}", tap, (tried,))

    def _open(self, player):
        """By the board's link, where there is a group."""
        if isinstance(player, Phone) or not self.chat:
            self.world.post(player, "/today")
        elif boards := self._boards():
            self.world.post(player, f"/start {_link(boards[-1]).partition('?start=')[2]}")
        else:
            self.world.tick()
            self.world.post(player, "/today", chat=self.chat)

    def _boards(self):
        return [one for one in self.chat.messages() if _link(one)]

    def _audit(self):
        world, counts = self.world, self.world.weather.counts
        world.deliver_all()
        world.weather.calm = True
        for player in self.people:
            if player not in self._finished or not self._has_seen(player, ASKED):
                world.clock.advance(MINUTE)
                world.post(player, "/today")
                world.deliver_all()
                assert self._has_seen(player, ASKED), f"{player.name} never got the ending"
        world.wait(HOUR)
        world.hear_complaints()
        marks = {player: run.marks(self.puzzle) for player, run in self.runs.items()}
        shards = [world.app.repository.find(puzzle_counts_key(self.day, at), PuzzleCounts) for at in range(SHARDS)]
        counted = [sum(column) for column in zip(*((one.runs, *one.right) for one in shards if one), strict=True)]
        expected = [len(marks), *map(sum, zip(*marks.values(), strict=True))]
        assert counted == expected, f"the day's counts are {counted}, not {expected}"
        for friend in self.chat.members if self.chat else ():
            rows = re.findall(rf"\b{friend.name}\b", self._boards()[-1].text)
            assert len(rows) == 1, f"{friend.name} is on the board {len(rows)} times"
        assert all(streak(player).days == 1 for player in self.people), "a run is in no streak"
        counts.update({"days of the puzzle": 1, "puzzle runs": len(marks)})
        return counts


def _commands(message):
    return [one.command for one in buttons_of(message.buttons).values()]


def _link(message):
    return next((button["url"] for row in message.buttons for button in row if "?start=" in button.get("url", "")), "")
