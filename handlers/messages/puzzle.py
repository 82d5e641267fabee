"""All that the day's puzzle says."""

from collections.abc import Sequence
from typing import NamedTuple

from domain.cards import Card, rating_of
from domain.today.puzzle import ASKED, Puzzle, date_of
from domain.today.run import Run, Streak
from domain.trail.gaps import gaps_between
from handlers.core.button_data import write_data
from handlers.core.request import Buttons, Message
from handlers.games.trail import placement
from handlers.wording.formatter import Formatter, lines, sentences
from infra.buttons import Button
from infra.languages import translatable
from infra.records.today import PuzzleCounts, PuzzleResult

FEWEST_TO_COMPARE = 10
MOST_ON_A_BOARD = 30
LONGEST_NAME = 24

NAME = translatable("Today’s puzzle")
HELP = translatable("Today’s puzzle: six cards, the same for everyone")
GROUP_HELP = translatable("Today’s puzzle, and how each of you did")
HELD = translatable(
    "One of today’s cards is face up in one of your games, and the puzzle would give its rating away. "
    "Send [today] once it has been played. Your streak is safe."
)
CLOSED = translatable("That puzzle closed at midnight, so I didn’t use your guess. [today] has the new one.")
UNSEEN = translatable("That was sent before this card reached you, so I didn’t use it.")
NO_PASS = translatable("The puzzle has no passing, and a guess can’t hurt. Pick a range.")
HOW_TO_GUESS = translatable("For today’s puzzle, send a letter, like [guess B].")
USAGE = translatable("[today] is the day’s puzzle. [today remind] turns a daily reminder on, and [today off] ends it.")
REMINDER_ON = translatable(
    "🔔 I’ll remind you daily at about this time, outside your quiet hours. [today off] ends it."
)
REMINDER_OFF = translatable("🔕 No more reminders of the puzzle. [today remind] brings them back.")
NOT_IN_THE_GROUP = translatable("That link is for a group’s own members, so you won’t be on its board.")


class Sheet(NamedTuple):
    """A run, and the texts of the cards whose ratings its player must not be shown."""

    puzzle: Puzzle
    run: Run
    withheld: frozenset[str]

    @property
    def trail(self) -> list[Card]:
        return [Card("", "", one.rating) if one.text in self.withheld else one for one in self.run.trail(self.puzzle)]


def play_button(fmt: Formatter) -> Button:
    return Button(f"📅 {fmt.label(NAME)}", write_data("today"))


def prompt(fmt: Formatter, sheet: Sheet, is_new: bool, resumed: bool) -> Message:
    """`is_new` is for someone who has never placed a card."""
    run, trail, number = sheet.run, sheet.trail, len(sheet.run.tries)
    card, progress = sheet.puzzle.asked[number].face, fmt.say("Card {number} of {all}", number=number + 1, all=ASKED)
    goal = "" if number else fmt.say("Six cards, one try at each, and the same for everyone today.")
    teaching = placement.lesson(fmt) if is_new and not number else ""
    if fmt.brief:
        opening = lines(sentences(f"{fmt.say(NAME)}.", goal), placement.first_cards(fmt, trail)) if resumed else ""
        ask = sentences(f"{progress}: {fmt.card(card)}.", teaching)
        how = fmt.say("Reply with a letter.") if resumed else ""
        return Message(lines(opening or _verdict(fmt, sheet), ask, placement.lettered_gaps(fmt, trail), how))
    heading = fmt.dot.join(filter(None, (f"📅 {fmt.bold(progress)}", _squares(fmt, run.marks(sheet.puzzle)))))
    ask = lines(heading, fmt.bold(fmt.card(card)), sentences(fmt.say("How bad is that?"), teaching))
    buttons = placement.gap_buttons(
        fmt, trail, lambda label, gap: Button(label, write_data("guess", gap, "", run.day, number))
    )
    return Message(fmt.paragraphs(goal or _verdict(fmt, sheet), ask), buttons, placement.own_trail(fmt, trail))


def outcome(fmt: Formatter, sheet: Sheet, prompted: Run) -> str:
    """What the prompt that was sent at `prompted` shrinks to."""
    if prompted.day != sheet.run.day:
        return _title(fmt, prompted.day)
    number = len(prompted.tries)
    card, marks = sheet.puzzle.asked[number], sheet.run.marks(sheet.puzzle)
    if number >= len(marks) or card.text in sheet.withheld:
        return fmt.card(card.face)
    return f"{'✅' if marks[number] else '❌'} {fmt.card(card)}: {fmt.bold(fmt.rating(card.rating))}"


def ending(fmt: Formatter, sheet: Sheet, streak: Streak, others: PuzzleCounts, reminded: bool) -> Message:
    day, marks = sheet.run.day, sheet.run.marks(sheet.puzzle)
    share = _signed(fmt, day, _result(fmt, marks))
    comparison, days = _comparison(fmt, sheet, others), _streak(fmt, streak)
    tomorrow = fmt.say("A new puzzle comes at midnight.")
    if not fmt.buttons:
        offer = "" if reminded else fmt.say("For a daily reminder, text [today remind].")
        return Message(lines(_verdict(fmt, sheet), share, comparison, sentences(days, offer or tomorrow)))
    result = lines(_title(fmt, day), _result(fmt, marks), days)
    copy = Button(fmt.label("📋 Copy to share"), copy=lines(share, fmt.link("start=today")), style="primary")
    return Message(
        fmt.paragraphs(_verdict(fmt, sheet), result, comparison, tomorrow), ((copy, _switch(fmt, reminded)),)
    )


def waiting(fmt: Formatter, run: Run, streak: int) -> str:
    """For a greeting."""
    if run.over:
        return fmt.say("📅 You’ve done today’s puzzle.")
    if run.tries:
        left = ASKED - len(run.tries)
        return fmt.count("📅 Today’s puzzle has {n} card left.", "📅 Today’s puzzle has {n} cards left.", left)
    return sentences(fmt.say("📅 Today’s puzzle is waiting for you."), _days(fmt, streak) if streak > 1 else "")


def reminder(fmt: Formatter, run: Run, streak: int, is_last: bool) -> Message:
    last = fmt.say("If you don’t play, this is the last reminder.") if is_last else ""
    if fmt.buttons:
        return Message(sentences(waiting(fmt, run, streak), last), ((play_button(fmt), _switch(fmt, True)),))
    # Translators: STOP is the phone carriers' own word, and stays in English.
    how = fmt.say("Text [today] to play, or [today off] for no reminders. STOP opts out.")
    return Message(sentences(_signed(fmt, run.day, waiting(fmt, run, streak)), last, how))


def reminder_set(fmt: Formatter, on: bool) -> Message:
    return Message(fmt.say(REMINDER_ON if on else REMINDER_OFF))


def board(fmt: Formatter, table_id: str, day: int, results: Sequence[PuzzleResult], is_past: bool) -> Message:
    """The best first, and among equals whoever finished first."""
    ranked = sorted((one for one in results if one.day == day), key=lambda one: -sum(one.marks))
    rows = [f"{_result(fmt, one.marks)} {fmt.name(one.name[:LONGEST_NAME])}" for one in ranked]
    played = fmt.count("{n} has played.", "{n} have played.", len(rows)) if rows else fmt.say("Nobody has played yet.")
    how = fmt.say("Six cards, one try at each, in private. Play by this button, and your squares show here.")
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


def _squares(fmt: Formatter, marks: Sequence[bool]) -> str:
    return "".join(("🟥🟩" if fmt.emoji else "-+")[right] for right in marks)


def _result(fmt: Formatter, marks: Sequence[bool]) -> str:
    return f"{_squares(fmt, marks)} {sum(marks)}/{ASKED}"


def _verdict(fmt: Formatter, sheet: Sheet) -> str:
    *earlier, gap = sheet.run.tries
    card, trail = sheet.puzzle.asked[len(earlier)], Run(sheet.run.day, tuple(earlier)).trail(sheet.puzzle)
    if card.text in sheet.withheld:
        return ""
    return placement.verdict(fmt, card, gaps_between(map(rating_of, trail))[gap], sheet.run.marks(sheet.puzzle)[-1])


def _comparison(fmt: Formatter, sheet: Sheet, others: PuzzleCounts) -> str:
    if others.runs + 1 < FEWEST_TO_COMPARE:
        return "" if fmt.brief else fmt.say("Once ten have played, [today] shows how the others did.")
    heading = fmt.count("Of {n} other player, these got each card:", "Of {n} others, these got each card:", others.runs)
    shares = [fmt.language.percent(right / others.runs) for right in others.right]
    if fmt.brief:
        return f"{heading} {', '.join(shares)}."
    rows = zip(sheet.run.marks(sheet.puzzle), shares, sheet.puzzle.asked, strict=True)
    return lines(
        heading,
        *(f"{_squares(fmt, [mark])} {fmt.bold(share)} {fmt.short(card.face, 28)}" for mark, share, card in rows),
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
