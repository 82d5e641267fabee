"""No message passes its channel's limit, which the stand-ins enforce, and a list that is cut says so."""

import re

import pytest

from handlers.messages.tables import MOST_LISTED
from infra.twilio.gsm import MAX_BODY
from tests.handlers.channels.sms.kit import NO_CAPS
from tests.handlers.commands.kit import on_both_channels, person, upload
from tests.kit import World, play_until


@pytest.mark.parametrize("game", ["trail turns", "trail together", "worst turns", "trail", "worst"])
def test_a_full_table_with_the_longest_names_and_cards_gets_its_status_whole(game):
    world = World(**NO_CAPS)
    seats = 5 if game == "worst turns" else 11
    chat = world.group([world.friend(chr(0x1F600 + number) * 64) for number in range(seats)], title="🎉" * 128)
    ada = chat.members[0]
    ada.say(f"/new {game}", chat)
    for friend in chat.members[1:]:
        friend.say("/join", chat)
    for friend, seat in zip(chat.members, chat.record.table.seats, strict=True):
        friend.name = seat.name
    sam = chat.invite(world.phone("Sam"))
    upload(chat, ada, "long.csv", "\n".join(f"Card {n} {'wide ' * 18}it,{n}" for n in range(10, 99)).encode())
    ada.say(f"/deck {game.split()[0]} long", chat)
    ada.say("/begin", chat)
    play_until(chat, lambda state: state["day"] == 2 if state["day"] else state["round"] == 3)
    world.wait(120)

    assert chat.record.table.deck_names == ("long",)
    assert ("Day 2" if chat.show()["day"] else "Card ") in ada.say("/status", chat)
    assert all("wide wide" in reply for reply in (ada.whisper("/status"), sam.text("STATUS")))
    assert [call for call in world.telegram.calls if call.status != 200] == []
    assert [text for text in sam.texts() if len(text) > MAX_BODY or text.endswith("...")] == []
    assert "Sam" not in chat.show()["waiting_for"] or "Reply" in sam.last


@on_both_channels
def test_a_list_of_fifty_tables_says_how_many_are_left_out(channel):
    world = World(**NO_CAPS)
    sam = person(world, channel)
    for number in range(50):
        chat = world.group(world.friends(1), title=f"{number} {'ж' * 120}")
        chat.members[0].say("/new trail together", chat)
        chat.invite(sam) if channel == "sms" else chat.add(sam).say("/join", chat)
        chat.members[0].say("/begin", chat)

    for text in ("/games", "b"):
        assert re.findall(r"\d+", sam.whisper(text).splitlines()[-1]) == [str(50 - MOST_LISTED)]
