"""What outlasts a game: statistics, history, and the cards that a table has seen."""

from domain.stats import Stats, Tally
from domain.table import host_powers, seating
from tests.domain.kit import TRUTH, Play, deck, solo, trail, worst


def finished(play):
    return play.do(host_powers.finish)


def counted(play, stats=None, game="one", only=None):
    return (stats or Stats()).with_game(game, play.table, play.cards, only)


def test_a_game_counts_once_however_often_it_is_offered():
    play = trail(2, quick=True).won_by("bob")
    stats = counted(play)
    assert stats.tallies == {
        "ann": Tally("Ann", games=1, guesses=2),
        "bob": Tally("Bob", games=1, wins=1, streak=1, best_streak=1, guesses=3, right_guesses=3),
    }
    assert counted(play, stats) == stats
    assert counted(play, counted(play, stats, "two")).games == 2


def test_a_loss_breaks_a_streak_and_an_early_finish_does_not():
    won, lost = (trail(2, quick=True).won_by(name) for name in ("ann", "bob"))
    stats = Stats()
    for number, play in enumerate((won, finished(trail(2).right("ann")), won, lost, won)):
        stats = counted(play, stats, str(number))
    ann = stats.tallies["ann"]
    assert (ann.games, ann.wins, ann.streak, ann.best_streak) == (5, 3, 1, 2)


def test_who_knows_whom_needs_three_rounds_of_a_pair():
    play = worst()
    for _ in range(7):
        play.play_round("bob")
    stats = counted(finished(play))
    assert stats.best_reads() == [("Bob", "Ann", 1.0, 3), ("Cat", "Ann", 0.0, 3)]
    assert (stats.tallies["bob"].matched_chips, stats.tallies["bob"].chips) == (25, 25)
    assert "bob" not in repr(stats.without("bob")).lower()


def test_computers_and_forgotten_players_have_no_statistics():
    play = finished(worst(3, ["easy"]).play_round().play_round().do(seating.forget, "cat"))
    stats = counted(play)
    assert (list(stats.tallies), sorted(stats.reads)) == (["ann", "bob"], ["ann bob", "bob ann"])
    assert list(counted(play, only="bob").tallies) == ["bob"]


def test_a_solo_run_sets_only_the_personal_best():
    play = solo().right("ann").passes("ann", "ann", "ann")
    assert counted(play).tallies == {"ann": Tally("Ann", solo_best=4)}


def test_whoever_takes_a_seat_over_answers_only_for_their_own_moves():
    def dans(play):
        tally = counted(finished(play)).tallies["dan"]
        return tally.guesses + tally.chips

    assert dans(trail(2).wrong("ann").leave("ann").join("dan").wrong("bob")) == 0
    assert dans(trail(2).wrong("ann").leave("bob").leave("ann").join("dan")) == 0
    assert dans(trail(2).leave("bob").join("dan").wrong("ann", "dan")) == 1
    assert dans(worst(nored=True).rank(ann=TRUTH, bob=TRUTH).leave("cat").leave("bob").join("dan")) == 0
    assert dans(worst(nored=True).leave("cat").join("dan").play_round()) == 5


def one_round_of(play, *decks):
    play.open("worst", 3).begin(decks, seed=f"game {play.table.number}")
    seen = [play.cards.main[card].id for card in play.game.scenarios]
    play.do(host_powers.finish)
    return seen


def test_no_card_is_seen_again_until_the_table_has_been_through_the_deck():
    play, cards = Play(), deck("twenty", 20)
    for _ in range(3):
        assert len({card for _ in range(4) for card in one_round_of(play, cards)}) == 20


def test_a_mix_goes_on_from_what_each_deck_has_shown():
    play, one, other = Play(), deck("one", 17), deck("other", 13)
    mixes = [(one,), (other,), (one, other), (other, one), (one, other), (other, one)]
    assert len({card for mix in mixes for card in one_round_of(play, *mix)}) == 30


def test_cards_seen_in_pain_trail_and_red_cards_are_remembered_too():
    cards = deck("shared", 17)
    play = trail(2, decks=(cards,))
    seen = {cards.cards[card].id for card in (play.game.card, *play.game.trails[0], *play.game.trails[1])}
    finished(play)
    reds = set()
    for _ in range(2):
        seen |= set(one_round_of(play, cards))
        reds |= {card for hand in play.game.hands for card in hand}
    assert (len(seen), len(reds)) == (17, 12)
