"""Those with no seat, and what they cost and learn."""

from collections import Counter

import pytest

from handlers.cli.serve.inbox import Inbox
from handlers.outbox import votes
from infra.records.codec import decode, encode
from infra.records.crowd import MOST_IN_A_SHARD, Crowd, Voter, dread_subject, laugh_subject
from infra.stores.memory import MemoryStore
from tests.handlers.channels.sms.kit import NO_CAPS
from tests.handlers.games.kit import heard_by, photos_in
from tests.handlers.kit import stored
from tests.handlers.talk.kit import each_schedule, trail, worst
from tests.kit import World


def open_to_the_crowd(schedule, **how):
    table = worst(schedule, **how)
    table.until_asked(table.ada, "rank")
    return table


@each_schedule
def test_a_choice_can_change_until_the_reveal_and_costs_no_message(schedule):
    table = open_to_the_crowd(schedule)
    board, sent = table.chat.find_action("crowd 1 A")[0], table.everything_shown()
    late = table.data_of(board, "crowd 1 A")
    for watcher, letter in ((table.zed, "A"), (table.zed, "E"), (table.yan, "E"), (table.yan, "E"), (table.admin, "B")):
        assert "You say that Ada dreads" in table.popup(watcher, f"crowd 1 {letter}")
    assert "no seat" in table.popup(table.bo, "crowd 1 A")
    assert table.everything_shown() == sent

    table.reveal()
    assert "The crowd of 3 saw the worst coming." in table.reveal_of().text
    assert "You say" not in table.retap(table.zed, board, late)
    table.finish()
    assert "The crowd of 3 saw" in heard_by(table.sam)
    named = photos_in(table.chat)[-1].text.partition("Most right in the crowd: ")[2].partition(".")[0]
    assert sorted(named.split(" · ")) == ["Yan 1", "Zed 1"]
    table.zed.press("rematch", table.chat)
    assert "Zed" in [seat.name for seat in table.state.seats]
    assert table.voters() == {}


@pytest.mark.parametrize(("letters", "words"), [("AB", "was split"), ("AA", "thought that the worst would be “")])
def test_the_reveal_says_what_the_crowd_chose(letters, words):
    table = open_to_the_crowd("turns")
    for watcher, letter in zip((table.zed, table.yan), letters, strict=True):
        table.popup(watcher, f"crowd 1 {letter}")
    table.reveal()
    assert f"The crowd of 2 {words}" in table.reveal_of().text


def test_a_party_s_crowd_closes_when_the_first_card_is_to_be_turned():
    table = open_to_the_crowd("party")
    board = table.chat.find_action("crowd 1 A")[0]
    data = table.data_of(board, "crowd 1 A")
    table.until_asked(table.ada, "turn")
    table.retap(table.zed, board, data)
    assert table.voters() == {}


def test_a_leaver_may_join_the_crowd_but_the_kicked_may_not():
    table = open_to_the_crowd("turns")
    table.cy.whisper("/leave")
    assert "You say" in table.popup(table.cy, "crowd 1 A")
    table.cy.whisper("/join")
    table.ada.say("/kick Cy", table.chat)
    assert "You say" not in table.popup(table.cy, "crowd 1 B")
    table.reveal()
    assert "crowd" not in table.reveal_of().text


def test_a_full_crowd_says_so_and_those_in_it_go_on(monkeypatch):
    monkeypatch.setattr(votes, "SHARDS", 1)
    monkeypatch.setattr(votes, "MOST_IN_A_SHARD", 1)
    table = open_to_the_crowd("turns")
    table.popup(table.zed, "crowd 1 A")
    assert "as large as it can be" in table.popup(table.yan, "crowd 1 A")
    assert "You say" in table.popup(table.zed, "crowd 1 B")
    assert [(one.name, one.choices) for one in table.voters().values()] == [("Zed", {"1": "B"})]


def test_a_full_shard_of_the_keenest_fits_an_item():
    rounds = range(1, 25)
    choices = {dread_subject(at): "A" for at in rounds} | {laugh_subject(at, at % 12): "+" for at in rounds}
    crowd = Crowd({f"t{7_000_000_000 + at}": Voter(f"{at:Ж>32}", choices) for at in range(MOST_IN_A_SHARD)})
    assert len(encode(crowd)) < 350_000


def test_forget_erases_votes_and_laughs():
    table = open_to_the_crowd("turns")
    for watcher in (table.zed, table.yan):
        table.popup(watcher, "crowd 1 E")
    table.with_a_line().popup(table.zed, "laugh 1-0")
    table.zed.whisper("/forget")
    table.zed.whisper("yes")
    assert [one.name for one in table.voters().values()] == ["Yan"]
    kept = {key: str(decode(item.body)) for key, item in stored(table.world).items() if not key.startswith("receipt/")}
    assert [key for key, record in kept.items() if "Zed" in record or str(table.zed.id) in record] == []


def test_under_serve_a_player_does_not_queue_behind_the_crowd():
    table = open_to_the_crowd("turns")
    taps = ((table.zed, "crowd 1 A"), (table.zed, "crowd 1 B"), (table.yan, "crowd 1 A"), (table.bo, "move"))
    inbox = Inbox(table.world.app)
    inbox.add([friend.press_update(action, table.chat) for friend, action in taps], 0)
    assert [entry.number for entry in iter(inbox.take, None)] == [0, 2, 3]


def sent_to_all_but(table, player):
    calls = [call for call in table.world.telegram.calls if call.method.startswith(("send", "edit", "delete"))]
    telegram = [(call.method, call.params) for call in calls if call.params.get("chat_id") != player.id]
    return telegram, table.sam.texts()


@each_schedule
def test_neither_the_line_nor_the_tally_shows_before_the_reveal(schedule):
    def played(line, letters):
        table = open_to_the_crowd(schedule)
        table.ada.whisper("/rank ABCDE")
        table.ada.whisper(f"/why {line}")
        for watcher, letter in zip((table.zed, table.yan), letters, strict=True):
            table.popup(watcher, f"crowd 1 {letter}") if letter != "-" else table.world.clock.advance(table.world.pause)
        popups = [table.popup(table.admin, "crowd 1 C"), table.popup(table.bo, "crowd 1 C")]
        for command in ("/status", "/help", "/laugh", "/unsay", "/unsay 1-0", "/why me", "/stats", "/fears", "/games"):
            table.admin.say(command, table.chat)
            table.bo.whisper(command)
            table.sam.text("MENU" if command == "/help" else command)
        table.move(table.bo)
        table.move(table.sam)
        if schedule == "party":
            table.until(lambda: table.state.game.turned == 4)
        assert not table.state.game.log
        return popups, sent_to_all_but(table, table.ada), table.chat.show()

    assert played("the first secret", "AA") == played("quite another", "EB") == played("", "--")


class Counting(MemoryStore):
    def __init__(self):
        super().__init__()
        self.reads, self.writes = Counter(), Counter()

    def get(self, key):
        self.reads[key.partition("/")[0]] += 1
        return super().get(key)

    def put(self, item):
        self.writes[item.key.partition("/")[0]] += 1
        super().put(item)


@each_schedule
def test_all_of_a_game_s_taps_write_the_table_once(schedule):
    store = Counting()
    table, writes = open_to_the_crowd(schedule, world=World(store, **NO_CAPS)), 0
    for actions in (("crowd 1 A", "crowd 1 B"), ("laugh 1-0",)):
        before = store.writes["table"]
        for action in actions:
            for watcher in (table.zed, table.yan, table.admin):
                table.popup(watcher, action)
        writes += store.writes["table"] - before
        if not table.writings():
            table.with_a_line()
    assert writes == 1


@pytest.mark.parametrize(
    ("game", "schedule"),
    [*((worst, one) for one in ("anytime", "turns", "party")), *((trail, one) for one in ("anytime", "together"))],
)
def test_a_table_that_uses_none_of_it_plays_to_the_end_and_never_looks_for_votes(game, schedule):
    store = Counting()
    table = game(schedule, world=World(store, **NO_CAPS))
    table.until(lambda: not table.state.is_open)
    assert table.state.ending == "played"
    assert (store.reads["crowd"], store.writes["crowd"], table.chat.record.quoting) == (0, 0, {})


@each_schedule
def test_the_crowd_changes_no_score(schedule):
    def scores(letter):
        table = open_to_the_crowd(schedule)
        if letter:
            table.popup(table.zed, f"crowd 1 {letter}")
        table.reveal()
        return table.state.game.scores

    assert scores("") == scores("A") == scores("E")
