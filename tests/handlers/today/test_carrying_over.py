"""A run that is stored in its player's own item, as releases did before runs had tables."""

from dataclasses import replace

import pytest

from domain.dates import day_at
from domain.table.settings import DAY
from domain.today.puzzle import CLOSE_DEAL, puzzle_for
from domain.today.run import Run, Streak, right_gap
from handlers.core.request import Message
from infra.buttons import Button
from infra.records.address import Address, phone_address
from infra.records.items import Person, Question
from infra.records.keys import person_key, puzzle_key
from infra.records.today import PuzzleDay, Puzzler
from infra.twilio.gsm import to_gsm
from tests.handlers.today.kit import live, person_of, play, run_of, streak
from tests.kit import Phone


def left_at(player, tried, **more):
    """With a streak of four days before this one. Returns the day's puzzle."""
    world, is_phone = player.world, isinstance(player, Phone)
    address = phone_address(player.number) if is_phone else Address("telegram", str(player.id))
    now, deck = world.clock.now(), world.app.decks.builtin_for_play("everyday")
    day = day_at(now)
    puzzle, is_over = puzzle_for(day, deck.cards, CLOSE_DEAL), tried == 6
    run = Run(day, tuple(right_gap(number, puzzle) for number in range(tried)))
    buttons = ((Button("Old", f"guess||{day}|{tried}|A"),),)
    prompt = 0 if is_phone or is_over else world.app.channels["telegram"].tell(address, Message("A card", buttons))
    days = Streak(day - 1, 4, 9).with_run(run)
    own = Puzzler(
        run=run, streak=days, since=now, asked=now, prompt=prompt, prompted=run, published=day - (not is_over)
    )
    world.app.repository.overwrite(puzzle_key(day), PuzzleDay(deck.digest))
    person = Person("sam") if is_phone else person_of(player)
    world.app.repository.overwrite(person_key(address.person), replace(person, today=own, **more))
    return puzzle


@pytest.mark.parametrize("first", ["A", "/today", "/status"])
def test_a_run_goes_on_with_the_cards_that_it_was_dealt(player, first):
    puzzle = left_at(player, 4)
    reply, tried = player.whisper(first), 4 + (first == "A")
    assert to_gsm(puzzle.asked[tried].text) in to_gsm(reply)
    assert reply.count(" of 6") == 1
    assert "streak: 5 days. Your best is 9" in play(player, "O" * (6 - tried), start="")


def test_a_button_that_was_sent_makes_its_guess(world):
    puzzle = left_at(ada := world.friend("Ada"), 2)
    old = ada.last
    ada.tap("Old")
    assert run_of(ada).tries[2:] == (0,)
    assert puzzle.asked[2].text in old.text
    assert [puzzle.asked[3].text in one.text for one in live(ada)] == [True]


def test_a_question_that_was_asked_is_answered_with_the_puzzle(world):
    ada = world.friend("Ada")
    left_at(ada, 2, question=Question("m", ("guess", "B"), world.clock.now(), ("todayspuzzles", "a" * 13)))
    question = Message("Which?", ((Button("The puzzle", "which|todayspuzzles|||m"),),))
    world.app.channels["telegram"].tell(Address("telegram", str(ada.id)), question)
    ada.tap("The puzzle")
    assert run_of(ada).tries[2:] == (1,)


def test_a_finished_run_is_not_played_again_and_its_streak_goes_on(world, player):
    left_at(player, 6)
    assert "6/6" in player.whisper("/today")
    player.whisper("/me zone Pacific/Pago_Pago")
    assert "6/6" in player.whisper("/today")
    world.clock.advance(DAY)
    play(player)
    assert (streak(player).days, streak(player).best) == (6, 9)
