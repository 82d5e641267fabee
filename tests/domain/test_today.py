from dataclasses import replace
from datetime import date, datetime
from itertools import combinations

import pytest

from domain.dates import date_of, day_at
from domain.refusals import Refusal, RefusalReason
from domain.today.puzzle import ASKED, FAIR_DEAL, puzzle_for
from domain.today.run import Run, Streak, right_gap
from infra.decks.builtin import builtin_deck
from tests.domain.victims import themed_cards

CARDS, CARDS_NEEDED = themed_cards(500), FAIR_DEAL.cards_needed
DECKS = {"everyday": builtin_deck("everyday").cards, "the fewest": themed_cards(CARDS_NEEDED)}
DAY = 20_800
PUZZLE = puzzle_for(DAY, CARDS)


def moment(text):
    return datetime.fromisoformat(f"{text}Z").timestamp()


def finished(day):
    return Run(day, (0,) * ASKED)


def streak_after(*days):
    streak = Streak()
    for day in days:
        streak = streak.with_run(finished(DAY + day))
    return streak


@pytest.mark.parametrize("cards", DECKS.values(), ids=DECKS)
def test_a_puzzles_cards_lie_apart_and_none_is_asked_twice_in_60_days(cards):
    last_asked = {}
    for day in range(DAY, DAY + 730):
        start, asked = puzzle_for(day, cards)
        assert (len(start), len(asked)) == (3, 6)
        assert start[0].rating < start[1].rating < start[2].rating
        assert all(card.family for card in start + asked)
        assert all(round(abs(one.rating - other.rating), 1) > 5 for one, other in combinations(start + asked, 2))
        assert all(day - last_asked.get(card, 0) > 60 for card in asked)
        last_asked |= dict.fromkeys(asked, day)


def test_the_puzzle_depends_only_on_the_day_and_the_family_cards():
    adult = tuple(replace(card, id=f"x{card.id}", text=f"x{card.text}", family=False) for card in CARDS)
    assert puzzle_for(DAY, adult + CARDS[::-1]) == PUZZLE != puzzle_for(DAY + 1, CARDS)


@pytest.mark.parametrize("cards", [CARDS[: CARDS_NEEDED - 1], [replace(card, rating=50) for card in CARDS]])
def test_a_deck_that_cannot_keep_the_rules_is_refused(cards):
    with pytest.raises(ValueError, match="puzzle"):
        puzzle_for(DAY, cards)


@pytest.mark.parametrize(
    ("zone", "midnight"),
    [
        ("UTC", "2027-07-01T00:00"),
        ("America/New_York", "2027-07-01T04:00"),
        ("Pacific/Kiritimati", "2027-06-30T10:00"),
        ("UTC+05:30", "2027-06-30T18:30"),
        ("UTC-03:00", "2027-07-01T03:00"),
    ],
)
def test_the_day_turns_at_midnight_in_the_persons_zone(zone, midnight):
    assert date_of(day_at(moment(midnight) - 1, zone)) == date(2027, 6, 30)
    assert date_of(day_at(moment(midnight), zone)) == date(2027, 7, 1)


def test_a_missed_card_goes_to_its_right_place_so_everyone_has_the_same_trail():
    right = wrong = Run(DAY)
    for number, card in enumerate(PUZZLE.asked):
        gap = right_gap(number, PUZZLE)
        right, wrong = right.with_guess(gap), wrong.with_guess(0 if gap else 1)
        assert right.trail(PUZZLE) == wrong.trail(PUZZLE)
        assert right.trail(PUZZLE)[gap] == card
    assert (right.marks(PUZZLE), wrong.marks(PUZZLE)) == ((True,) * 6, (False,) * 6)
    assert (right.over, right.card(PUZZLE)) == (True, None)


@pytest.mark.parametrize(
    ("run", "gap", "reason"),
    [
        (Run(DAY), 4, RefusalReason.NO_SUCH_GAP),
        (Run(DAY), -1, RefusalReason.NO_SUCH_GAP),
        (finished(DAY), 0, RefusalReason.TOO_LATE),
    ],
)
def test_a_gap_that_the_trail_lacks_and_a_seventh_try_are_refused(run, gap, reason):
    with pytest.raises(Refusal) as refusal:
        run.with_guess(gap)
    assert refusal.value.why == reason


def test_a_streak_counts_days_in_a_row_and_keeps_its_best():
    assert streak_after(0, 1, 2) == Streak(DAY + 2, 3, 3)
    assert streak_after(0, 1, 2, 4) == Streak(DAY + 4, 1, 3)


def test_a_streak_holds_until_a_whole_day_is_missed():
    assert [streak_after(0, 1).on(DAY + day) for day in range(4)] == [2, 2, 2, 0]


def test_a_run_counts_once_and_only_when_finished():
    assert streak_after(0, 1, 1, 0) == streak_after(0, 1)
    assert Streak().with_run(Run(DAY, (0,) * 5)) == Streak()
