from dataclasses import replace

from domain.game import PASS, Options
from domain.refusals import RefusalReason
from domain.table import host_powers, lobby, playing, seating
from domain.table.draft import Moment
from domain.table.rights import Right
from domain.table.state import Seat
from domain.trail.view import CardSettled
from domain.worst.view import Revealed, Voided
from tests.domain.kit import TRUTH, Play, deck, person, refused, trail, worst


def test_whatever_waited_only_for_the_leaver_goes_on_at_once():
    assert trail().leave("ann").awaited == ["bob"]
    assert trail(together=True).right("ann", "bob").leave("cat").told(CardSettled)
    assert worst(4).passes("bob", "cat").leave("dan").game.phase == "rank"
    assert worst(nored=True).rank(ann=TRUTH, bob=TRUTH).leave("cat").told(Revealed)


def test_a_leaver_cannot_win():
    play = worst(5, quick=True).rig(scores=(0, 1, 0, 0, 99)).leave("eve")
    while play.table.is_open:
        play.play_round()
    assert play.winners == ["bob"]
    play = trail(together=True, quick=True)
    for _ in range(2):
        play.right("ann").wrong("bob", "cat")
    assert play.right("ann").leave("ann").won_by("cat").winners == ["cat"]


def test_returning_restores_the_seat_cards_and_score():
    for play in (trail().right("ann", "bob"), worst(4).play_round("cat").skip_red_cards()):
        before = play.view("cat")
        play.leave("cat")
        with refused(RefusalReason.HAS_LEFT):
            play.tap("cat", PASS)
        after = play.join("cat").view("cat")
        assert (after.players, after.game) == (before.players, before.game)


def test_a_round_whose_victim_leaves_is_void_and_counts_as_played():
    play = worst(4)
    hands = play.game.hands
    play.worsen("bob", "A").skip_red_cards().rank(ann=TRUTH, bob=TRUTH).leave("ann")
    assert play.told(Voided) == [Voided(1, 0, skipped=False)]
    assert (play.game.scores, play.game.hands, play.game.round) == ((0, 0, 0, 0), hands, 2)


def test_later_victim_rounds_are_skipped_until_the_player_returns():
    play = worst(4).leave("bob").play_round()
    assert (play.told(Voided), play.game.round) == ([Voided(2, 1, skipped=True)], 3)
    play.join("bob").play_round().play_round().play_round()
    assert (play.game.round, play.victim) == (6, "bob")


def test_the_host_role_passes_to_the_next_active_human():
    play = trail(4).leave("bob").leave("ann")
    assert play.happened("host") == [["cat"]]
    assert play.join("ann").table.host == "cat"
    assert play.leave("cat").table.host == "dan"
    assert Play().open("trail", 3).leave("ann").table.host == "bob"
    assert (
        trail(together=True).passes("bob", "cat").miss_deadline().passes("bob", "cat").miss_deadline().view().host == 1
    )


def test_a_late_joiner_gets_three_cards_and_the_last_seat_in_pain_trail():
    play = trail(2).join("cat")
    assert play.game.scores == (3, 3, 3)
    assert play.right("ann", "bob").awaited == ["cat"]
    with refused(RefusalReason.TABLE_FULL):
        trail(12).join("max")
    with refused(RefusalReason.NO_CARDS_LEFT):
        trail(2, decks=(deck("small", 9),), quick=True).join("cat")


def test_a_late_joiner_plays_worst_case_from_the_next_round_level_with_the_last_and_is_never_the_victim():
    play = worst().play_round("bob").play_round("ann").play_round("bob").join("dan")
    assert play.game.scores[3] == min(play.game.scores[:3]) > 0
    assert "dan" not in play.skip_red_cards().awaited
    assert "dan" in play.play_round().awaited
    while play.table.is_open:
        assert play.victim != "dan"
        play.play_round("dan")


def test_in_the_last_round_a_late_joiner_gets_a_place_in_the_next_worst_case():
    play = worst().rig(rounds=1).join("dan")
    assert (play.happened("queued"), len(play.table.seats)) == ([["dan"]], 3)
    with refused(RefusalReason.ALREADY_QUEUED):
        play.join("dan")
    play.leave("cat").do(host_powers.finish).do(lobby.rematch, person("bob"))
    assert [seat.id for seat in play.table.seats] == ["bob", "ann", "dan"]


def test_with_too_few_the_game_waits_and_says_so_once():
    play = worst().leave("cat")
    with refused(RefusalReason.WAITING_FOR_PLAYERS):
        play.passes("bob")
    play.leave("bob").join("bob")
    assert (play.deadline, len(play.happened("stalled", ever=True))) == (None, 1)
    assert play.join("cat").happened("unstalled")


def test_a_newcomer_or_a_computer_may_take_over_an_empty_seat():
    play = worst().rig(scores=(0, 0, 7)).leave("cat").join("dan")
    assert play.happened("took_over") == [["dan", "cat"]]
    assert play.view().players[2][:2] + play.game.scores[2:] == ("dan", "Dan", 7)
    play.leave("dan").do(seating.add_computer, "easy")
    assert (play.table.seats[2].computer, play.table.is_moving) == ("easy", True)


def test_a_computer_does_not_take_the_seat_of_the_last_human():
    play = worst(1, ["easy", "easy"], nored=True).miss_deadline().miss_deadline()
    with refused(RefusalReason.NO_ROOM_FOR_COMPUTER):
        play.do(seating.add_computer, "hard")
    assert play.join("ann").table.is_moving


def test_finishing_early_keeps_the_standings_and_records_no_win():
    play = trail().right("ann")
    with refused(RefusalReason.GAME_RUNNING):
        play.open("worst", ["bob"])
    assert play.who_may(Right.RUN) == ["ann"]
    view = play.do(host_powers.finish).view()
    assert (view.ending, view.winners, [player.score for player in view.players]) == ("finished", (), [4, 3, 3])


def test_only_the_host_readmits_a_kicked_player():
    play = trail().do(seating.kick, "ann")
    assert play.awaited == ["bob"]
    with refused(RefusalReason.KICKED):
        play.join("ann")
    assert play.who_may(Right.KICK) == ["bob"]
    assert play.do(seating.readmit, "ann").seat("ann").status == "active"


def test_a_kicked_player_cannot_take_charge_of_a_table_that_has_no_host():
    play = trail(2).do(seating.kick, "bob").leave("ann")
    assert play.who_may(Right.KICK) == play.who_may(Right.RUN) == ["ann"]


def test_namesakes_are_told_apart_in_a_rematch_too():
    namesake = Seat("other", "Ann")
    play = Play().open("trail", 1).do(seating.join, namesake).begin()
    assert [seat.name for seat in play.table.seats] == ["Ann", "Ann 2"]
    play.do(host_powers.finish).do(lobby.rematch, namesake)
    assert [(seat.id, seat.name) for seat in play.table.seats] == [("other", "Ann 2"), ("ann", "Ann")]


def test_changing_the_game_keeps_the_lobby_and_its_kicks():
    play = Play().open("trail", 3).do(seating.kick, "cat")
    with refused(RefusalReason.LOBBY_OPEN):
        play.open("worst", ["bob"])
    play.open("worst", ["ann"], together=True, quick=True)
    assert ([seat.id for seat in play.table.seats], play.table.options) == (
        ["ann", "bob"],
        Options(quick=True, turns=True),
    )
    with refused(RefusalReason.KICKED):
        play.join("cat")


def test_the_adult_deck_and_sms_players_never_meet():
    texter = Seat("tex", "Tex", by_phone=True)
    play = Play().open("trail", 1)
    adult = replace(play.table.settings, trail_decks=("after-dark",), adults=True)
    with refused(RefusalReason.SMS_NO_ADULT_DECK):
        play.do(seating.join, texter).do(host_powers.configure, adult)
    with refused(RefusalReason.ADULT_DECK_NO_SMS):
        play.leave("tex").do(host_powers.configure, adult).do(seating.join, texter)


def test_buttons_and_messages_from_an_earlier_step_do_not_count():
    play = trail(together=True)
    old = Moment(play.table.number, play.table.step)
    play.wait(60).passes("ann", "bob", "cat")
    with refused(RefusalReason.OLD_BUTTON):
        play.do(playing.play, "ann", PASS, old)
    with refused(RefusalReason.TOO_LATE):
        play.do(playing.play, "ann", PASS, None, play.now - 5)


def test_a_forgotten_player_leaves_no_trace_and_play_goes_on():
    play = trail().do(seating.forget, "ann")
    assert "'ann'" not in repr(play.table).lower()
    assert (play.awaited, play.table.host) == (["bob"], "bob")
