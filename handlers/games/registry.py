"""Each game's presenter, by the name that it has in `domain.kinds`."""

from handlers.games.presenter import Presenter
from handlers.games.solo.presenter import SoloPresenter
from handlers.games.trail.presenter import TrailPresenter
from handlers.games.worst.presenter import WorstPresenter

PRESENTERS: dict[str, Presenter] = {"trail": TrailPresenter(), "worst": WorstPresenter(), "solo": SoloPresenter()}
