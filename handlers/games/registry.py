"""Each game's presenter, by the name that it has in `domain.kinds`."""

from handlers.games.presenter import Presenter
from handlers.games.solo.presenter import SoloPresenter
from handlers.games.today.presenter import PuzzlePresenter
from handlers.games.trail.presenter import TrailPresenter
from handlers.games.worst.presenter import WorstPresenter
from handlers.wording.context import RenderContext

PRESENTERS: dict[str, Presenter] = {
    "trail": TrailPresenter(),
    "worst": WorstPresenter(),
    "solo": SoloPresenter(),
    "today": PuzzlePresenter(),
}


def offered() -> dict[str, Presenter]:
    """The games that a table can choose from."""
    return {kind: presenter for kind, presenter in PRESENTERS.items() if presenter.presets}


def kind_named(words: list[str]) -> str | None:
    return next((kind for word in words for kind, one in offered().items() if word in one.typed_as), None)


def presenter_of(context: RenderContext) -> Presenter:
    return PRESENTERS[context.view.kind]
