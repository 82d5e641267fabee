"""The crowd's guesses, objections and the votes on them, and laughs. A tap is answered by a pop-up, at no cost."""

from collections.abc import Callable
from dataclasses import replace

from domain.refusals import Refusal, RefusalReason
from domain.table import objections, talk
from domain.worst.scoring import LETTERS
from domain.worst.traits import WorstGame
from handlers.commands.own_words import writing_named
from handlers.core.errors import InputError, InputProblem
from handlers.outbox import votes
from handlers.parsing.text import words_of
from handlers.tables.people import update_person
from handlers.tables.request import TableRequest
from handlers.wording.formatter import Formatter
from infra.records.crowd import dread_subject, laugh_subject, objection_subject

REMEMBERED_CROWDS = 200


def dread(request: TableRequest) -> None:
    """Which card someone with no seat thinks the Victim dreads most. It can be changed until the reveal."""
    table, (number, _, letter) = request.table, request.args.partition(" ")
    game = table.game if table.is_open else None
    rounds = [one for one in game.open_rounds() if one.number <= game.round] if isinstance(game, WorstGame) else []
    asked = next((one for one in rounds if str(one.number) == number), None)
    # A party's cards are turned over one by one.
    if asked is None or letter not in list(LETTERS) or table.step_traits.ceremony or not request.in_group:
        raise Refusal(RefusalReason.OLD_BUTTON)
    if (seat := table.seat_of(request.player)) and seat.status != "left":
        raise InputError(InputProblem.HAS_A_SEAT)
    _cast(request, dread_subject(asked.number), letter)
    fmt, card = request.popup_fmt, request.cards.main[asked.scenarios[LETTERS.index(letter)]]
    request.answer.popup = fmt.say(
        "You say that {name} dreads {card} most. You can change that until the reveal.",
        name=fmt.name(table.seats[asked.victim].name[:24]),
        card=fmt.quoted(card, 70),
    )


def contest(request: TableRequest) -> None:
    request.act(lambda draft: objections.raise_one(draft, request.player))
    # Now, since a first vote's own write may fail, and its sender's next be refused as a second.
    request.record.crowd = votes.game_id_of(request.table_id, request.table)


def vote(request: TableRequest) -> None:
    table, (choice, *named) = request.table, words_of(request.args) or [""]
    number = len(table.objectors)
    if table.objection is None or (request.incoming.is_tap and named != [str(number)]):
        raise InputError(InputProblem.NO_OBJECTION)
    if choice not in ("yes", "no") or (named and not request.incoming.is_tap):
        raise InputError(InputProblem.NO_VOTE)
    if table.objection.player == request.player:
        raise InputError(InputProblem.OWN_OBJECTION)
    _cast(request, objection_subject(number), choice, is_final=True)
    _acknowledge(request, lambda fmt: fmt.say("Your vote is in, {name}.", name=fmt.name(request.name)))
    request.announce()
    if table.is_attending(request.player):
        request.act(lambda draft: None)  # which rules, if this vote has decided it


def laugh(request: TableRequest) -> None:
    """Typed, it is for the latest words that are someone else's."""
    table = request.table
    if request.args and not request.incoming.is_tap:
        raise InputError(InputProblem.EXTRA_WORDS, words=request.args[:40])
    revealed = [one for one in talk.writings(table) if one.is_revealed]
    others = [one for one in revealed if (author := talk.author_of(table, one)) and author.id != request.player]
    writing = (
        writing_named(revealed, request.args) if request.incoming.is_tap else next(reversed(others or revealed), None)
    )
    if writing is None:
        raise InputError(InputProblem.NOTHING_WRITTEN)
    if writing not in others:
        raise InputError(InputProblem.OWN_JOKE)
    subject = laugh_subject(writing.round, writing.seat)
    _cast(request, subject, "+")
    laughs = sum(subject in voter.choices for voter in request.context().voters().values())
    _acknowledge(request, lambda fmt: fmt.count("{n} laugh so far.", "{n} laughs so far.", laughs))


def _cast(request: TableRequest, subject: str, choice: str, is_final: bool = False) -> None:
    if request.sender.masked:
        raise InputError(InputProblem.MASKED)
    repository, game = request.app.repository, votes.game_id_of(request.table_id, request.table)
    if votes.voter_in(repository, game, request.player) is None:  # noted first, so that /forget can find every vote
        update_person(
            repository,
            request.sender,
            lambda one: replace(one, crowds=tuple(dict.fromkeys((*one.crowds, game)))[-REMEMBERED_CROWDS:]),
        )
    votes.cast(
        repository, game, request.player, request.name, votes.Vote(request.incoming.id, subject, choice, is_final)
    )
    request.record.crowd = game


def _acknowledge(request: TableRequest, words: Callable[[Formatter], str]) -> None:
    if request.incoming.is_tap:
        request.answer.popup = words(request.popup_fmt)
    else:
        request.reply(words(request.own_fmt))
