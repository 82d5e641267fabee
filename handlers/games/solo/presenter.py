"""A solo run, as the rest of the bot sees it."""

from handlers.games.presenter import Presenter, nothing
from handlers.games.solo import wording
from handlers.games.trail import reading
from handlers.games.trail.presenter import how_to_move, rules
from infra.languages import translatable

SOLO = Presenter(
    name=translatable("Solo run"),
    icon="🧗",
    typed_as=("solo",),
    rules=rules,
    has_scale=True,
    read_move=reading.read_move,
    bare_verb=reading.bare_verb,
    how_to_move=how_to_move,
    goal=wording.goal,
    opening=wording.opening,
    progress=wording.progress,
    in_play=wording.in_play,
    lesson=lambda view: "place",
    prompt=wording.prompt,
    closing=wording.card_text,
    meaning=nothing,  # with no deadlines, no move needs an OK
    news=wording.news,
    result=wording.result,
    headline=wording.headline,
    public=lambda view: {"players": [{"trail": [card.rating for card in wording.game_of(view).trail]}]},
)
