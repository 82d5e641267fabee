"""Small steps that these tests share."""

from domain.table.settings import DAY, HOUR, MINUTE
from domain.trail.gaps import gap_label
from handlers.outbox.contexts import cards_of

__all__ = ["DAY", "HOUR", "MINUTE", "gap_for", "rank_all", "scores", "stored", "waiting"]


def waiting(chat):
    return chat.show()["waiting_for"]


def scores(chat):
    return {player["name"]: player["score"] for player in chat.show()["players"]}


def rank_all(players, order="ABCDE"):
    for player in players:
        player.whisper(f"/rank {order}")


def stored(world):
    return {item.key: item for item in world.store.scan()}


def gap_for(chat, player, right):
    """Peeks at the hidden rating."""
    table = chat.record.table
    hidden = cards_of(chat.world.app, chat.record.group, table).main[table.game.card].rating
    trail = next(one["trail"] for one in chat.show()["players"] if one["name"] == player.name)
    gap = sum(rating < hidden for rating in trail)
    return gap_label(gap if right else (gap + 1) % (len(trail) + 1))
