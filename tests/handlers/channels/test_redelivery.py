"""A message that is delivered again changes nothing, however much has happened since."""

import pytest

from tests.handlers.channels.sms.kit import NO_CAPS
from tests.handlers.commands.kit import own_decks, tap
from tests.handlers.kit import MINUTE
from tests.kit import World, make_a_move
from tests.transcripts.acting import move


@pytest.mark.parametrize("where", ["group", "private", "sms"])
def test_a_whole_evening_delivered_again_changes_nothing_and_the_table_hears_nothing(where):
    world, again = World(**NO_CAPS), []
    chat, ada, bo = world.lobby("/new trail together", 2)
    sam = chat.invite(world.phone("Sam")) if where == "sms" else chat.add(world.friend("Sam"))

    def send(text):
        deliver = world.deliver_text if where == "sms" else world.deliver
        message = (
            sam.event(text)
            if where == "sms"
            else sam.update(text, chat if where == "group" and text != "/pass" else None)
        )
        deliver(message)
        again.append(lambda: deliver(message))

    if where != "sms":
        sam.say("/join", chat)
    for friend in (ada, bo):
        friend.say("/leave", chat)
    for text in ("/addbot", "/settings slow", "/addcard Rain", "/removecard Rain", "/addcard Snow", "/me name Lee"):
        send(text)
    for text in ("/begin", "/pass", "/skip", "/pause", "/resume", "/finish", "/rematch", "/leave"):
        send(text)
    world.wait(2 * MINUTE)
    ada.say("/new trail together live", chat)
    for text in ("/join", "/me name Sam", "/removecard Snow", "/begin"):
        bo.say("/join", chat)
        sam.whisper(text)
    for _ in range(12):
        for player in (ada, bo, sam):
            player.whisper("/pass")
    world.wait(2 * MINUTE)
    before = chat.record.table, own_decks(chat), chat.text(), len(world.twilio.texts(getattr(sam, "number", "")))
    assert (before[0].stage, before[0].game.round) == ("playing", 13)
    world.restart()

    for deliver in again:
        world.clock.advance(4)
        deliver()

    assert (chat.record.table, own_decks(chat)) == before[:2]
    assert (chat.text(), len(world.twilio.texts(getattr(sam, "number", "")))) == before[2:]


def test_old_taps_delivered_again_change_nothing(world, monkeypatch):
    updates, deliver = [], world.deliver
    monkeypatch.setattr(world, "deliver", lambda update: deliver(updates.append(update) or update))
    chat, ada, bo = world.lobby("/new trail", 2)
    for button in ("leave", "join", "addbot", "begin"):
        tap(bo, button, chat)
    for _ in range(4):
        move(chat, chat.awaited()[0])
    ada.say("/finish", chat)
    tap(bo, "rematch", chat)
    bo.say("/begin", chat)
    monkeypatch.undo()
    for _ in range(12):
        make_a_move(chat, chat.awaited()[0])
    before = chat.record.table

    for update in updates:
        world.clock.advance(4)
        world.deliver(update)
    assert chat.record.table == before


def test_an_old_stop_delivered_again_does_not_undo_a_start(world):
    chat, _ = world.lobby("/new trail", 1)
    sam = chat.invite(world.phone("Sam"))
    stop = sam.event("remove me")
    world.deliver_text(stop)
    sam.text("START")
    for number in range(12):
        sam.text(f"SAY {number}")

    world.deliver_text(stop)
    assert sam.text("STATUS")
    assert [player["name"] for player in chat.show()["players"]] == ["Ada", "Sam"]
