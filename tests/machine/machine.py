"""People come, go, dawdle and do as the bot says. After each thing that they do, the bot is held to its word."""

import re
from collections import Counter
from contextlib import ExitStack
from random import Random

from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from domain.table.playing import REPEAT_SECONDS
from domain.table.settings import DAY, HOUR, MINUTE
from domain.table.timing import deadline
from handlers.dispatch.registry import COMMANDS
from tests.kit import Phone
from tests.kit.trials import TrialWorld
from tests.machine.advice import advice_in
from tests.machine.cast import Cast
from tests.machine.promises import Credit, Deadlines, Notices
from tests.machine.screens import Screens

GAMES = (
    *("trail anytime", "trail quick turns", "trail together"),
    *("worst anytime", "worst quick turns", "worst nored anytime", "worst wild turns", "worst duo", "worst party"),
)
SETTINGS = (
    *("settings live", "settings daily", "settings slow", "settings quiet 22-8", "settings quiet 11:00-15:00"),
    *("settings quiet off", "settings zone Tokyo", "settings lock on", "settings lock off"),
    *("me quiet 9:00-18:00", "me quiet 23-7", "me zone Chicago", "me quiet off"),
)
QUESTIONS = ("status", "help", "games", "settings", "deck", "me", "invite", "nudge", "begin", "ok", "stats", "rules")
TALK = ("why I was there", "laugh", "unsay", "object", "vote yes", "vote no")
THE_SAME_AT_ANY_TIME = ("rules", "games", "solo", "today", "me", "forget", "help", "menu", "fears")
# These would make the cast unreadable, so they are tried but never kept.
NEVER_KEPT = ("language", "forget", "name")


class Players(RuleBasedStateMachine):
    def __init__(self, venue, game, salt, counts=None):
        super().__init__()
        counts = Counter() if counts is None else counts
        self.counts, self.story, self.offers, self.exit = counts, [], [], ExitStack()
        self.world = self.exit.enter_context(TrialWorld().watched())
        self.cast = cast = Cast(self.world, venue, game)
        self.screens = Screens(self.world, cast.friends, cast.phones, cast.chat)
        self.screens.news()
        self.deadlines, self.notices, self.credit = (kind(cast, counts) for kind in (Deadlines, Notices, Credit))
        self.salt, self.tried, self.dice = salt, set(), Random(salt)

    def teardown(self):
        self.exit.close()

    @initialize(number=st.integers(0, 2**32))
    def sit_down(self, number):
        """Hypothesis picks the rules. It would keep picking the same few people, so a die does the rest."""
        cast, self.dice = self.cast, Random(f"{self.salt} {number}")
        self.send(cast.first, cast.opening, cast.chat)
        if not cast.is_alone:
            self.send(
                cast.first, self.dice.choice(("settings live", "settings daily", "settings quiet 22-8")), cast.chat
            )
            others = cast.people[1:]
            for person in self.dice.sample(
                others, min(cast.table.most, cast.table.fewest + self.dice.randrange(3)) - 1
            ):
                self.come_in(person)
            if self.dice.random() < 0.8:
                self.send(cast.first, "begin", cast.chat)

    @rule()
    def join(self):
        """Also how a seat is taken over."""
        cast = self.cast
        absent = [one for one in cast.people if not cast.table.is_attending(cast.ids[one])]
        self.come_in(self.dice.choice(absent or cast.people))

    @rule()
    def leave(self):
        self.anyone_sends("leave")

    @rule()
    def kick_or_readmit(self):
        table = self.cast.table
        verb, seats = (
            ("readmit", table.kicked) if table.kicked and self.dice.random() < 0.7 else ("kick", table.attending)
        )
        self.host_sends(f"{verb} {self.dice.choice(seats).name}" if seats and self.dice.random() < 0.8 else verb)

    @rule()
    def change_a_setting(self):
        setting = self.dice.choice(SETTINGS)
        (self.host_sends if setting.startswith("settings") and "lock" not in setting else self.anyone_sends)(setting)

    @rule()
    def run_the_game(self):
        cast, table = self.cast, self.cast.table
        another = f"new {self.dice.choice(GAMES)}" if cast.chat else "rematch"
        if table.stage == "playing":
            choices = ("resume",) if table.paused else ("skip", "skip", "skip", "pause", "addbot", "addbot", "finish")
        else:
            choices = ("begin", "begin", "begin", "addbot", another) if table.is_open else ("rematch", another)
        self.host_sends(self.dice.choice(choices))

    @rule()
    def ask(self):
        self.anyone_sends(self.dice.choice(("status", "help", self.dice.choice(QUESTIONS))))

    @rule()
    def talk(self):
        """Mostly by someone who may, as chance alone would seldom find them."""
        cast, tries = self.cast, [(person, text) for person in self.cast.people for text in TALK]
        for _ in range(2):
            offered = [
                (one, text) for one, text in tries if COMMANDS[text.split()[0]].offered(cast.table, cast.ids[one])
            ]
            person, text = self.dice.choice(offered if offered and self.dice.random() < 0.8 else tries)
            self.send(person, text, self.place_for(person))

    @rule()
    def let_time_pass(self):
        clock, due = self.world.clock, deadline(self.cast.table)
        spans = (MINUTE, 4 * MINUTE, 3 * HOUR, 10 * HOUR, 3 * DAY)
        end = (
            due + self.dice.choice((-MINUTE, 1, 1, 1))
            if due and self.dice.random() < 0.7
            else clock.now() + self.dice.choice(spans)
        )
        self.wait_until(end)

    def wait_until(self, end):
        clock = self.world.clock
        while clock.now() < end:
            timers = [item.due for item in self.world.store.scan() if item.due is not None]
            clock.advance(min(end, max(clock.now() + MINUTE, min(timers, default=end))) - clock.now())
            self.world.tick()
            self.hold_to_its_word("time passes", by_the_clock=True)

    @rule()
    def play(self):
        for _ in range(self.dice.randrange(1, 6)):
            if awaited := self.cast.at(self.cast.table.awaited()):
                self.move(person := self.dice.choice(awaited))
                for _ in range(3 if self.cast.table.by_day else 0):  # the rest of a visit
                    if self.cast.is_asked(person):
                        self.move(person)

    @rule()
    def move_unasked(self):
        self.move(self.dice.choice(self.cast.people))

    @rule()
    def follow_advice(self):
        """Also what was advised a while ago, which may by now be refused."""
        for _ in range(self.dice.randrange(1, 4)):
            if offers := [
                one
                for one in self.offers[-12:]
                if not any(word in (one.text + one.data).lower() for word in NEVER_KEPT)
            ]:
                advice = self.dice.choice(offers)
                self.do(advice.person, lambda advice=advice: self.follow(advice), repr(advice)[:70], advice.shown.chat)

    def come_in(self, person):
        cast = self.cast
        if cast.is_alone or (cast.chat and person in cast.friends):
            self.send(person, "join", cast.chat)
            return
        if cast.record.invite_expires <= self.world.clock.now() + MINUTE:
            self.host_sends("invite")
        code = cast.record.invite
        self.send(person, f"JOIN {code} {person.name}" if isinstance(person, Phone) else f"start j_{code}")

    def move(self, person):
        table = self.cast.table
        moves = {
            "guess": (f"guess {self.dice.choice('ABCD')}",) * 4 + ("pass",),
            "worse": (f"worse {self.dice.choice('12')} {self.dice.choice('ABCDE')}", "pass", "worse B in the rain"),
            "rank": ("rank " + "".join(self.dice.sample("ABCDE", 5)),),
        }
        text = self.dice.choice(moves.get(table.ask(table.index_of(self.cast.ids[person])).phase or "guess", ("next",)))
        self.send(person, text, None if table.secret_moves else self.place_for(person))

    def anyone_sends(self, text):
        person = self.dice.choice(self.cast.people)
        self.send(person, text, self.place_for(person))

    def host_sends(self, text):
        cast = self.cast
        host = next((one for one in cast.people if cast.ids[one] == cast.table.host), None)
        person = host if host and self.dice.random() < 0.85 else self.dice.choice(cast.people)
        self.send(person, text, self.place_for(person))

    def place_for(self, person):
        stays_in_the_group = person in self.cast.friends and (not person.user.started or self.dice.random() < 0.6)
        return self.cast.chat if stays_in_the_group else None

    def send(self, person, text, chat=None):
        chat = chat if person in self.cast.friends else None
        self.do(person, lambda: self.world.typed(person, text, chat), f"{text} {'in the group' * bool(chat)}", chat)

    def follow(self, advice):
        if advice.data:
            return self.world.telegram.tap(advice.person.user, advice.shown.message, advice.data)
        chat = advice.shown.chat if advice.person in self.cast.friends else None
        return self.world.typed(advice.person, advice.text, chat)

    def do(self, person, write, what, chat):
        self.world.clock.advance(self.world.pause)
        if any(item.due is not None and item.due <= self.world.clock.now() for item in self.world.store.scan()):
            self.world.tick()
            self.hold_to_its_word("time passes", by_the_clock=True)
        if re.search("(?i)new|invite", what) and self.would_open_another_table(write):
            return
        verdict = self.world.do(write())
        self.counts["messages and taps"] += 1
        self.counts["refusals"] += verdict.refused
        self.hold_to_its_word(f"{person.name}: {what} {verdict.why}", person, chat, verdict)

    def would_open_another_table(self, write):
        """Deadlines and notices are matched to the one shared table."""
        records = self.world.try_out(write()).records
        return any(table != self.cast.table_id and not record.table.private for table, record in records.items())

    def hold_to_its_word(self, what, actor=None, chat=None, verdict=None, by_the_clock=False):
        cast, before, news = self.cast, self.cast.table, self.screens.news()
        cast.look()
        self.story += [f"> {what}", *(f"  {getattr(one.reader, 'name', 'group')}: {one.text!r}" for one in news)]
        before = before or cast.table
        expired = before.moment != cast.table.moment and (by_the_clock or "skip" in what.lower().split()[1:2])
        try:
            assert not (verdict and verdict.refused and verdict.changed), f"a refusal changed {verdict.changed}"
            self.deadlines.check(before, news, by_the_clock)
            self.notices.check(before, news, actor, expired)
            self.credit.check(before, actor)
            self.try_all_advice(news, actor if chat else None)
        except AssertionError as error:
            error.add_note("\n".join(self.story[-25:]))
            raise

    def try_all_advice(self, news, asker):
        found = [advice for shown in news for advice in advice_in(shown, self.cast, asker)]
        self.offers += self.dice.sample(found, min(4, len(found)))
        # One of each kind for each person, as a prompt's buttons differ only in their letter.
        self.dice.shuffle(found)
        started = {friend.user: friend.user.started for friend in self.cast.friends}
        for advice in {(one.person, one.verb, bool(one.data), one.shown.chat): one for one in found}.values():
            if advice.verb in THE_SAME_AT_ANY_TIME:
                key = (advice.person, advice.text or advice.data, advice.shown.chat, self.cast.table.kicked)
                if key in self.tried:
                    continue
                self.tried.add(key)
            now = self.world.clock.now()
            self.world.clock.advance(REPEAT_SECONDS)  # nobody reads and answers in no time
            verdict = self.world.try_out(self.follow(advice))
            self.world.clock.time = now
            self.counts["advice followed"] += 1
            assert not verdict.refused, (
                f"refused ({verdict.why or verdict.answer.popup or verdict.answer.messages}): {advice}"
            )
        for user, had_started in started.items():
            user.started = had_started
        self.screens.news()  # the puzzle answers even a trial


def run(venue, game, number, examples, steps):
    """Returns how much was checked."""
    counts = Counter()
    chosen = settings(
        max_examples=examples,
        stateful_step_count=steps,
        database=None,
        deadline=None,
        phases=(Phase.generate,),  # a failure comes with its story, and shrinking would take minutes
        suppress_health_check=list(HealthCheck),
        report_multiple_bugs=False,
    )
    run_state_machine_as_test(seed(number)(lambda: Players(venue, game, number, counts)), settings=chosen)
    return counts


TABLES = (
    *((venue, game) for game in GAMES for venue in ("group", "by link", "group", "by phone")),
    *((venue, game) for game in ("solo", "trail", "worst") for venue in ("telegram alone", "phone alone")),
)
