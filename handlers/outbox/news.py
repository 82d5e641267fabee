"""Tells one reader what has happened at a table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple

from domain.days import DayOpened
from domain.events import Event
from domain.table import talk
from domain.table.draft import Happened
from handlers.core.abilities import is_by_phone
from handlers.core.request import Message
from handlers.games.registry import presenter_of
from handlers.messages import ending, happenings
from handlers.outbox import keyboards
from handlers.outbox.audience import Reader, follows_the_table, hears, is_worth_a_text
from handlers.outbox.contexts import language_of
from handlers.outbox.queue import RESULT, REVEAL, post_message
from handlers.wording.context import RenderContext
from handlers.wording.formatter import lines
from infra.records.table import GROUP, EntryKind, TableRecord

MOST_OLD_RESULTS = 3


class _Line(NamedTuple):
    event: Event
    text: str
    about: str = ""


@dataclass(eq=False, repr=False)
class Teller:
    record: TableRecord
    reader: Reader
    now: float
    make_context: Callable[[str], RenderContext]
    typed: bool  # the reader has just typed something, and looks for an answer below it

    def __post_init__(self) -> None:
        self._lines: list[_Line] = []
        self._ringing: list[Event] = []
        self._results: list[str] = []

    @cached_property
    def _has_open_prompt(self) -> bool:
        return keyboards.is_stale(self.record, self.reader.id)

    @cached_property
    def context(self) -> RenderContext:
        context = self.make_context(self.reader.id)
        return context._replace(is_held=context.by_phone)

    @property
    def _needs_own_pictures(self) -> bool:
        """The group's are in a language that is not this player's."""
        contact = self.record.contacts.get(self.reader.id)
        is_foreign = self.context.fmt.language.code != language_of(self.record, GROUP).code
        return is_foreign and contact is not None and not contact.closed

    def tell(self, events: Sequence[Event]) -> None:
        self._ringing = [event for event in events if event.is_reveal and self.reader.id == GROUP]
        if self.record.table.by_day:  # a day's reveals share one ring, and the last day's is the ending
            self._ringing = self._ringing[-1:] if DayOpened() in events else []
        for event in events:
            is_heard = hears(self.record, self.reader, event)
            if event.is_routine and self.record.table.by_day:
                self._keep_for_their_next_prompt(event)
            elif not isinstance(event, Happened):
                self._tell_of_play(event, is_heard)
            elif is_heard and event.what == "ended":
                self._tell_the_ending()
            elif is_heard:
                self._lines.append(_Line(event, happenings.happened(self.context, event)))
        self._end_on_own_result()
        self._post_lines()

    def _end_on_own_result(self) -> None:
        """The computers' turns come in the same message, and would push it off the screen."""
        if self.reader.id == GROUP or len(self._lines) < 2 or self.record.table.by_day or not self.context.fmt.buttons:
            return
        for line in reversed([one for one in self._lines if not isinstance(one.event, Happened)]):
            if result := presenter_of(self.context).result(self.context, line.event):
                if line is not self._lines[-1]:
                    others = (one for one in self._lines if one.about != RESULT)
                    self._lines = [*others, _Line(line.event, result, RESULT)]
                return

    def _keep_for_their_next_prompt(self, event: Event) -> None:
        if self._has_a_part_in(event):
            self._results.append(presenter_of(self.context).result(self.context, event))

    def _has_a_part_in(self, event: Event) -> bool:
        seat = self.record.table.index_of(self.reader.id)
        is_playing = seat is not None and self.record.table.seats[seat].is_active_human
        return is_playing and (not event.is_routine or seat in event.seats_involved)

    def _tell_of_play(self, event: Event, is_heard: bool) -> None:
        if not is_heard and not self._has_a_part_in(event):
            return
        context, presenter = self.context, presenter_of(self.context)
        if (notice := presenter.notice(context, event)).text:
            if is_heard:
                self._post_lines()
                about = f"{context.view.number} {getattr(event, 'round', '')} line" if event.quotation else ""
                self._post("news", notice, about=about, quotes=bool(about))
            return
        caption = presenter.caption(context, event) if context.fmt.pictures else Message("")
        result = presenter.result(context, event) if context.fmt.buttons and not context.view.day else ""
        is_illustrated = bool(caption.text)
        closes_a_prompt = bool(result) and self._has_open_prompt and not is_illustrated
        if closes_a_prompt:
            keyboards.close_with(self.record, self.reader.id, presenter.news(context, event))
            self._has_open_prompt = False
        if is_heard and not is_illustrated:
            about = REVEAL if event.is_reveal and context.by_phone and context.view.day else ""
            self._lines.append(
                _Line(event, result, RESULT) if closes_a_prompt else _Line(event, presenter.news(context, event), about)
            )
            return
        if is_heard or (is_illustrated and self._needs_own_pictures):
            self._post_lines()
            about = f"{context.view.number} {getattr(event, 'round', '')}"
            self._post("picture", caption, about=about, rings=event in self._ringing, quotes=event.holds_writing)
        self._post("news", Message(result), about=RESULT, lazy=not self.typed)

    def _tell_the_ending(self) -> None:
        self._post_lines()
        context, table = self.context, self.record.table
        if not (context.in_group or follows_the_table(self.record, self.reader.id) or self._needs_own_pictures):
            self._post("news", ending.own_ending(context) if table.game else ending.ending(context))
        elif context.fmt.pictures and presenter_of(context).has_pictures and table.game and table.game.log:
            if not context.in_group and (
                results := [one for one in self.record.outbox if one.to == self.reader.id and one.lazy]
            ):
                self._post("news", Message(results[-1].text), about=RESULT)  # no prompt is left for it to open
            shown, quotes = ending.ending(context), bool(talk.writings(table))
            about = f"{table.number} end" if quotes else ""
            self._post("picture", shown, table=table, about=about, quotes=quotes, rings=not self.reader.acted)
        else:
            self._post("news", ending.ending(context), rings=not self.reader.acted and table.game is not None)

    def _post_lines(self) -> None:
        is_their_answer = self.reader.acted and is_by_phone(self.record, self.reader.id)
        results = [one for one in self._results if one]
        del results[1:-MOST_OLD_RESULTS]  # a game's end settles dozens of cards, which would bury their own answer
        self._post("news", Message(lines(*results)), about=REVEAL if is_their_answer else "", lazy=True)
        self._results = []
        told, self._lines = [line for line in self._lines if line.text], []
        is_phone = is_by_phone(self.record, self.reader.id)
        lazy = is_phone and not any(is_worth_a_text(self.record, self.reader, line.event) for line in told)
        if lazy and self.record.table.game is None:
            return
        for about, alike in groupby(told, lambda line: line.about):
            together = list(alike)
            rings = any(line.event in self._ringing for line in together)
            text = self.context.fmt.paragraphs(*(line.text for line in together))
            self._post("news", Message(text), about=about, lazy=lazy, rings=rings)

    def _post(self, kind: EntryKind, message: Message, **fields: Any) -> None:
        post_message(self.record, self.now, self.reader.id, kind, message, direct=self.reader.acted, **fields)
