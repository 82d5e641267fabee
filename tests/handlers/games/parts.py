"""What a registered game must have, found by playing its rules with each of its options."""

from dataclasses import fields, is_dataclass
from random import Random

from domain.chance import Pile
from domain.game import Context, Game, Options, Setup
from domain.kinds import KINDS
from domain.table.settings import RED_SLOT, Settings
from handlers.dispatch.registry import COMMANDS
from handlers.games.presenter import Presenter
from handlers.games.registry import PRESENTERS
from infra.decks.builtin import builtin_deck
from infra.records.pins import BY_KIND

MOST_MOVES = 200


def missing_parts(kind):
    traits = KINDS[kind]
    variants = [Options(), *(Options(**{name: True}) for name in traits.options)]
    played = [turn for options in variants for turn in _play(traits, options)]
    games, stored = [game for game, _ in played], set().union(*map(_classes_in, played))
    return [
        *(_of_the_presenter(PRESENTERS[kind], traits, variants) if kind in PRESENTERS else ["a Presenter"]),
        *(name for name in dir(Game) if not name.startswith("_") and not hasattr(games[0], name)),
        *sorted({f"a Step for {game.phase}" for game, moves in played if moves and game.phase not in traits.steps}),
        *sorted(f"a pin for {one.__name__}" for one in stored - BY_KIND.keys()),
        *sorted(f"a verb other than {verb}" for verb in traits.verbs & COMMANDS.keys()),
    ]


def _of_the_presenter(presenter, traits, variants):
    def lacks(part):
        return getattr(type(presenter), part) == getattr(Presenter, part)

    needed = ["board", "receipt"] if any(map(traits.secret_moves, variants)) else []
    needed += [] if traits.alone else ["pitch", "presets", "meaning"]
    needed += [] if lacks("caption") else ["picture"]
    return [part for part in needed if lacks(part)]


def _play(traits, options):
    """Each state, with the moves that it would take."""
    cards, reds = (builtin_deck(Settings().decks_for(slot)[0]).cards for slot in (traits.deck_slot, RED_SLOT))
    seats, choices = tuple(range(traits.players(options)[0])), Random(1)
    context = Context(cards, reds, seats, seats)
    game = traits.start(Setup(len(seats), 0, options, Pile("cards"), Pile("reds")), context)
    for _ in range(MOST_MOVES):
        while not game.over and (outcome := game.advance(context)):
            game = outcome[0]
        if game.over:
            yield game, ()
            return
        seat = game.awaited(context)[0]
        moves = game.legal(seat, context)
        yield game, moves
        game = game.apply(seat, choices.choice(moves), context)[0]


def _classes_in(value):
    if is_dataclass(value):
        return {type(value)} | _classes_in(tuple(getattr(value, field.name) for field in fields(value)))
    values = value.values() if isinstance(value, dict) else value if isinstance(value, tuple) else ()
    return set().union(*map(_classes_in, values))
