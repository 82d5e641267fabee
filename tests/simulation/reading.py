"""Finds cards, ratings and buttons in what was sent, whatever the language and the wording."""

import html
import re
from functools import lru_cache

from handlers.core.button_data import read_data
from handlers.wording.formatter import shortened
from infra.twilio.gsm import to_gsm
from tests.kit import Phone

RECENT = 30  # messages, which is as far as anyone scrolls back
SHORTEST_CUT = 24  # of a card, in a message's text
_TAG = re.compile("<[^<>]*>")
_RATING = re.compile(r"(?<![\d.])(\d+)[.,](\d)(?!\d)")


@lru_cache(50_000)
def written(language, by_phone, card, longest=1000):
    text = shortened(language.card(card).lstrip(".… "), longest).removesuffix("…")
    return to_gsm(text).strip() if by_phone else text


def opening(language, reader, card):
    """What is left of a card however it is cut."""
    return written(language, isinstance(reader, Phone), card, SHORTEST_CUT)


def plain(markup):
    return html.unescape(_TAG.sub("", markup))


def ratings_in(text):
    return {float(f"{whole}.{tenth}") for whole, tenth in _RATING.findall(text)}


def has_in_order(text, parts):
    at = 0
    return all((at := text.find(part, at) + 1) for part in parts)


def buttons_of(keyboard):
    """What each button's data means."""
    data = (button.get("callback_data") for row in keyboard for button in row)
    return {one: _read(one) for one in data if one}


def verbs_of(keyboard):
    return {tapped.command.verb for tapped in buttons_of(keyboard).values()}


def private_link(keyboard):
    return next((button["url"] for row in keyboard for button in row if "?start=t_" in button.get("url", "")), None)


_read = lru_cache(5000)(read_data)
