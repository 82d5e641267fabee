"""Each game's presenter, by the name that it has in `domain.kinds`."""

from handlers.games.presenter import Presenter
from handlers.games.solo.presenter import SOLO
from handlers.games.trail.presenter import TRAIL
from handlers.games.worst.presenter import WORST

PRESENTERS: dict[str, Presenter] = {"trail": TRAIL, "worst": WORST, "solo": SOLO}


def offered() -> dict[str, Presenter]:
    """The games that a table can choose from."""
    return {kind: presenter for kind, presenter in PRESENTERS.items() if presenter.presets}


def kind_named(words: list[str]) -> str | None:
    return next((kind for word in words for kind, one in offered().items() if word in one.typed_as), None)
