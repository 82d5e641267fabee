"""Words after /stats, and /settings where there is no table."""

import pytest

from tests.handlers.games.kit import record_of
from tests.kit import play_out


def test_stats_can_be_about_one_player(world):
    chat, ada, bo = world.game("/new trail quick live", 2)
    play_out(chat)
    for reply in (ada.say("/stats bo", chat), ada.whisper("/stats for Bo"), bo.say("/stats me", chat)):
        assert reply.startswith("Bo: won")
        assert "Ada" not in reply
    assert "Your record" in ada.whisper("/stats me")
    assert "Ada: won" in bo.whisper("/stats table")
    for command in ("stats", "fears"):
        assert "“Zed”" in ada.say(f"/{command} Zed", chat)


@pytest.mark.parametrize("way", ["friend", "phone"])
def test_with_no_table_a_zone_is_the_person_s_own(world, way):
    ada = getattr(world, way)("Ada")
    ada.whisper("/settings zone Tokyo")
    assert record_of(ada).hours.zone == "Asia/Tokyo"


def test_with_a_table_it_is_the_table_s(world):
    chat, ada, _ = world.game("/new trail live", 2)
    ada.whisper("/settings zone Tokyo")
    assert (chat.record.table.settings.zone, record_of(ada).hours) == ("Asia/Tokyo", None)
