"""Whatever a release stored or sent must open whole in every later one."""

import html
import json
from dataclasses import replace

import pytest

from handlers.outbox.contexts import cards_of
from infra.backup import checked_backup, restore
from infra.records.codec import FORMAT, Unreadable, decode, encode
from infra.records.keys import chat_table_id, table_key
from infra.records.table import GROUP, Backoff, OutboxEntry, TableRecord
from tests.domain.kit import logged_cards
from tests.domain.playout import EVERY_TABLE, playout
from tests.handlers.games.kit import OwnTable
from tests.handlers.kit import MINUTE, waiting
from tests.infra.records.sample import HERE, cast, fields_of, shapes
from tests.kit import FakeClock, World, play_out

KINDS_OF_ITEM = {1: {"table", "person", "group", "deck", "invite", "history", "meter"}}
KINDS_OF_ITEM[2] = KINDS_OF_ITEM[1] | {"allowance", "receipt", "reminder", "today"}
REPLACED = {1: [("Contact", "user"), ("Contact", "number"), ("Person", "routes"), ("Table", "red_deck")]}


class Sample:
    def __init__(self, number):
        self.number = number
        self.facts = json.loads((HERE / f"format-{number}.json").read_text(encoding="utf-8"))
        self.world = world = World(clock=FakeClock(self.facts["now"]))
        with checked_backup(HERE / f"format-{number}.jsonl") as backup:
            restore(backup, world.store, replace=False)
        self.friends, sam, self.chats = cast(world)
        self.chats["worst"].members.append(sam)
        world.telegram.migrate(self.chats["trail"].group)
        # The stand-ins count from the start again, and an id that was seen before would be a redelivery.
        while self.friends[0].update("")["update_id"] < self.facts["last update"]:
            world.clock.time = self.facts["now"]
            sam.event("")
        for friend in self.friends:
            friend.user.started = True


@pytest.fixture(params=sorted(int(path.stem[7:]) for path in HERE.glob("format-*.jsonl")))
def sample(request):
    return Sample(request.param)


def finish_the_solo_run(friend):
    friend.whisper("/solo")
    for _ in range(3):
        friend.press("pass")
    assert OwnTable(friend, "solo").show()["phase"] == "over"


def holds(now, then):
    """A later release may have added fields."""
    if isinstance(then, dict):
        return all(name in now and holds(now[name], value) for name, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def migrated(item, number):
    """What format 1's fields are to become, written out apart from the migration itself."""
    if number > 1:
        return item
    item = {name: value for name, value in item.items() if name != "routes"}
    if "recap" in item:
        for table in filter(None, (item["table"], *(entry["table"] for entry in item["outbox"]))):
            table["red_decks"] = list(filter(None, [table.pop("red_deck")]))
        item["recap"] = [{"what": "worded", "words": line} for line in item["recap"]]
        item["backoffs"] = {to: backoff | {"tries": 0} for to, backoff in item["backoffs"].items()}
        for contact in item["contacts"].values():
            user, phone = contact.pop("user"), contact.pop("number")
            contact["address"] = {"channel": "sms", "id": phone} if phone else {"channel": "telegram", "id": str(user)}
    return item


def test_every_field_of_every_item_reads_as_it_was_written(sample):
    stored = sample.facts["fields"]
    assert {key.partition("/")[0] for key in stored} == KINDS_OF_ITEM[sample.number]
    # Finished games are no longer written or read. They are imported with the rest, and expire.
    assert all(sample.world.store.get(key).expires for key in stored if key.startswith("history/"))
    stored = {key: fields for key, fields in stored.items() if not key.startswith("history/")}
    read = {key: fields_of(sample.world.store.get(key)) for key in stored}
    assert [key for key, then in stored.items() if not holds(read[key], migrated(then, sample.number))] == []


def test_no_stored_class_or_field_has_been_renamed_or_given_another_default(sample):
    then = sample.facts["shapes"]
    del then["History"]
    for tag, field in REPLACED.get(sample.number, ()):
        del then[tag][field]
        if tag == "Table":  # which is also a default of the record that holds it
            del then["Room"]["table"][field]
    assert holds(shapes(), then)


def test_each_table_is_found_by_its_chat_and_shows_the_same(sample):
    assert {name: chat.id for name, chat in sample.chats.items()} == sample.facts["chats"]
    assert holds({name: chat.show() for name, chat in sample.chats.items()}, sample.facts["shown"])


def test_buttons_already_sent_still_work(sample):
    world, ada, (together, lobby) = sample.world, sample.friends[0], map(sample.chats.get, ("together", "lobby"))
    ada.whisper("/help")
    ada.say("/help", lobby)

    world.deliver(world.telegram.tap(ada.user, ada.last, sample.facts["buttons"]["together"]))
    world.deliver(world.telegram.tap(ada.user, lobby.last, sample.facts["buttons"]["lobby"]))

    assert (waiting(together), lobby.show()["day"]) == (["Bo"], 1)


@pytest.mark.parametrize("name", ["trail", "together", "worst"])
def test_unsent_letters_go_out_and_a_game_in_progress_is_played_to_its_end(sample, name):
    sample.world.wait(2 * MINUTE)
    assert "Mishap number" in sample.chats["trail"].text()
    finish_the_solo_run(sample.friends[1])
    for other in {"trail", "together", "worst"} - {name}:
        sample.friends[0].say("/finish", sample.chats[other])

    assert play_out(sample.chats[name])["winners"]
    table = sample.chats[name].record.table
    assert (table.by_day, getattr(table.game, "fair", False)) == (False, False), "it finishes as it began"


@pytest.mark.parametrize("name", ["together", "worst"])
def test_a_stored_game_finishes_with_the_cards_that_it_began_with(sample, name):
    chat = sample.chats[name]
    for other in {"trail", "together", "worst"} - {name}:
        sample.friends[0].say("/finish", sample.chats[other])
    finish_the_solo_run(sample.friends[1])
    begun = chat.record.table
    cards, already_shown = cards_of(sample.world.app, chat.record.group, begun), logged_cards(begun.game)
    if sample.number == 1:  # no built-in card had a theme then
        assert not any(card.themes for card in cards.main)
    play_out(chat)

    table = chat.record.table
    assert (table.decks, table.red_decks) == (begun.decks, begun.red_decks)
    shown = html.unescape("".join(call.params.get("text", "") for call in sample.world.telegram.calls))
    played = [cards.main[card].text for card in logged_cards(table.game) - already_shown]
    assert played
    assert all(text in shown for text in played)


@pytest.mark.parametrize(("kind", "option", "seats"), [table for table in EVERY_TABLE if table[2] in (1, 2, 3, 12)])
def test_a_table_survives_storing_after_every_action(kind, option, seats):
    for play in playout(kind, option, seats):
        stored = decode(encode(TableRecord(play.table))).table
        assert stored == play.table
        play.table = stored


def test_an_ending_s_picture_that_format_1_kept_failing_to_send_goes_out_though_it_has_no_caption(world):
    chat, *_ = world.game("/new trail quick")
    play_out(chat)
    record, item = chat.record, world.store.get(table_key(chat_table_id(chat.id, None)))
    picture = OutboxEntry(GROUP, "picture", table=record.table, id=record.entries + 1, made=int(world.clock.now()))
    unsent = replace(record, outbox=(picture,), backoffs={GROUP: Backoff(world.clock.now(), 5)}, contacts={})
    world.store.restore(item._replace(body=bytes([1]) + encode(unsent)[1:], due=int(world.clock.now())))
    world.restart()
    before = len(chat.messages())
    world.wait(MINUTE)

    assert [message.kind for message in chat.messages()[before:]] == ["photo"]


def test_an_item_from_a_later_release_is_refused_by_its_number():
    with pytest.raises(Unreadable, match=f"format {FORMAT + 1}"):
        decode(bytes([FORMAT + 1]) + encode(TableRecord())[1:])


def test_a_finished_game_is_stored_once_however_many_pictures_wait_for_it():
    *_, last = playout("trail", "anytime", 12)
    rematch = replace(last.table, number=last.table.number + 1, game=None)
    pictures = tuple(OutboxEntry(seat.id, "picture", table=last.table) for seat in last.table.seats)

    for table in (last.table, rematch):
        record = TableRecord(table, outbox=pictures)
        assert decode(encode(record)) == record
        assert len(encode(record)) < 1.3 * len(encode(TableRecord(last.table)))
