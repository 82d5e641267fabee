"""Changes what a viewer may not know, at every point of random games, and requires the same view."""

from dataclasses import replace

import pytest

from domain.chance import Pile
from domain.game import with_item
from domain.table.view import view_of
from domain.trail.anytime import TrailByDay
from tests.domain.playout import EVERY_TABLE, playout


def in_full(view):
    """A view works its reveals out only when asked."""
    return view._replace(reveals=view.reveals())


def with_other_secrets_of_the_day(game, cards, viewer):
    if isinstance(game, TrailByDay):
        hidden = game.undecided()
        main = (replace(one, rating=100 - one.rating) if at in hidden else one for at, one in enumerate(cards.main))
        return game, cards._replace(main=tuple(main))
    spare = iter(set(range(len(cards.reds))) - {card for hand in game.hands for card in hand})
    hands = tuple(hand if at == viewer else tuple(next(spare) for _ in hand) for at, hand in enumerate(game.hands))

    def changed(one):
        if one.number > game.round and viewer in (None, one.victim):  # tomorrow's hand
            return replace(one, scenarios=one.scenarios[::-1], wheel="double_up")
        return replace(one, rankings=tuple(own if at == viewer else own[::-1] for at, own in enumerate(one.rankings)))

    return replace(game, hands=hands, open=tuple(map(changed, game.open)), red_pile=Pile("another red seed")), cards


def with_other_secrets(table, cards, viewer):
    game = replace(table.game, pile=Pile("another seed", "ff", 99))
    if table.by_day:
        game, cards = with_other_secrets_of_the_day(game, cards, viewer)
    elif table.kind == "worst":
        played = {card for _, _, card in game.reds}
        spare = iter(set(range(len(cards.reds))) - {card for hand in game.hands for card in hand})
        hands = tuple(
            tuple(card if seat == viewer or card in played else next(spare) for card in hand)
            for seat, hand in enumerate(game.hands)
        )
        hidden = "ABCDE"[game.turned :]  # a party turns its cards over from the left
        swapped = str.maketrans(hidden, hidden[1:] + hidden[:1])
        rankings = tuple(order if at == viewer else order.translate(swapped) for at, order in enumerate(game.rankings))
        game = replace(game, hands=hands, rankings=rankings, red_pile=Pile("another red seed"))
    elif game.card is not None:
        card = cards.main[game.card]
        cards = cards._replace(main=with_item(cards.main, game.card, replace(card, rating=100 - card.rating)))
    if table.kind == "trail" and table.options.together:
        tries = tuple((seat, gap if seat == viewer else None if gap == 0 else 0) for seat, gap in game.tries)
        game = replace(game, tries=tries)
    # An unconfirmed move is as secret as a confirmed one.
    seats = tuple(
        seat if at == viewer else replace(seat, unconfirmed=None, last=None) for at, seat in enumerate(table.seats)
    )
    return replace(table, game=game, seats=seats, seed="another seed"), cards


@pytest.mark.parametrize(("kind", "option", "seats"), [table for table in EVERY_TABLE if table[2] in (1, 2, 3, 5)])
def test_a_view_does_not_depend_on_what_its_viewer_may_not_know(kind, option, seats):
    for play in playout(kind, option, seats):
        for viewer in (None, "a stranger", *(seat.id for seat in play.table.seats)):
            table, cards = with_other_secrets(play.table, play.cards, play.table.index_of(viewer))
            assert in_full(view_of(table, viewer, cards, play.now)) == in_full(play.view(viewer))


@pytest.mark.parametrize(
    ("kind", "option"), [("trail", "together"), ("worst", None), ("worst", "nored"), ("worst", "anytime")]
)
def test_the_same_change_does_show_to_the_owner_of_the_secret(kind, option):
    def shows(play):
        table, cards = with_other_secrets(play.table, play.cards, viewer=None)
        return in_full(view_of(table, "ann", cards, play.now)) != in_full(play.view("ann"))

    assert any(shows(play) for play in playout(kind, option, 5))
