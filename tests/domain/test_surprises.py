"""A headline never claims what didn't happen."""

from random import Random
from statistics import mean
from typing import get_args

from domain.worst.surprises import Kind, surprise_of
from domain.worst.view import Revealed
from tests.domain.kit import worst


def random_rounds(seed):
    """Guessers copy the Victim, copy each other, go their own way, or miss the deadline."""
    random = Random(seed)
    players = random.choice([2, 3, 3, 4, 6, 12])
    play = worst(players, seed=str(seed), duo=players == 2, wild=random.random() < 0.5)
    while play.table.is_open and not play.table.stalled:
        for name, letter in zip(play.awaited if play.game.phase == "worse" else (), "ABCDE", strict=False):
            play.worsen(name, letter)
        truth, crowd = ("".join(random.sample("ABCDE", 5)) for _ in range(2))
        play.skip_red_cards()
        for name in play.awaited:
            own = random.choices([truth, crowd, "".join(random.sample("ABCDE", 5))], [1, 10, 10])[0]
            if name == play.victim or play.seat(name).misses or random.random() < 0.95:
                play.rank(**{name: truth if name == play.victim else own})
        if not play.told(Revealed):
            play.miss_deadline()
        yield from ((event, play.cards.main) for event in play.told(Revealed))


def is_true(surprise, event, cards):
    truth, card, seats = event.rankings[event.victim], surprise.letter, set(surprise.seats)
    guesses = {seat: order for seat, order in enumerate(event.rankings) if order and seat != event.victim}
    hits = {seat: sum(a == b for a, b in zip(order, truth, strict=True)) for seat, order in guesses.items()}
    places = [order.index(card) for order in guesses.values()]
    ratings = {one.letter: next(it.rating for it in cards if it.id == one.face.id) for one in event.scenarios}
    before = [score - points for score, points in zip(event.scores, event.points, strict=True)]
    leaders = {seat for seat, score in enumerate(event.scores) if score == max(event.scores)}
    claims = {
        "dread": lambda: places and 4 not in places,
        "shrug": lambda: card == truth[0] and places and 0 not in places,
        "red": lambda: {event.scenario(card).red_by} == seats and ratings[card] == min(ratings.values()),
        "perfect": lambda: seats and seats == {seat for seat in hits if hits[seat] == 5},
        "miss": lambda: seats and seats == {seat for seat in hits if hits[seat] == 0},
        "wipeout": lambda: hits and not any(hits.values()),
        "lead": lambda: len(seats) == 1 and seats == leaders and before[min(seats)] < max(before),
        "worse": lambda: truth.index(card) > mean(places),
        "milder": lambda: truth.index(card) < mean(places),
        "plain": lambda: True,
    }
    calls_it_the_worst = surprise.kind not in ("shrug", "worse", "milder")
    return claims[surprise.kind]() and (card == truth[-1] or not calls_it_the_worst)


def test_every_surprise_is_true_of_its_round_and_every_kind_turns_up():
    kinds = set()
    for seed in range(40):
        for event, cards in random_rounds(seed):
            surprise = surprise_of(event)
            assert is_true(surprise, event, cards), (seed, surprise, event)
            kinds.add(surprise.kind)
    assert kinds == set(get_args(Kind))


def test_a_perfect_read_outweighs_a_clean_miss():
    (event,) = worst().play_round("bob").told(Revealed)
    assert (surprise_of(event).kind, surprise_of(event).seats) == ("perfect", (1,))
