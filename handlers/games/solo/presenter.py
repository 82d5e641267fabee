"""The game, as the rest of the bot sees it."""

from handlers.games.presenter import Presenter
from handlers.games.trail import reading


class SoloPresenter(Presenter):
    read_move = staticmethod(reading.read_move)
    bare_verb = staticmethod(reading.bare_verb)
