from functools import partial
from itertools import count

import pytest

from domain.table import talk
from domain.worst.view import Explained
from handlers.games.worst.presenter import WorstPresenter
from handlers.outbox import votes
from infra.records.crowd import Voter
from tests.simulation import trials

must_fail = partial(trials.must_fail, schedule="anytime", talks=True)


def test_it_fails_when_each_tap_is_a_new_voter(monkeypatch):
    cast, taps = votes.cast, count()
    monkeypatch.setattr(votes, "cast", lambda store, game, player, *vote: cast(store, game, f"{next(taps)}", *vote))

    must_fail("counted 2 times", 7)


def test_it_fails_when_a_vote_is_acknowledged_and_not_stored(monkeypatch):
    monkeypatch.setattr(votes, "cast", lambda *_: None)

    must_fail(r"'/(crowd|vote|laugh) .*' was lost", 1)


@pytest.mark.parametrize(
    ("doubled", "complaint", "seed"),
    [(str.isdecimal, "a crowd of .* was told as", 7), (lambda subject: "-" in subject, "laughs were told as", 1)],
)
def test_it_fails_when_a_total_counts_everyone_twice(monkeypatch, doubled, complaint, seed):
    def twice(*table):
        voters = votes.voters_of(*table)
        echoes = {
            f"{player} again": Voter(one.name, {about: one.choices[about] for about in filter(doubled, one.choices)})
            for player, one in voters.items()
        }
        return voters | echoes

    monkeypatch.setattr("handlers.outbox.contexts.voters_of", twice)

    must_fail(complaint, seed)


def test_it_fails_when_a_sealed_line_is_told(monkeypatch):
    explain = talk.explain

    def aloud(draft, one, why):
        explain(draft, one, why)
        scenario = draft.table.game.view(None, draft.context).scenarios[0]
        draft.events.append(Explained(one.number, one.victim, scenario, why))

    monkeypatch.setattr(talk, "explain", aloud)

    must_fail("an early line", 4)


def test_it_fails_when_the_board_shows_the_tally(monkeypatch):
    board = WorstPresenter.board

    def with_tally(context):
        shown, picks = board(context), sum(len(one.choices) for one in context.voters().values())
        return shown._replace(text=f"{shown.text} {'👀' * picks}")

    monkeypatch.setattr(WorstPresenter, "board", staticmethod(with_tally))

    must_fail("an early tally", 7)
