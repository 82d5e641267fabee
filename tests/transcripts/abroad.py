"""Both games from start to end, at a table where everyone speaks one language."""

from domain.trail.gaps import gap_label, gaps_of
from handlers.outbox.contexts import cards_of
from tests.kit import make_a_move
from tests.transcripts.acting import move, press


def both_games(code, world):
    ada, bo = world.friends(2, started=False)
    for friend in (ada, bo):
        friend.user.language = code
        friend.whisper("/start")
    chat = world.group([ada, bo], title="Club 27")
    ada.say("/new", chat)
    press(ada, "new trail live", chat)
    press(bo, "join", chat)
    sam = chat.invite(world.phone("Sam"))
    for command in ("/settings quick", "/rules", "/begin", "/help"):
        ada.say(command, chat)
    for _ in range(5):
        move(chat, chat.awaited()[0])
    while waiting := chat.awaited():
        waiting[0].whisper(f"/guess {right_gap(chat)}" if waiting[0] is ada else "/pass")
    world.wait(120)

    ada.say("/new worst quick", chat)
    press(bo, "join", chat)
    sam.text("JOIN")
    for verb in ("addbot", "addbot", "begin"):
        press(ada, verb, chat)
    while waiting := chat.awaited():
        (move if chat.show()["round"] == 1 else make_a_move)(chat, waiting[0])
    world.wait(120)
    for command in ("/stats", "/fears"):
        bo.say(command, chat)


def right_gap(chat):
    table = chat.record.table
    cards, game = cards_of(chat.world.app, chat.record.group, table).main, table.game
    gaps = gaps_of(game.trails[game.up], cards)
    return gap_label(next(at for at, gap in enumerate(gaps) if gap.fits(cards[game.card].rating)))
