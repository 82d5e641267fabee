"""What the day's puzzle says outside a run: its result, a group's board and the reminder."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from itertools import count
from typing import NamedTuple

from domain.dates import date_of, midnight_of
from domain.table.hours import tzinfo_of
from domain.today.puzzle import ASKED, Puzzle
from domain.today.run import Run, Streak
from handlers.core.button_data import write_data
from handlers.core.request import Buttons, Message
from handlers.games.today.presenter import NAME, marks_in_a_row
from handlers.messages.choices import ZONES, zone_name
from handlers.wording.context import in_rows
from handlers.wording.formatter import Formatter, lines, sentences
from infra.buttons import Button
from infra.languages import translatable
from infra.records.today import PuzzleCounts, Puzzler, PuzzleResult

FEWEST_TO_COMPARE = 10
MOST_ON_A_BOARD = 30

HELP = translatable("Today’s puzzle: six cards, the same for everyone")
GROUP_HELP = translatable("Today’s puzzle, and how each of you did")
USAGE = translatable(
    "[today] is the day’s puzzle. [today remind 9am] turns a daily reminder on, and [today off] ends it."
)
PUT_ASIDE = translatable("The puzzle is put aside. [today] picks it up.")
REMINDER_OFF = translatable("🔕 No more reminders of the puzzle. [today remind] brings them back.")
NOT_IN_THE_GROUP = translatable("That link is for a group’s own members, so you won’t be on its board.")


class Outlook(NamedTuple):
    """Where a person stands."""

    own: Puzzler
    today: int
    zone: str
    is_own_zone: bool
    reminded: bool


def play_button(fmt: Formatter) -> Button:
    return Button(f"📅 {fmt.label(NAME)}", write_data("today"))


def ending(fmt: Formatter, puzzle: Puzzle, run: Run, others: PuzzleCounts, outlook: Outlook) -> Message:
    own, marks = outlook.own, run.marks(puzzle)
    share, comparison = _signed(fmt, run.day, _result(fmt, marks)), _comparison(fmt, puzzle, marks, others)
    days = _streak(fmt, own.streak_until(own.latest))
    first = max(outlook.today, own.run.day)
    coming = next(day for day in count(first) if not own.run_on(day).over)
    is_waiting = coming == outlook.today
    tomorrow = waiting(fmt, own.run_on(coming), 0) if is_waiting else _next_puzzle(fmt, coming, outlook)
    if not fmt.buttons:
        offer = "" if outlook.reminded else fmt.say("For a daily reminder, text [today remind].")
        zone = "" if outlook.is_own_zone or is_waiting else _how_to_set_the_zone(fmt)
        return Message(lines(share, comparison, sentences(days, tomorrow, zone, offer)))
    result = lines(_title(fmt, run.day), _result(fmt, marks), days)
    copy = Button(fmt.label("📋 Copy to share"), copy=lines(share, fmt.link("start=today")), style="primary")
    more = ((play_button(fmt),),) if is_waiting else () if outlook.is_own_zone else _zone_button(fmt)
    return Message(fmt.paragraphs(result, comparison, tomorrow), ((copy, _switch(fmt, outlook.reminded)), *more))


def which_zone(fmt: Formatter) -> Message:
    zones = [Button(zone_name(zone), write_data("me", f"zone {zone}")) for zone in ZONES]
    return Message(_how_to_set_the_zone(fmt), in_rows(zones, 3))


def waiting(fmt: Formatter, run: Run, streak: int) -> str:
    """Where the day's run and the streak stand."""
    if run.over:
        stands = fmt.say("📅 You’ve done today’s puzzle.")
    elif run.tries:
        left = ASKED - len(run.tries)
        stands = fmt.count("📅 Today’s puzzle has {n} card left.", "📅 Today’s puzzle has {n} cards left.", left)
    else:
        stands = fmt.say("📅 Today’s puzzle is waiting for you.")
    return sentences(stands, _days(fmt, streak) if streak else "")


def record(fmt: Formatter, own: Puzzler, today: int) -> str:
    """For /stats."""
    best, days = own.streak_until(own.latest).best, own.days_running(today)
    return sentences(waiting(fmt, own.run_on(today), 0), _streak(fmt, Streak(today, days, best)) if best else "")


def reminder(fmt: Formatter, run: Run, streak: int, is_last: bool) -> Message:
    last = fmt.say("If you don’t play, this is the last reminder.") if is_last else ""
    if fmt.buttons:
        return Message(sentences(waiting(fmt, run, streak), last), ((play_button(fmt), _switch(fmt, True)),))
    # Translators: STOP is the phone carriers' own word, and stays in English.
    how = fmt.say("Text [today] to play, or [today off] for no reminders. STOP opts out.")
    return Message(sentences(_signed(fmt, run.day, waiting(fmt, run, streak)), last, how))


def reminder_set(fmt: Formatter, first: float | None, zone: str, is_own_zone: bool) -> Message:
    """`first` is when it will first come, if they named a time."""
    if first is None:
        return Message(
            fmt.say("🔔 I’ll remind you daily at about this time, outside your quiet hours. [today off] ends it.")
        )
    time = fmt.language.time(datetime.fromtimestamp(first, tzinfo_of(zone)))
    text = fmt.say("🔔 I’ll remind you daily at {time} ({zone}). [today off] ends it.", time=time, zone=zone_name(zone))
    return Message(text) if is_own_zone else Message(sentences(text, _how_to_set_the_zone(fmt)), _zone_button(fmt))


def board(fmt: Formatter, table_id: str, day: int, results: Sequence[PuzzleResult], is_past: bool) -> Message:
    """The best first, and among equals whoever finished first. Namesakes are numbered, as at a table."""
    seen: Counter[str] = Counter()
    named = []
    for one in (one for one in results if one.day == day):
        seen[one.name.casefold()] += 1
        number = seen[one.name.casefold()]
        named.append((one.marks, one.name if number == 1 else f"{one.name} {number}"))
    rows = [f"{_result(fmt, marks)} {fmt.name(name)}" for marks, name in sorted(named, key=lambda one: -sum(one[0]))]
    played = fmt.count("{n} has played.", "{n} have played.", len(rows)) if rows else fmt.say("Nobody has played yet.")
    how = fmt.say("Six cards, one try at each, in private. Play by this button, and your result shows here.")
    buttons: Buttons = ((Button(fmt.label("📅 Play"), url=fmt.link(f"start=today_{table_id}"), style="primary"),),)
    heading = lines(_title(fmt, day), played if rows or not is_past else "")
    return Message(fmt.paragraphs(heading, fmt.at_most(rows, MOST_ON_A_BOARD), how), buttons)


def old_board(fmt: Formatter, day: int) -> str:
    return _title(fmt, day)


def _signed(fmt: Formatter, day: int, words: str) -> str:
    return fmt.label("Could Be Worse, {date}: {result}", date=_date(fmt, day), result=words)


def _title(fmt: Formatter, day: int) -> str:
    return fmt.say("📅 <b>The puzzle of {date}</b>", date=_date(fmt, day))


def _date(fmt: Formatter, day: int) -> str:
    return fmt.language.date(date_of(day))


def _result(fmt: Formatter, marks: Sequence[bool]) -> str:
    return f"{marks_in_a_row(fmt, marks)} {sum(marks)}/{ASKED}"


def _next_puzzle(fmt: Formatter, day: int, outlook: Outlook) -> str:
    if outlook.is_own_zone and day == outlook.today + 1:
        return fmt.say("A new puzzle comes at midnight.")
    time = fmt.clock(midnight_of(day, outlook.zone), outlook.zone)
    if day == outlook.today + 1:
        return fmt.say("A new puzzle comes at {time}.", time=time)
    return fmt.say("Your next puzzle is that of {date}.", date=_date(fmt, day))


def _how_to_set_the_zone(fmt: Formatter) -> str:
    return fmt.say("To use your own time zone: [me zone Paris].")


def _zone_button(fmt: Formatter) -> Buttons:
    return ((Button(fmt.label("🌍 Set my time zone"), write_data("today", "zone")),),)


def _comparison(fmt: Formatter, puzzle: Puzzle, marks: Sequence[bool], others: PuzzleCounts) -> str:
    if others.runs + 1 < FEWEST_TO_COMPARE:
        return "" if fmt.brief else fmt.say("Once ten have played, [today] shows how the others did.")
    heading = fmt.count("Of {n} other player, these got each card:", "Of {n} others, these got each card:", others.runs)
    shares = [fmt.language.percent(right / others.runs) for right in others.right]
    if fmt.brief:
        return f"{heading} {', '.join(shares)}."
    rows = zip(marks, shares, puzzle.asked, strict=True)
    return lines(
        heading,
        *(f"{marks_in_a_row(fmt, [mark])} {fmt.bold(share)} {fmt.short(card.face, 28)}" for mark, share, card in rows),
    )


def _streak(fmt: Formatter, streak: Streak) -> str:
    best = fmt.say("Your best is {best}.", best=streak.best) if streak.best > streak.days else ""
    return sentences(_days(fmt, streak.days), best)


def _days(fmt: Formatter, days: int) -> str:
    return fmt.count("🔥 Your streak: {n} day.", "🔥 Your streak: {n} days.", days)


def _switch(fmt: Formatter, is_on: bool) -> Button:
    if is_on:
        return Button(fmt.label("🔕 No reminders"), write_data("today", "off"))
    return Button(fmt.label("🔔 Remind me daily"), write_data("today", "remind"))
