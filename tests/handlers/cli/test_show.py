import json

from infra.records.keys import chat_table_id, table_key
from infra.stores.base import Item
from infra.stores.sqlite import SqliteStore
from tests.handlers.cli.tables import Friends


def test_a_table_is_shown_by_its_chat_or_its_id_with_no_token(cli, monkeypatch):
    friends = Friends("Zoë", "Bo")
    friends.begin("trail")
    monkeypatch.setenv("TELEGRAM_BOT_USERNAME", "a_bot_whose_token_is_not_here")
    ran = cli("show", friends.group.id)
    table = json.loads(ran.out)
    assert (ran.code, table["game"], table["phase"]) == (0, "trail", "guess")
    assert [player["name"] for player in table["players"]] == ["Zoë", "Bo"]
    assert cli("show", chat_table_id(friends.group.id)) == ran


def test_a_topic_is_a_table_of_its_own(cli):
    friends = Friends("Ada", "Bo", "Cy", kind="forum")
    friends.telegram.add_topic(friends.group, 42)
    friends.begin("worst", topic=42)
    assert json.loads(cli("show", friends.group.id, "--topic", 42).out)["game"] == "worst"
    assert f"no game for chat {friends.group.id}" in cli("show", friends.group.id).complaint(1)
    assert "no game for topic 7" in cli("show", "--topic", 7, friends.group.id).complaint(1)


def test_looking_creates_no_store(cli, sqlite_path):
    assert "SQLITE_PATH" in cli("show", -100).complaint(1)
    assert not sqlite_path.exists()


def test_an_item_from_a_later_release_gets_one_line(cli, sqlite_path):
    SqliteStore(sqlite_path).restore(Item(table_key(chat_table_id(-100)), 1, b"\x09"))
    assert "format 9" in cli("show", -100).complaint(1)
