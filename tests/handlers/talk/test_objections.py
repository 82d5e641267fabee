"""A Pain Trail player's one objection, and the vote on it."""

import pytest

from handlers.outbox.votes import Vote, cast, game_id_of
from infra.records.crowd import objection_subject
from infra.records.keys import chat_table_id
from tests.handlers.games.kit import heard_by
from tests.handlers.kit import DAY, HOUR, MINUTE
from tests.handlers.talk.kit import each_trail_schedule, trail


def objecting(schedule, by_phone=False):
    table = trail(schedule)
    objector = table.sam if by_phone else table.ada
    table.miss(objector)
    objector.whisper("/object")
    assert f"{objector.name} objects!" in table.chat.text()
    return table, objector


def others(table, objector):
    return [one for one in table.players if one is not objector]


@each_trail_schedule
def test_only_a_miss_whose_rating_is_shown_can_be_contested(schedule):
    table = trail(schedule)
    assert "once its rating is shown" in table.ada.whisper("/object")
    table.guess(table.ada, right=False)
    assert "once its rating is shown" in table.ada.whisper("/object")
    table.until(lambda: table.state.game.last_miss(0), but=[table.ada])
    for bystander in (table.bo, table.zed):
        bystander.say("/object", table.chat)
    assert table.state.objection is None
    assert "No objection" in table.zed.say("/vote yes", table.chat)
    if schedule == "anytime":  # the button is on her next prompt, however much the others have played since
        table.until(lambda: not any(map(table.asked, table.players[1:])), but=[table.ada])
        table.ada.whisper("/status")
    table.ada.press("object", table.chat if schedule == "turns" else None)
    assert table.state.objection


@each_trail_schedule
@pytest.mark.parametrize("by_phone", [False, True])
def test_most_of_the_other_players_uphold_it_at_once(schedule, by_phone):
    table, objector = objecting(schedule, by_phone)
    (first, _, last), score, card = others(table, objector), table.score(objector), table.state.objection.card
    assert by_phone or "VOTE YES" in heard_by(table.sam)
    assert "The others decide" in table.vote(objector, "yes")
    for voter, choice in ((table.zed, "yes"), (table.yan, "no"), (table.admin, "yes"), (first, "yes"), (first, "yes")):
        assert "Your vote is in" in table.vote(voter, choice)
    assert "in already" in table.vote(table.yan, "yes")
    assert table.score(objector) == score

    table.vote(last, "yes")
    assert "Upheld, 4 to 1" in table.chat.text()
    assert "Upheld, 4 to 1" in heard_by(table.sam)
    assert table.score(objector) == score + 1
    assert "No objection" in table.vote(table.bo if by_phone else table.cy, "no")
    table.miss(objector)
    assert card in table.trail(objector)
    assert "your one objection" in objector.whisper("/object")


@pytest.mark.parametrize(("votes", "ruling"), [("", "Overruled, 0 to 0"), ("y", "Upheld"), ("yn", "Overruled, 1 to 1")])
@pytest.mark.parametrize("schedule", ["anytime", "live", "together"])
def test_it_closes_after_one_pace_s_time_by_all_the_votes(schedule, votes, ruling):
    table, _ = objecting(schedule)
    closes = table.state.objection.closes
    assert closes - table.world.clock.now() == pytest.approx(5 * MINUTE if schedule == "live" else DAY, abs=10)
    for voter, choice in zip((table.zed, table.yan), votes, strict=False):
        table.vote(voter, {"y": "yes", "n": "no"}[choice])
    table.world.wait(closes - table.world.clock.now() - MINUTE)
    assert table.state.objection
    table.world.wait(2 * MINUTE)
    assert ruling in table.chat.text()


def test_a_typed_vote_is_seen_to_count():
    table, _ = objecting("turns")
    assert "Your vote is in, Zed." in table.zed.say("/vote yes", table.chat)
    assert "Your vote is in, Bo." in table.bo.whisper("/vote no")
    assert "Vote with" in table.yan.say("/vote", table.chat)
    assert len(table.voters()) == 2


def test_one_is_open_at_a_time_and_an_old_button_is_not_for_the_next():
    table, _ = objecting("together")
    table.miss(table.bo)
    assert "One objection at a time" in table.bo.whisper("/object")
    for voter in (table.bo, table.cy):
        table.vote(voter, "yes")
    table.bo.whisper("/object")
    assert "No objection" in table.popup(table.zed, "vote yes 1")
    assert "Your vote is in" in table.vote(table.cy, "no")


@each_trail_schedule
@pytest.mark.parametrize("ending", ["played", "finished"])
def test_play_never_waits_and_the_end_closes_the_vote_first(schedule, ending):
    table, ada = objecting(schedule)
    table.vote(table.zed, "yes")
    if ending == "played":
        table.until(lambda: not table.state.is_open)
    else:
        table.finish()
    table.world.wait(5 * MINUTE)
    right = sum(call.hits for call in table.state.game.calls() if call.seat == 0)
    assert table.score(ada) == 3 + right + 1
    assert f"Ada {table.score(ada)}" in table.chat.text().partition("Upheld, 1 to 0")[2]
    assert table.state.ending != "played" or all(
        table.state.game.scores[seat] == max(table.state.game.scores) for seat in table.state.game.winners
    )


@each_trail_schedule
def test_an_award_shifts_no_range_of_a_guess_in_hand(schedule):
    table, ada = objecting(schedule)
    table.until_asked(ada, "guess")
    before, gap, score = table.trail(ada), table.gap(ada, right=True), table.score(ada)
    for voter in (table.bo, table.cy):
        table.vote(voter, "yes")
    assert table.trail(ada) == before
    ada.whisper(f"/guess {gap}")
    table.until(lambda: table.score(ada) == score + 2, but=[ada])
    assert len(table.trail(ada)) == score + 2


def test_nor_of_a_steal_that_outlasts_its_day():
    table, ada = objecting("anytime")
    table.until(lambda: not table.asked(ada), but=others(table, ada))
    table.guess(table.sam, right=False)
    before, asked = table.trail(ada), table.state.ask(0)
    for voter in (table.bo, table.cy):
        table.vote(voter, "yes")
    table.until(lambda: table.chat.show()["day"] == 2, but=[ada])
    assert (table.trail(ada), table.state.ask(0)) == (before, asked)


@each_trail_schedule
def test_a_leaver_s_objection_lapses(schedule):
    table, ada = objecting(schedule)
    score = table.score(ada)
    table.vote(table.zed, "yes")
    ada.whisper("/leave")
    assert "No objection" in table.vote(table.bo, "yes")
    table.world.wait(2 * HOUR)
    assert (table.state.objection, table.score(ada)) == (None, score)


def test_a_leaver_is_no_longer_among_those_who_must_agree_and_the_kicked_have_no_vote():
    table, _ = objecting("turns")
    table.vote(table.bo, "yes")
    table.vote(table.cy, "no")
    table.ada.say("/kick Cy", table.chat)
    assert table.state.objection
    table.sam.text("LEAVE")
    assert "Upheld, 1 to 0" in table.chat.text()


def test_a_pause_does_not_keep_it_open():
    table, ada = objecting("live")
    table.vote(table.zed, "yes")
    ada.say("/pause", table.chat)
    table.world.wait(10 * MINUTE)
    assert "Upheld" in table.chat.text()


def test_a_first_vote_counts_though_its_handler_got_no_further_than_storing_it():
    table, _ = objecting("anytime")
    game = game_id_of(chat_table_id(table.chat.id), table.state)
    cast(table.world.app.repository, game, table.state.seats[1].id, "Bo", Vote("1", objection_subject(1), "yes", True))
    table.world.wait(DAY + HOUR)

    assert "Upheld, 1 to 0" in table.chat.text()
