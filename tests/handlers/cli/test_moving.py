"""A running game moves between SQLite and DynamoDB."""

import pytest

from tests.dynamo import TABLE_NAME, moto_table
from tests.handlers.cli.tables import Friends

HOUR = 3600
MOST_MOVES = 100


@pytest.mark.parametrize(("old", "new"), [("", TABLE_NAME), (TABLE_NAME, "")], ids=["to DynamoDB", "to SQLite"])
def test_a_game_moved_mid_round_keeps_its_rankings_and_its_timer_and_ends(cli, monkeypatch, tmp_path, old, new):
    with moto_table():
        monkeypatch.setenv("TABLE_NAME", old)
        friends = Friends("Ada", "Bo", "Cy")
        friends.begin("worst quick nored daily turns")
        friends.whisper("Ada", "/rank A B C D E")
        friends.whisper("Bo", "/rank A B C D E")
        before = friends.shown()
        assert (before["round"], before["waiting_for"]) == (1, ["Cy"])
        assert cli("export", tmp_path / "backup").code == 0

        monkeypatch.setenv("TABLE_NAME", new)
        assert cli("import", tmp_path / "backup").code == 0
        friends.restart()
        assert friends.shown() == before

        told = len(friends.telegram.messages(friends.users["Cy"].id))
        friends.wait(23.5 * HOUR)
        assert len(friends.telegram.messages(friends.users["Cy"].id)) == told + 1, "the reminder"

        friends.whisper("Cy", "/rank A B C D E")
        assert all(player["score"] > 0 for player in friends.shown()["players"])
        for _ in range(MOST_MOVES):
            if (table := friends.shown())["phase"] != "over":
                # Only Ada reads the Victim right, so that there is no tie.
                name = table["waiting_for"][0]
                friends.whisper(name, "/rank A B C D E" if name in ("Ada", table["victim"]) else "/rank B C D E A")
        assert (friends.shown()["phase"], friends.shown()["winners"]) == ("over", ["Ada"])
