"""Plays the real bot by clicking. The tests know the deck, which the players don't."""

from infra.decks.builtin import builtin_deck
from infra.languages import language
from tests.handlers.cli.browsing import ADA, GROUP, doing


def gap(prompt):
    """The button of the right gap."""
    trail, asked = prompt.evaluate(
        "one => ['blockquote b', '.text > b'].map(bold => [...one.querySelectorAll(bold)].map(b => b.textContent))"
    )
    return prompt.locator(doing("guess")).nth(gap_number(trail, asked))


def gap_number(trail, asked, code="en"):
    """From the bold words inside a prompt's quote, and those outside it."""
    deck = builtin_deck("everyday").cards
    rating = next(card.rating for card in deck if f"{card.emoji} {language(code).card(card)}" in asked)
    return sum(float(held.replace(",", ".")) < rating for held in trail)


def rank(screen, chat, order="ABCDE"):
    for picked in range(1, 4):
        screen.press(chat, "pick", order[:picked])
    screen.press(chat, "rank", order)


def begin(screen, command, *others):
    screen.play_as(ADA)
    screen.say(GROUP, command)
    for player in others:
        screen.play_as(player)
        screen.press(GROUP, "join")
    screen.play_as(ADA)
    screen.press(GROUP, "begin")
