"""Worst Case, as the rest of the bot sees it."""

from collections.abc import Sequence
from types import MappingProxyType
from typing import Any

from domain.cards import Card
from domain.table.view import TableView
from domain.worst.scoring import WHEELS, rounds_for
from handlers.games import days
from handlers.games.presenter import Presenter, Preset
from handlers.games.worst import answers, anytime, boards, cards, ending, prompts, reading, reveal, talk
from handlers.wording.context import RenderContext
from handlers.wording.formatter import Formatter
from infra.languages import translatable


def _rules(fmt: Formatter, references: Sequence[Card]) -> str:
    if fmt.brief:
        return fmt.say(
            "Worst Case: each round has a Victim and five scenarios. Others may make one worse with a red card. Then "
            "all rank them mildest first, like CAEBD: the Victim honestly, the rest guessing the Victim's order. A "
            "card in the same place is a match, and scores. The Victim gets the best score."
        )
    return fmt.say(
        "😱 <b>Worst Case</b>\n"
        "Each round, one of you is the Victim, and five scenarios come up.\n"
        "1. The others may each make one scenario worse, with a red card.\n"
        "2. Everyone secretly ranks all five, mildest first. The Victim is honest, and the others guess that order.\n"
        "3. A card in the same place as the Victim’s is a match. The wheel says what matches are worth, and the Victim "
        "scores as much as the best guesser.\n"
        "Most points wins. Two players share one score instead. Table talk is encouraged!\n"
        "Over days, you rank three hands a day, at any time, and may then make one of the next day’s worse."
    )


def _options(context: RenderContext) -> dict[str, str]:
    label, view, players = context.fmt.label, context.view, len(context.view.players)
    shortens = not view.options.duo and rounds_for(max(players, 3), True) < rounds_for(max(players, 3), False)
    offers = {"quick": shortens, "duo": players <= 2}
    labels = {
        "quick": label("quick"),
        "nored": label("no red cards"),
        "wild": label("random hands"),
        "duo": label("for two"),
        "party": label("in one room"),
    }
    return {option: words for option, words in labels.items() if offers.get(option, True)} | days.option(context)


def _public(view: TableView) -> dict[str, Any]:
    if view.game is None:
        return {}
    game = cards.game_of(view)
    return {"wheel": game.wheel.id if game.wheel.id in WHEELS else None, "victim": view.players[game.victim].name}


class WorstPresenter(Presenter):
    name = translatable("Worst Case")
    icon = "😱"
    typed_as = ("worst", "worse")
    pitch = translatable("Guess how your friends rank five disasters.")
    presets = (
        Preset(translatable("{game}, now"), "live"),
        Preset(translatable("{game}, over days"), "days"),
        Preset(translatable("{game}, in one room"), "party"),
    )
    most_words = MappingProxyType({"next": 0, "change": 1, "rank": 1000, "worse": 1000})
    has_pictures = True

    options = staticmethod(_options)
    rules = staticmethod(_rules)
    read_move = staticmethod(reading.read_move)
    read_answer = staticmethod(answers.read_answer)
    bare_verb = staticmethod(reading.bare_verb)
    how_to_move = staticmethod(prompts.how_to_move)
    goal = staticmethod(boards.goal)
    opening = staticmethod(boards.opening)
    progress = staticmethod(cards.progress)
    in_play = staticmethod(boards.in_play)
    notice = staticmethod(talk.late_line)
    follow_up = staticmethod(talk.follow_up)
    postscript = staticmethod(talk.postscript)
    yesterday = staticmethod(anytime.yesterday)
    latecomers = staticmethod(boards.latecomers)
    gist = staticmethod(boards.gist)
    board = staticmethod(boards.board)
    closing = staticmethod(boards.closing)
    lesson = staticmethod(prompts.lesson)
    prompt = staticmethod(prompts.prompt)
    completed = staticmethod(prompts.completed)
    meaning = staticmethod(prompts.meaning)
    receipt = staticmethod(prompts.receipt)
    news = staticmethod(reveal.news)
    result = staticmethod(reveal.result)
    caption = staticmethod(reveal.caption)
    details = staticmethod(reveal.details)
    key = staticmethod(reveal.key)
    recap = staticmethod(reveal.recap)
    headline = staticmethod(ending.headline)
    highlights = staticmethod(ending.highlights)
    picture = staticmethod(ending.picture)
    warm_up = staticmethod(ending.draw_a_sample)
    public = staticmethod(_public)
