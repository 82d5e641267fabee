"""/addcard, /removecard, and taking a deck out of the mix."""

import pytest

from handlers.core.errors import InputProblem as Problem
from tests.handlers.commands.kit import lobby_with_sam, offers, on_both_channels, own_cards, says, tap
from tests.kit import Phone


@on_both_channels
@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        ("Rain\nMore rain | 7\nSnow", {"Rain": None, "More rain": 7, "Snow": None}),
        ("Lost keys, 42.5", {"Lost keys": 42.5}),
        ("Lose $1,000", {"Lose $1,000": None}),
        ("The bus won't stop", {"The bus won't stop": None}),
    ],
)
def test_each_line_is_a_card_and_a_number_after_it_is_its_rating(world, channel, typed, cards):
    chat, _, sam = lobby_with_sam(world, channel, "/new trail", 1)
    sam.whisper(f"/addcard {typed}")
    assert own_cards(chat) == cards


def test_one_bad_line_adds_nothing(world):
    chat, ada = world.lobby("/new trail", 1)
    assert says(ada.say("/addcard Rain | 4\nSnow | 400", chat), Problem.BAD_CARD)
    assert own_cards(chat) == {}


@on_both_channels
def test_another_rating_is_asked_about_without_telling_the_old_one_and_only_its_author_is_asked(world, channel):
    chat, _, bo, sam = lobby_with_sam(world, channel, "/new trail")
    sam.whisper("/addcard Lost keys | 42.5")
    assert says(bo.say("/addcard Lost keys | 3", chat), Problem.NOT_YOUR_CARD)

    assert "42" not in sam.whisper("/addcard lost KEYS | 7")
    assert own_cards(chat) == {"Lost keys": 42.5}
    sam.text("ok") if isinstance(sam, Phone) else tap(sam, "yes .*")
    assert own_cards(chat) == {"Lost keys": 7}


@on_both_channels
@pytest.mark.parametrize(("who", "may"), [("Sam", True), ("Ada", True), ("Cy", True), ("Bo", False)])
def test_a_card_is_removed_by_its_author_the_host_or_an_admin(world, channel, who, may):
    chat, *_, sam = lobby_with_sam(world, channel, "/new trail", 3, admin=True)
    sam.whisper("/addcard Lost keys\nLost dog")

    assert says(chat.named(who).whisper("/removecard lost keys"), Problem.NOT_YOUR_CARD) != may
    assert list(own_cards(chat)) == (["Lost dog"] if may else ["Lost keys", "Lost dog"])


@pytest.mark.parametrize(("typed", "problem"), [("lost", Problem.SEVERAL_CARDS), ("found", Problem.NO_SUCH_CARD)])
def test_words_that_fit_no_one_card_remove_none(world, typed, problem):
    chat, ada = world.lobby("/new trail", 1)
    ada.say("/addcard Lost keys\nLost dog", chat)
    assert says(ada.say(f"/removecard {typed}", chat), problem)
    assert len(own_cards(chat)) == 2


def test_with_no_words_it_offers_one_s_own_cards(world):
    chat, ada, bo = world.lobby("/new trail", 2)
    ada.say("/addcard Lost keys", chat)
    bo.say("/addcard Lost dog", chat)
    bo.say("/removecard", chat)

    (offer,) = offers(chat)
    tap(bo, offer, chat)
    assert list(own_cards(chat)) == ["Lost keys"]


def test_a_game_still_begins_when_the_last_card_of_its_deck_was_removed(world):
    chat, ada, _ = world.lobby("/new trail", 2)
    for command in ("/addcard Lost keys | 4", "/deck trail +jokes", "/removecard keys", "/begin"):
        ada.say(command, chat)
    assert (chat.show()["phase"], chat.record.table.deck_names) == ("guess", ("everyday",))


@pytest.mark.parametrize("typed", ["remove jokes", "trail -jokes", "trail without jokes", "Drop Jokes"])
def test_a_deck_is_taken_out_of_the_mix_and_kept(world, typed):
    chat, ada = world.lobby("/new trail", 1)
    for command in ("/addcard Lost keys | 4", "/deck mix jokes"):
        ada.say(command, chat)
    assert chat.record.table.deck_names == ("everyday", "jokes")

    ada.say(f"/deck {typed}", chat)
    assert (chat.record.table.deck_names, len(own_cards(chat))) == (("everyday",), 1)


def test_a_deck_s_name_may_have_a_space_and_a_misspelt_one_gets_the_nearest(world):
    chat, ada = world.lobby("/new trail", 1)
    ada.say("/addcard Lost keys | 4", chat)
    for command in ("/deck trail -jokse", "/deck delete jokse", "/deck export jokse"):
        assert "jokes" in ada.say(command, chat), command

    ada.say("/deck trail after dark", chat)
    tap(ada, "yes .*", chat)
    assert chat.record.table.deck_names == ("after-dark",)
