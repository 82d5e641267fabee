"""Which decks a table may use, and the order in which it meets their cards."""

from dataclasses import replace

import pytest

from domain.cards import Card
from domain.refusals import RefusalReason as Why
from handlers.core.errors import InputProblem as Problem
from infra.decks import repository as decks
from infra.decks.builtin import builtin_deck
from infra.decks.digest import deck_of
from tests.handlers.channels.sms.kit import code_in, names_at
from tests.handlers.commands.kit import cards_in_play, csv_of, says, tap, upload
from tests.handlers.kit import MINUTE
from tests.kit import World, play_out


def first_five(chat, host):
    """Of a new game of Worst Case, which is then finished."""
    host.say("/begin", chat)
    seen = [cards_in_play(chat)[card].text for card in chat.record.table.game.scenarios]
    host.say("/finish", chat)
    host.say("/rematch", chat)
    chat.world.wait(2 * MINUTE)
    return seen


def test_a_group_sees_no_card_again_until_it_has_been_through_the_deck(world):
    chat, ada, *_ = world.lobby("/new worst nored")
    games = len(builtin_deck("scenarios").cards) // 5
    seen = [text for _ in range(games) for text in first_five(chat, ada)]
    assert len(set(seen)) == 5 * games
    assert len(set(first_five(chat, ada))) == 5


def test_seen_cards_stay_seen_when_their_deck_is_edited(world):
    chat, ada, *_ = world.lobby("/new worst nored")
    header, *rows = csv_of(20).splitlines()
    upload(chat, ada, "ours.csv", b"\n".join([header, *rows[:15]]))
    ada.say("/deck worst ours", chat)
    seen = first_five(chat, ada) + first_five(chat, ada)

    upload(chat, ada, "ours.csv", b"\n".join([header, *reversed(rows)]))
    seen += first_five(chat, ada) + first_five(chat, ada)

    assert len(set(seen)) == 20


def test_a_release_with_other_cards_changes_no_game_in_progress(world, monkeypatch):
    chat, *_ = world.game("/new trail quick", 2)
    before = chat.show(), cards_in_play(chat)
    edited = deck_of("everyday", [replace(card, rating=100 - card.rating) for card in before[1][:50]])
    monkeypatch.setattr(decks, "builtin_deck", lambda name: edited)
    world.restart()

    assert (chat.show(), cards_in_play(chat)) == before
    assert play_out(chat)["winners"]


@pytest.mark.parametrize("command", ["/new trail quick", "/new worst"])
def test_a_game_begun_before_cards_had_labels_finishes_with_its_own_cards(world, monkeypatch, command):
    def unlabelled(name):
        cards = builtin_deck(name).cards[::-2]
        return deck_of(name, [Card(card.id, f"{card.text}, once", card.rating, card.emoji) for card in cards])

    with monkeypatch.context() as release:
        release.setattr(decks, "builtin_deck", unlabelled)
        chat, *_ = world.game(command, 3)
        board = chat.show()
    world.restart()

    assert chat.show() == board
    assert play_out(chat)["winners"]
    assert cards_in_play(chat) == unlabelled(chat.record.table.deck_names[0]).cards


def turn_on_after_dark(chat, host):
    assert host.say("/deck trail after-dark", chat)
    assert chat.record.table.settings.trail_decks == ("everyday",)
    tap(host, "yes .*", chat)


def test_after_dark_takes_the_host_s_word_that_all_are_adults(world):
    chat, ada, bo = world.lobby("/new trail", 2)
    assert says(bo.say("/deck trail after-dark", chat), Why.NOT_HOST)
    ada.say("/deck trail after-dark", chat)
    assert says(tap(bo, "yes .*", chat), Problem.NOT_YOUR_QUESTION)

    turn_on_after_dark(chat, ada)
    ada.say("/begin", chat)
    assert cards_in_play(chat) == builtin_deck("after-dark").cards


def test_a_table_has_either_after_dark_or_sms_players_and_says_why(world):
    chat, ada, _ = world.lobby("/new trail", 2)
    sam, code = world.phone("Sam"), code_in(ada.say("/invite", chat))
    turn_on_after_dark(chat, ada)
    assert says(sam.text(f"JOIN {code} Sam"), Why.ADULT_DECK_NO_SMS)
    assert says(ada.say("/invite", chat), Why.ADULT_DECK_NO_SMS)

    ada.say("/deck trail everyday", chat)
    sam.text(f"JOIN {code} Sam")
    assert says(ada.say("/deck trail after-dark adults", chat), Why.SMS_NO_ADULT_DECK)
    assert (names_at(chat)[-1], chat.record.table.deck_names) == ("Sam", ("everyday",))


def test_a_deployment_can_disable_after_dark_even_where_it_was_on():
    world = World()
    chat, ada, _ = world.lobby("/new trail", 2)
    turn_on_after_dark(chat, ada)
    world.env["AFTER_DARK"] = "off"
    world.restart()

    ada.say("/new trail", chat)
    chat.invite(world.phone("Sam"))
    assert says(ada.say("/deck trail after-dark", chat), Problem.ADULT_DECK_DISABLED)
    assert "after-dark" not in ada.say("/deck", chat)
    ada.say("/begin", chat)
    assert (names_at(chat)[-1], chat.record.table.deck_names) == ("Sam", ("everyday",))


def test_a_mix_of_decks_that_overlap_deals_each_card_once(world):
    chat, ada, *_ = world.lobby("/new worst nored")
    upload(chat, ada, "some.csv", csv_of(8))
    upload(chat, ada, "more.csv", csv_of(10))
    ada.say("/deck worst some more", chat)
    assert len(set(first_five(chat, ada) + first_five(chat, ada))) == 10


def test_a_game_says_so_when_its_deck_was_deleted_in_another_topic(world):
    forum = world.group(world.friends(2), kind="forum")
    chat, ada = forum.in_topic(7), forum.members[0]
    chat.open("/new trail")
    upload(chat, ada, "ours.csv", csv_of(20))
    ada.say("/deck trail ours", chat)
    ada.say("/deck delete ours now", forum)
    world.wait(2 * MINUTE)
    assert "ours" in ada.say("/begin", chat)
    assert chat.record.table.deck_names == ("everyday",)


@pytest.mark.parametrize(("begun", "other"), [("trail", "worst"), ("worst", "trail")])
def test_beginning_one_game_leaves_the_other_s_own_decks_picked(world, begun, other):
    chat, ada, *_ = world.lobby(f"/new {begun}")
    upload(chat, ada, "ours.csv", csv_of(20))
    ada.say(f"/deck {other} ours", chat)
    ada.say("/begin", chat)
    ada.say("/finish", chat)
    ada.say(f"/new {other}", chat)

    assert chat.record.table.deck_names == ("ours",)


def test_a_table_forgets_the_seen_cards_of_decks_that_are_long_gone(world):
    chat, ada, *_ = world.lobby("/new worst nored")
    for number in range(15):
        upload(chat, ada, f"deck-{number}.csv", csv_of(6, f"Mishap {number}"))
        ada.say(f"/deck worst deck-{number}", chat)
        first_five(chat, ada)
        ada.say(f"/deck delete deck-{number} now", chat)
    assert len(chat.record.table.dealt) == 12
