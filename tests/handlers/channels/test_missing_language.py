"""Telegram may leave `language_code` out. The last one seen stands, and then English."""


def spaniard(world, started):
    friend = world.friend("Ana", started=False)
    friend.user.language = "es"
    if started:
        friend.whisper("/start")
    return friend


def test_a_group_s_first_table_takes_the_language_seen_in_private(world):
    ana = spaniard(world, started=True)
    chat, ana.user.language = world.group([ana]), None
    ana.say("/new trail live", chat)
    assert chat.record.table.settings.language == "es"


def test_a_first_start_takes_the_language_seen_in_a_group(world):
    ana = spaniard(world, started=False)
    ana.say("/new trail live", world.group([ana]))
    ana.user.language = None
    untagged = ana.whisper("/rules")
    ana.user.language = "es"
    assert untagged == ana.whisper("/rules") != world.friend("Bo").whisper("/rules")


def test_with_none_ever_seen_it_is_english(world):
    ana = world.friend("Ana", started=False)
    chat, ana.user.language = world.group([ana]), None
    assert ana.whisper("/start") == world.friend("Bo", started=False).whisper("/start")
    ana.say("/new trail live", chat)
    assert chat.record.table.settings.language == "en"
