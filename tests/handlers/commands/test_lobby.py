"""From adding the bot to a begun game, and from its end to the next."""

import pytest

from domain.refusals import RefusalReason as Why
from tests.handlers.commands.kit import offers, says, tap
from tests.handlers.kit import waiting
from tests.kit import play_out


def test_adding_the_bot_explains_it_and_leads_to_a_game_by_taps_alone(world):
    ada, bo = world.friends(2)
    chat = world.group([ada, bo])
    world.deliver(world.telegram.add_bot(chat.group, ada.user))
    assert "Pain Trail" in chat.last.text
    assert "Worst Case" in chat.last.text

    for friend, button in ((ada, "new"), (ada, "new trail live"), (bo, "join"), (ada, "begin")):
        tap(friend, button, chat)

    assert chat.show()["phase"] == "guess"
    assert waiting(chat) == ["Ada"]


def test_the_lobby_is_one_message_edited_in_place(world):
    chat, _, bo, _ = world.lobby("/new worst")
    tap(bo, "leave", chat)

    (lobby,) = chat.messages()
    assert offers(chat)[:2] == ["join", "leave"]
    assert "Cy" in lobby.text
    assert "Bo" not in lobby.text


@pytest.mark.parametrize(
    ("label", "pace"),
    [
        ("Pain Trail, now", "live"),
        ("Pain Trail, over days", "daily"),
        ("Worst Case, now", "live"),
        ("Worst Case, over days", "daily"),
    ],
)
def test_the_menu_preselects_a_form_that_suits_the_pace(world, label, pace):
    chat = world.group(world.friends(1))
    chat.members[0].say("/new", chat)
    chat.members[0].tap(label, chat)

    table = chat.record.table
    assert not any(vars(table.options).values())
    assert (table.settings.pace, table.by_day) == (pace, pace == "daily")


@pytest.mark.parametrize("game", ["trail", "worst"])
def test_a_typed_new_game_is_the_box_s_played_at_any_time(world, game):
    chat = world.group(world.friends(1))
    chat.members[0].say(f"/new {game}", chat)

    assert chat.record.table.by_day
    assert not any(vars(chat.record.table.options).values())


@pytest.mark.parametrize(("command", "cause"), [("/new chess", "chess"), ("/new worst together", "together")])
def test_a_wrong_option_is_named_and_opens_nothing(world, command, cause):
    chat = world.group(world.friends(1))

    assert cause in chat.members[0].say(command, chat)
    assert chat.show() is None


def test_join_opens_the_private_chat_only_where_the_game_needs_it(world):
    ada, bo = world.friends(2, started=False)
    secret, open_ = world.group([ada, bo]), world.group([ada, bo])
    ada.say("/new worst", secret)
    ada.say("/new trail turns", open_)

    assert "url" not in bo.tap("Join", open_)
    assert "all set" in bo.follow(bo.tap("Join", secret)["url"])


def test_too_few_players_are_told_how_many_the_game_needs(world):
    chat, ada, _ = world.lobby("/new worst", 2)

    assert says(ada.say("/begin", chat), Why.TOO_FEW)
    assert chat.show()["phase"] == "lobby"


def test_a_thirteenth_player_is_turned_away(world):
    chat, *_ = world.lobby("/new trail", 12)
    late = chat.add(world.friend("Max"))

    assert says(late.say("/join", chat), Why.TABLE_FULL)
    assert len(chat.show()["players"]) == 12


def test_the_first_to_claim_to_be_oldest_is_the_first_victim(world):
    chat, ada, bo, cy = world.lobby("/new worst")
    tap(cy, "oldest", chat)

    assert "Cy" in bo.say("/oldest", chat)
    ada.say("/begin", chat)
    assert chat.show()["victim"] == "Cy"


def test_new_during_a_game_says_what_is_running_and_who_can_finish_it(world):
    chat, _, bo, _ = world.game("/new worst")

    for command in ("/new", "/new trail"):
        reply = bo.say(command, chat)
        assert all(word in reply for word in ("Worst Case", "Ada", "/finish"))
    assert chat.show()["game"] == "worst"


def test_the_rules_teach_both_games_and_show_the_scale(world):
    chat = world.group(world.friends(1))
    reply = chat.members[0].say("/rules", chat)

    assert all(words in reply for words in ("Pain Trail", "Worst Case", "Disaster Scale", "Assume the worst"))
    assert chat.last.kind == "photo"


@pytest.mark.parametrize("command", ["/new trail quick", "/new worst quick nored"])
def test_the_end_names_the_winner_and_offers_a_rematch(world, command):
    chat, _, bo, _ = world.game(command)
    (winner,) = play_out(chat)["winners"]
    assert says(chat.last.text, f"{winner} wins")

    tap(bo, "rematch", chat)
    state = chat.show()
    assert (state["phase"], [player["name"] for player in state["players"]]) == ("lobby", ["Bo", "Ada", "Cy"])


def test_a_late_joiner_is_dealt_into_pain_trail_and_waits_for_the_game_after_a_duo(world):
    trail, *_ = world.game("/new trail")
    worst, ada, *_ = world.game("/new worst duo", 2)
    di = world.friend("Di")
    trail.add(di).say("/join", trail)

    assert trail.show()["players"][-1]["score"] == 3
    assert "next game" in worst.add(di).say("/join", worst)
    ada.say("/finish", worst)
    ada.say("/rematch", worst)
    assert worst.show()["players"][-1]["name"] == "Di"
