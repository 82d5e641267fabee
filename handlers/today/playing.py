"""A run. Each try is stored before anything is sent, and whatever was not delivered is sent by the next message."""

import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from domain.refusals import Refusal, RefusalReason
from domain.table.playing import DOUBLE_TAP
from domain.today.puzzle import ASKED, Puzzle
from domain.today.run import Run
from handlers.core.errors import InputError
from handlers.core.request import Answer, IncomingMessage, Message, saying
from handlers.games.trail.placement import read_move
from handlers.messages import general, puzzle
from handlers.messages.refusals import refusal
from handlers.outbox.contexts import formatter_for, popup_formatter
from handlers.ports.app import App
from handlers.tables.people import undecided_cards, update_person
from handlers.today import boards, counts, reminders
from handlers.today.days import puzzle_of, streak_before, todays_run
from infra.failures import GiveUp, SendFailed
from infra.logs import log
from infra.records.items import Person
from infra.records.today import Puzzler

GUESSES_REMEMBERED = 3 * ASKED


@dataclass(eq=False, repr=False)
class PuzzleRequest:
    app: App
    incoming: IncomingMessage
    person: Person

    def __post_init__(self) -> None:
        self.sender, self.now = self.incoming.sender, self.app.clock.now()
        self.fmt, self.run = formatter_for(self.app, self.incoming), todays_run(self.app.repository, self.person)

    @property
    def own(self) -> Puzzler:
        return self.person.today

    def open(self) -> Answer:
        """Begins the day's run, or shows where it stands."""
        if self._is_held():
            return self._hold()

        def opened(own: Puzzler) -> Puzzler:
            run = own.run.on(self.run.day)
            return replace(own, run=run, asked=self.now, since=own.since if run == own.run else self.now)

        if not self.run.over:
            self._change(opened)
        return self._show(resumed=True)

    def guess(self) -> Answer:
        incoming, run = self.incoming, self.run
        if incoming.id in self.own.guesses:
            return self._catch_up()
        if run != self.own.run or (incoming.moment and incoming.moment.game != run.day):
            return self._closed()
        if incoming.command.verb == "pass":
            return self._decline(puzzle.NO_PASS)
        if incoming.is_tap and incoming.moment != (run.day, len(run.tries)):
            return self._catch_up()
        if incoming.is_tap and run.tries and DOUBLE_TAP[0] <= self.now - self.own.since < DOUBLE_TAP[1]:
            return Answer(popup=refusal(popup_formatter(incoming), Refusal(RefusalReason.DOUBLE_TAP)), refused=True)
        if not incoming.is_tap and not self._has_seen_the_card():
            return self._too_soon()
        try:
            after = run.with_guess(read_move(incoming.command).gap)
        except (Refusal, InputError) as error:
            return Answer(messages=[Message(refusal(self.fmt, error))], refused=True)
        if self._is_held():
            return self._hold()
        self._change(lambda own: self._with_try(own, after) if own.run == run else own)
        if incoming.id not in self.own.guesses:  # another message took this card's try meanwhile
            return Answer() if incoming.is_tap else self._decline(puzzle.UNSEEN)
        return self._show(resumed=False)

    def _with_try(self, own: Puzzler, run: Run) -> Puzzler:
        guesses = (*own.guesses, self.incoming.id)[-GUESSES_REMEMBERED:]
        streak = streak_before(own, run.day).with_run(run)
        return replace(own, run=run, streak=streak, since=self.now, asked=self.now, guesses=guesses)

    def _has_seen_the_card(self) -> bool:
        typed_at, since = self.incoming.typed_at, int(self.own.since)
        # An edit keeps its first date, which may be the very second in which it took the last card.
        is_early = typed_at is not None and (typed_at <= since if self.incoming.edited else typed_at < since)
        return not is_early and not self._is_undelivered()

    def _is_undelivered(self) -> bool:
        return self.own.prompted != self.run

    def _too_soon(self) -> Answer:
        if not self._is_undelivered():
            return self._decline(puzzle.UNSEEN)
        return self._hold() if self._is_held() else self._show(resumed=True, lead=self.fmt.say(puzzle.UNSEEN))

    def _catch_up(self) -> Answer:
        """For a repeat of a try that was taken: the first may have stopped short at any point."""
        if self.run == self.own.run and self._is_undelivered():
            return self._hold() if self._is_held() else self._show(resumed=False)
        if self.run.over:
            self._count()
            self._publish()
        return Answer(popup=refusal(popup_formatter(self.incoming), Refusal(RefusalReason.OLD_BUTTON)))

    def _closed(self) -> Answer:
        self._change(lambda own: replace(own, asked=0) if own.run.day < self.run.day else own)
        return self._decline(puzzle.CLOSED)

    def _is_held(self) -> bool:
        """Even with its text masked, a card that is new to them would be known for the one at their table."""
        unseen = self._puzzle.asked[len(self.run.tries) :] + (() if self.run == self.own.run else self._puzzle.start)
        return any(card.text in self._withheld for card in unseen)

    def _hold(self) -> Answer:
        day = self.run.day
        self._change(lambda own: replace(own, streak=streak_before(own, day), excused=day, since=self.now, asked=0))
        return saying(self.fmt.say(puzzle.HELD))

    def _decline(self, sentence: str) -> Answer:
        if self.incoming.is_tap:
            return Answer(popup=popup_formatter(self.incoming).say(sentence), alert=True, refused=True)
        return Answer(messages=[Message(self.fmt.say(sentence))], refused=True)

    def _show(self, resumed: bool, lead: str = "") -> Answer:
        run = self.run = self.own.run
        sheet = puzzle.Sheet(self._puzzle, run, self._withheld)
        if run.over:
            self._count()
            others = counts.others(self.app, run.day, run.marks(self._puzzle))
            message = puzzle.ending(
                self.fmt, sheet, self.own.streak, others, reminders.is_on(self.app.repository, self.sender)
            )
        else:
            is_new = not self.own.guesses and "place" not in self.person.taught
            message = puzzle.prompt(self.fmt, sheet, is_new, resumed)
        message = message._replace(text=self.fmt.paragraphs(lead, message.text))
        is_owed = bool(run.tries) and self._is_undelivered()
        if resumed and not (lead or is_owed or self.fmt.buttons):  # as a plain reply, which is rationed against loops
            self._note_delivery(run, 0)
            answer = saying(message)
        else:
            answer = self._send(sheet, message)
        if run.over:
            self._publish()
        return answer

    def _send(self, sheet: puzzle.Sheet, message: Message) -> Answer:
        """The new message goes first: if it fails, the old buttons are still there to ask for it again."""
        channel, address = self.app.channels[self.sender.address.channel], self.sender.address
        try:
            sent = channel.tell(address, message)
        except SendFailed as failure:
            log("reply_failed", logging.WARNING, why=str(failure))
            if self.sender.by_phone and isinstance(failure, GiveUp) and failure.cause == "rejected":
                return saying(message)  # over a cap, the notice takes its place
            return Answer(popup=popup_formatter(self.incoming).say(general.TRY_AGAIN))
        for old, prompted in self._note_delivery(sheet.run, 0 if sheet.run.over else sent).items():
            with suppress(SendFailed):
                channel.reword(address, old, puzzle.outcome(self.fmt, sheet, prompted))
        return Answer()

    def _note_delivery(self, run: Run, live: int) -> dict[int, Run]:
        """Returns the messages whose buttons are now out of date, with the run as each showed it."""
        stale: dict[int, Run] = {}

        def delivered(own: Puzzler) -> Puzzler:
            if own.run != run:  # overtaken by the next try
                stale[live] = run
                return own
            if own.prompt != live:
                stale[own.prompt] = own.prompted
            return replace(own, prompt=live, prompted=run, since=own.since if own.prompted == run else self.now)

        self._change(delivered)
        return {message: shown for message, shown in stale.items() if message}

    def _count(self) -> None:
        if self.own.published != self.run.day:
            counts.count_run(self.app.repository, self.run.day, self.sender.person, self.run.marks(self._puzzle))

    def _publish(self) -> None:
        if self.own.published != self.run.day:
            boards.publish(self.app, self.sender, self.person)
            self._change(lambda own: replace(own, published=self.run.day) if own.run == self.run else own)

    def _change(self, change: Callable[[Puzzler], Puzzler]) -> None:
        self.person = update_person(self.app.repository, self.sender, lambda one: replace(one, today=change(one.today)))

    @cached_property
    def _puzzle(self) -> Puzzle:
        return puzzle_of(self.app, self.run.day)

    @cached_property
    def _withheld(self) -> frozenset[str]:
        return undecided_cards(self.app, self.sender, besides="") if self.person.tables else frozenset()
