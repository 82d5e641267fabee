"""Plays from what is on the screen. Buttons are found by what they do, so that any wording or language will serve."""

import re

from tests.kit import Phone, make_a_move

MOST_TAPS = 2000


def buttons_on(screen):
    """Newest message first: each message, with the data of each of its buttons."""
    for message in reversed(screen.messages()):
        yield message, [button.get("callback_data", "") for row in message.buttons for button in row]


def press(friend, pattern, chat=None):
    """Taps the newest button whose `verb args` match."""
    for message, datas in buttons_on(chat or friend):
        for data in datas:
            if re.fullmatch(pattern, " ".join(filter(None, data.split("|")[::4]))):
                return _tap(friend, message, data)
    raise AssertionError(f"no button does {pattern!r}")


def move(chat, player):
    """By buttons where there are any, and otherwise typed."""
    if isinstance(player, Phone):
        return make_a_move(chat, player)
    table = chat.record.table
    seat = next(seat for seat in table.seats if seat.name == player.name)
    moment, picked = "|{}|{}|".format(*table.moment_for(seat.id)), ""
    if not _offer(chat, player, moment, picked):
        assert "url" not in press(player, "move", chat)
    offer = _offer(chat, player, moment, picked)
    while True:
        message, datas = offer
        data = chat.world.choices.choice(datas)
        _tap(player, message, data)
        if not data.startswith("pick|"):
            return None
        offer = _offer(chat, player, moment, data.rpartition("|")[2])


def offers_on(screen, moment, picked):
    """Newest first: each message with a move for this step, and the buttons that take it further."""
    offers = ((message, _moves(datas, moment, picked)) for message, datas in buttons_on(screen))
    return (offer for offer in offers if offer[1])


def _offer(chat, player, moment, picked):
    """In the group, for this player alone there, or in private."""
    screens = [chat.seen_by(player), player] if hasattr(chat, "group") else [player]
    return next((offer for screen in screens for offer in offers_on(screen, moment, picked)), None)


def visit(chat, player):
    """Makes every decision that is in front of that player today."""
    day = chat.show()["day"]
    while (state := chat.show())["day"] == day and asked(state, player):
        move(chat, player)


def asked(state, player):
    return next(one["asked"] for one in state["players"] if one["name"] == player.name)


def play_until(chat, condition):
    for _ in range(MOST_TAPS):
        if condition(chat.show()):
            return
        move(chat, chat.awaited()[0])
    raise AssertionError("the game does not end")


def play_out(chat):
    play_until(chat, lambda state: state["phase"] == "over")
    chat.world.wait(120)


def _moves(datas, moment, picked):
    current = [
        data
        for data in datas
        if moment in data and data.startswith(("guess|", "pass|", "worse|", "pick|", "rank|", "next|"))
    ]
    return [data for data in current if not data.startswith("pick|") or len(data.rpartition("|")[2]) > len(picked)]


def _tap(friend, message, data):
    world = friend.world
    world.clock.advance(world.pause)
    return world.deliver(world.telegram.tap(friend.user, message, data))
