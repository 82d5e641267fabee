from dataclasses import replace

import pytest

from domain.table.settings import DAY
from handlers.today import deals
from infra.decks import repository
from infra.decks.builtin import builtin_deck
from infra.decks.digest import deck_of
from tests.handlers.today.kit import play, puzzle, run_of, streak, turn_up
from tests.kit import Phone, World


def seated(world, by_phone=False):
    """It is not their turn, so a guess can only be for the puzzle."""
    chat, ada, bo = world.lobby("/new trail slow", 2)
    player = chat.invite(world.phone("Sam")) if by_phone else bo
    ada.say("/begin", chat)
    turn_up(chat, next(card for card in builtin_deck("everyday").cards if not card.family))
    return chat, player


def screen(player):
    return player.texts() if isinstance(player, Phone) else [(one.html, one.buttons) for one in player.messages()]


def rerate(monkeypatch, world, cards, by):
    """The same cards are dealt, from a deck in which some have other ratings."""
    deck = builtin_deck("everyday")
    other = deck_of("everyday", (replace(one, rating=one.rating + by) if one in cards else one for one in deck.cards))
    dealt, by_id = puzzle(world), {card.id: card for card in other.cards}
    changed = dealt._make(tuple(by_id[card.id] for card in part) for part in dealt)
    monkeypatch.setattr(repository, "builtin_deck", lambda name: other if name == "everyday" else builtin_deck(name))
    monkeypatch.setattr(deals, "puzzle_for", lambda *_: changed)


@pytest.mark.parametrize("by_phone", [False, True])
def test_a_prompt_is_the_same_whatever_the_cards_to_come_are_rated(monkeypatch, by_phone):
    def seen(by):
        world = World()
        player = world.phone("Sam") if by_phone else world.friend("Ada")
        rerate(monkeypatch, world, puzzle(world).asked[2:], by)
        for text in ("/today", "A", "B", "/today", "/start", "/guess Z"):
            player.whisper(text)
        assert len(run_of(player).tries) == 2
        return screen(player)

    assert seen(0) == seen(11)


@pytest.mark.parametrize("by_phone", [False, True])
@pytest.mark.parametrize(("place", "tries_before"), [(0, None), (3, None), (8, None), (4, 1), (8, 5)])
def test_nothing_depends_on_the_rating_of_a_card_that_is_undecided_at_a_table(
    monkeypatch, by_phone, place, tries_before
):
    def seen(by):
        world = World()
        card = sum(puzzle(world), ())[place]
        rerate(monkeypatch, world, [card], by)
        chat, player = seated(world, by_phone)
        for text in () if tries_before is None else ("/today", *"A" * tries_before):
            player.whisper(text)
        turn_up(chat, card)
        for text in ("/today",) if tries_before is None else ("A", "/today"):
            assert "face up" in player.whisper(text)
        return screen(player)

    assert seen(0) == seen(11)


def test_a_card_already_placed_is_masked_while_a_table_guesses_at_it(world):
    (chat, ada), card = seated(world), puzzle(world).asked[0]
    play(ada, "O")
    turn_up(chat, card)
    prompt = ada.whisper("/today")
    assert puzzle(world).asked[1].text in prompt
    assert card.text not in prompt
    assert f"was {card.rating}" not in prompt


def test_a_day_that_is_held_up_keeps_the_streak(world):
    chat, ada = seated(world)
    play(ada)
    for _ in range(2):
        world.clock.advance(DAY)
        turn_up(chat, puzzle(world).asked[0])
        ada.whisper("/today")
    chat.members[0].say("/finish", chat)
    chat.members[0].say("/ok", chat)
    world.clock.advance(DAY)
    play(ada)
    assert streak(ada).days == 2


def test_a_board_is_the_same_whatever_the_cards_and_the_guesses_were():
    def board(wrong):
        world = World()
        chat = world.group(world.friends(1))
        (ada,) = chat.members
        ada.say("/today", chat)
        play(ada, "")
        ada.whisper(wrong)
        play(ada, "OOOOO", start="")
        assert not any(card.text in chat.text() or card.emoji in chat.text() for card in sum(puzzle(world), ()))
        return screen(chat)

    first = puzzle(World())
    wrong = [gap for at, gap in enumerate("ABCD") if at != sum(c.rating < first.asked[0].rating for c in first.start)]
    assert board(wrong[0]) == board(wrong[1])
