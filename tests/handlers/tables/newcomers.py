"""People who have read no help, and play from nothing but what is on their own screens."""

import re

from tests.handlers.kit import HOUR
from tests.kit import Phone
from tests.kit.people import action_of

MOVES = ("pick", "rank", "guess", "pass", "worse")
MOST_STEPS = 200


def moves_on(message):
    """The buttons that take a decision further. Undo and Back don't."""
    buttons = (button for row in message.buttons for button in row)
    further = (one for one in buttons if "↩" not in one["text"] and not one["text"][1:].startswith("️⃣"))
    return [one["callback_data"] for one in further if action_of(one).partition(" ")[0] in MOVES]


def tap(friend, message, data):
    friend.world.clock.advance(friend.world.pause)
    return friend.world.deliver(friend.world.telegram.tap(friend.user, message, data))


def _screen(chat, friend):
    """The newest message of theirs with a move on it."""
    mine = (
        friend.messages() if friend.user.started else [one for one in chat.seen_by(friend).messages() if one.only_for]
    )
    return next((one for one in reversed(mine if friend.user.started else mine[-1:]) if moves_on(one)), None)


def _answer_to(text, choices):
    last = re.split(r"That's all for today\.|Day \d of \d,|Tie-break,", text)[-1]
    if "How bad? A" in last:
        return choices.choice(re.findall(r"(?:\? |, )([A-Z]{1,2}) (?:under|over|\d)", last.rpartition("How bad")[2]))
    if "Your red cards" in last:
        return choices.choice(["PASS", "1 " + choices.choice("ABCDE")])
    return "".join(choices.sample("ABCDE", 5)) if re.search(r"(?m)^E .*\n.*mildest first", last) else None


def decide(chat, player):
    """Makes one decision, if their screen has one."""
    choices = chat.world.choices
    if isinstance(player, Phone):
        answer = "OK" if "OK if you mean it" in player.last else _answer_to(player.last, choices)
        return bool(answer and player.text(answer))
    while message := _screen(chat, player):
        data = choices.choice(moves_on(message))
        before = message.html
        tap(player, message, data)
        if not data.startswith("pick|"):
            return True
        assert message.html != before, "a button that does nothing"
    return False


def look_in(chat, player):
    """One visit, which ends when their screen has no more to decide today."""
    day = chat.show()["day"]
    if not isinstance(player, Phone) and not player.user.started:
        player.tap("Make my move", chat)
    for _ in range(MOST_STEPS):
        if chat.show()["day"] != day or not decide(chat, player):
            return
    raise AssertionError(f"{player.name} is going round in circles")


def play_to_the_end(chat, players=None):
    """They look in one after another, an hour apart."""
    for _ in range(MOST_STEPS):
        for player in players or chat.members:
            if chat.show()["phase"] == "over":
                chat.world.wait(120)
                return chat.show()
            look_in(chat, player)
            chat.world.wait(HOUR)
    raise AssertionError("the game has no end")
