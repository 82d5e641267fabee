"""What the games' reveals and endings say alike about the standings."""

from handlers.wording.context import RenderContext

SCORE_PAD = 0  # in place of a round's number, it asks for the details of the whole game
MOST_SCORES_UNFOLDED = 6


def standing_of(context: RenderContext, seat: int) -> tuple[str, int, bool, bool, bool]:
    """For the last picture: the name, the score, and whether the player won, is a computer and has left."""
    one, won = context.view.players[seat], seat in context.view.winners
    return context.fmt.plain_name(one.name), one.score, won, bool(one.computer), one.status == "left"


def folded_if_many(context: RenderContext, scores: str) -> str:
    """A large table's scores would push the picture above them off the screen."""
    return context.fmt.folded(scores) if scores and len(context.view.players) > MOST_SCORES_UNFOLDED else scores
