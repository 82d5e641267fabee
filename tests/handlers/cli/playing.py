"""Plays in a running playground, through the requests that its page makes."""

import re

from tests.handlers.playground.kit import ADA, Page

MOST_TAPS = 300
WINNER = re.compile(r"🏆 .*\bwins?\b.*!")  # a card can have the same emoji
MOVES = ("guess|", "worse|", "pick|", "rank|")


def words(nodes):
    return "".join(node if isinstance(node, str) else words(node["children"]) for node in nodes)


def next_move(messages):
    """The newest message that offers a move, and its longest one, since an undo is a shorter pick."""
    for message in reversed(messages):
        datas = [button.get("callback_data", "") for row in message["buttons"] for button in row]
        if moves := [data for data in datas if data.startswith(MOVES)]:
            return message["id"], max(moves, key=len)
    return None


def ending(messages):
    return next((words(one["nodes"]) for one in messages if WINNER.search(words(one["nodes"]))), None)


def play_against_computers(url, game):
    """Returns the message that names the winner."""
    page = Page(url)
    page.say(ADA, f"/new {game}")
    for _ in range(MOST_TAPS):
        messages = page.chat(ADA)["messages"]
        if ending(messages):
            state = page.state(until=lambda state: any("photo" in one for one in state["chats"][1]["messages"]))
            assert not state["problems"]
            return ending(messages)
        message, data = next_move(messages)
        page.do("tap", player=ADA, chat=ADA, message=message, data=data)
    raise AssertionError("the game did not end")
