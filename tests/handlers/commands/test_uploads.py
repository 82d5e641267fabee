"""A group's own decks, from the file to the end of a game."""

import re

import pytest

from domain.refusals import RefusalReason as Why
from handlers.core.errors import InputProblem as Problem
from infra.decks.limits import MAX_CARDS, MAX_FILE_BYTES
from infra.stores.dynamo import DynamoStore
from infra.stores.sqlite import SqliteStore
from tests.dynamo import REGION, TABLE_NAME, moto_table
from tests.handlers.commands.kit import ask_to_upload, cards_in_play, csv_of, own_decks, preview, says, tap, upload
from tests.handlers.kit import DAY, MINUTE
from tests.infra.decks.test_files import read_deck
from tests.kit import World, make_a_move, play_out


@pytest.fixture(params=["sqlite", "dynamodb"])
def store(request, tmp_path):
    if request.param == "sqlite":
        yield SqliteStore(tmp_path / "decks.sqlite3")
    else:
        with moto_table():
            yield DynamoStore(TABLE_NAME, region=REGION)


@pytest.mark.parametrize(("game", "options"), [("trail", "quick"), ("worst", "quick nored")])
def test_an_uploaded_deck_is_played_to_the_end(store, game, options):
    world = World(store)
    chat, ada, *_ = world.lobby(f"/new {game} {options}")
    assert "40 cards" in preview(chat, ada, "Our Trip.csv", csv_of(40))
    assert own_decks(chat) == {}
    tap(ada, "upload save.*")
    ada.say(f"/deck {game} our-trip", chat)
    ada.say("/begin", chat)
    world.restart()

    assert play_out(chat)["winners"]
    assert {card.text[:6] for card in cards_in_play(chat)} == {"Mishap"}
    assert "Mishap number" in chat.text()


def test_the_largest_deck_fits_either_store(store):
    chat, ada, _ = World(store).lobby("/new trail", 2)
    upload(chat, ada, "big.csv", csv_of(MAX_CARDS))
    ada.say("/deck trail big", chat)
    ada.say("/begin", chat)
    assert len(cards_in_play(chat)) == MAX_CARDS


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (csv_of(MAX_CARDS + 1), "at most 3,000 cards"),
        (b"x" * (MAX_FILE_BYTES + 1), "larger than 2 MB"),
        (b"text,rating\nFine,3\n<b>Odd</b>,<i>lots", "Row 3"),
        (b"", "is empty"),
    ],
    ids=["too many", "too large", "a bad row", "empty"],
)
def test_a_bad_file_is_refused_by_its_cause_and_the_old_deck_stays(world, content, cause):
    chat, ada, _ = world.lobby("/new trail", 2)
    upload(chat, ada, "ours.csv", csv_of(20))
    assert cause in ada.upload("ours.csv", content)
    assert own_decks(chat) == {"ours": 20}


def test_only_the_newest_preview_can_be_confirmed_and_cancel_changes_nothing(world):
    chat, ada, _ = world.lobby("/new trail", 2)
    preview(chat, ada, "first.csv", csv_of(20))
    old_confirm = ada.tap_update("Confirm")
    ada.upload("second.csv", csv_of(30))

    assert "out of date" in world.deliver(old_confirm)["body"]
    tap(ada, "upload cancel.*")
    assert own_decks(chat) == {}


def test_the_right_to_upload_is_checked_at_each_step(world):
    chat, ada, bo, _ = world.lobby("/new trail")
    ada.say("/deck", chat)
    assert says(ask_to_upload(chat, bo), Why.NOT_HOST)
    assert says(ask_to_upload(chat, world.friend("Outsider")), Why.STRANGER)
    assert says(bo.upload("ours.csv", csv_of(20)), Problem.NO_UPLOAD_LINK)

    preview(chat, ada, "ours.csv", csv_of(20))
    ada.say("/leave", chat)
    assert says(tap(ada, "upload save.*"), Why.NOT_HOST)
    assert own_decks(chat) == {}


def test_decks_are_private_to_their_group_and_shared_by_its_topics(world):
    ada, bo = world.friends(2)
    forum, other = world.group([ada, bo], kind="forum"), world.group([ada, bo], title="Work")
    upload(forum.in_topic(7), ada, "ours.csv", csv_of(20))

    assert "ours" in ada.say("/deck", forum.in_topic(8))
    assert "ours" not in ada.say("/deck", other)
    assert says(ada.say("/deck trail ours", other), Problem.NO_SUCH_DECK)
    assert says(ada.say("/deck export ours", other), Problem.NO_SUCH_DECK)


@pytest.mark.parametrize("change", ["replace", "delete"])
def test_a_game_in_progress_keeps_its_cards(world, change):
    chat, ada, _ = world.lobby("/new trail quick", 2)
    upload(chat, ada, "ours.csv", csv_of(30))
    ada.say("/deck trail ours", chat)
    ada.say("/begin", chat)
    make_a_move(chat, ada)
    before = chat.show(), cards_in_play(chat)

    if change == "replace":
        upload(chat, ada, "ours.csv", csv_of(12, "Other"))
    else:
        ada.say("/deck delete ours", chat)
        tap(ada, "yes .*", chat)
    world.restart()

    assert own_decks(chat) == ({"ours": 12} if change == "replace" else {})
    assert (chat.show(), cards_in_play(chat)) == before
    assert play_out(chat)["winners"]
    ada.say("/rematch", chat)
    ada.say("/begin", chat)
    assert len(cards_in_play(chat)) != 30


def test_a_small_or_unrated_deck_is_refused_with_what_it_needs(world):
    chat, ada, *_ = world.lobby("/new trail")
    upload(chat, ada, "small.csv", csv_of(9))
    upload(chat, ada, "plain.txt", csv_of(30, rated=False))

    assert says(ada.say("/deck trail plain", chat), Problem.DECK_NOT_FOR_TRAIL)
    world.wait(2 * MINUTE)
    ada.say("/deck trail small", chat)
    assert re.findall(r"\d+", ada.say("/begin", chat)) == ["9", "16"]
    ada.say("/deck mix everyday", chat)
    ada.say("/begin", chat)
    assert chat.record.table.deck_names == ("small", "everyday")


def test_an_export_is_of_an_own_deck_between_games_and_keeps_formulas_and_markup_as_text(world):
    texts = ["=SUM(A1:A9) is your tax bill", "@everyone sees <b>it</b> & laughs", "+1 arrives uninvited"]
    chat, ada, _ = world.lobby("/new trail", 2)
    for text in texts:
        assert text in ada.say(f"/addcard {text} | 12.5", chat)
    assert says(ada.say("/deck export everyday", chat), Problem.BUILT_IN_DECK)
    ada.say("/begin", chat)
    assert says(ada.say("/deck export jokes", chat), Problem.EXPORT_DURING_GAME)
    ada.say("/finish", chat)
    world.wait(2 * MINUTE)
    ada.say("/deck export jokes", chat)

    assert chat.last.file_name == "jokes.csv"
    assert not any(line[0] in "=+@" for line in chat.last.file.decode("utf-8-sig").splitlines())
    assert [(card.text, card.rating) for card in read_deck(chat.last.file, "jokes.csv")] == [(t, 12.5) for t in texts]


def test_addcard_adds_one_card_once_and_one_tap_mixes_it_in(world):
    chat, ada, bo, _ = world.lobby("/new worst")
    update = bo.update("/addcard Sam does the speech", chat)
    world.deliver(update)
    world.deliver(update)
    assert says(bo.say("/addcard Sam sings | 250", chat), Problem.BAD_CARD)
    assert own_decks(chat) == {"jokes": 1}

    tap(ada, r"deck worst \+jokes", chat)
    ada.say("/begin", chat)
    assert cards_in_play(chat)[-1].text == "Sam does the speech"


def test_between_games_only_the_last_host_or_an_admin_replaces_or_deletes_a_deck(world):
    ada, bo, admin = world.friends(3)
    chat = world.group([ada, bo, admin], admins=[admin])
    chat.open("/new trail")
    upload(chat, ada, "ours.csv", csv_of(20))
    ada.say("/finish", chat)
    world.wait(2 * MINUTE)

    assert says(bo.say("/deck delete ours now", chat), Why.NOT_HOST)
    assert says(ask_to_upload(chat, bo), Why.NOT_HOST)
    assert own_decks(chat) == {"ours": 20}
    admin.say("/deck delete ours now", chat)
    assert own_decks(chat) == {}


def test_the_same_joke_again_keeps_its_rating_and_old_copies_that_were_never_dealt_soon_go(world):
    chat, ada, bo = world.lobby("/new trail", 2)
    ada.say("/addcard 🎤 Sam does the speech | 42.5", chat)
    bo.say("/addcard sam does the speech", chat)
    ada.say("/deck trail +jokes", chat)
    ada.say("/begin", chat)
    joke = cards_in_play(chat)[-1]
    assert (joke.text, joke.rating, joke.emoji) == ("Sam does the speech", 42.5, "🎤")

    for number in range(5):
        bo.say(f"/addcard Joke {number}", chat)
    world.wait(3 * DAY)
    world.store.purge(world.clock.now())
    world.restart()

    assert sum(item.key.startswith(f"deck/{chat.record.group}/") for item in world.store.scan()) == 2
    assert cards_in_play(chat)[-1] == joke
