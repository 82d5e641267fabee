"""/addcard and /removecard."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from domain.cards import Card, Deck, rated
from domain.table.rights import Right
from handlers.commands import questions
from handlers.commands.decks import REDS_DECK, slots_suiting
from handlers.commands.library import library_of, merged, remove_deck, require_room_for, save_deck
from handlers.core.errors import InputError, InputProblem
from handlers.core.request import Message
from handlers.messages import decks as words
from handlers.parsing.text import folded
from handlers.tables.people import newest, remember_group
from handlers.tables.request import TableRequest
from infra.decks.digest import deck_of
from infra.decks.limits import DeckError
from infra.records.items import Group
from infra.records.keys import group_key

JOKES_DECK = "jokes"
REMEMBERED_AUTHORS = 1000
CARDS_OFFERED = 6
_RED = re.compile(r"^\s*(?:red\s*:\s*)?(?:\.\.\.|…)\s*|^\s*red\s*:\s*", re.IGNORECASE)


def add(request: TableRequest) -> None:
    """Each line goes to the deck of its own kind. One bad line refuses them all."""
    from infra.decks.reader import read_cards

    if not request.args.strip():
        raise InputError(InputProblem.NO_CARD)
    group = request.access.group
    try:
        typed = {name: read_cards(text) for name, text in _lines_by_deck(request.args).items()}
        before = {name: _cards_in(request, group, name) for name in typed}
        if _asks_about_a_clash(request, [card for name in typed for card in _clashes(before[name], typed[name])]):
            return
        require_room_for(group, *typed)
        for name, cards in typed.items():  # so that a full deck refuses them before the other has changed
            merged(before[name], cards)
        decks = [_edit(request, name, partial(merged, newer=cards)) for name, cards in typed.items()]
    except DeckError as error:
        raise InputError(InputProblem.BAD_CARD, problem="\n".join(error.worded(request.fmt.language))) from None
    may_pick, replies = request.in_group or request.access.allows(Right.CONFIGURE), []
    for deck in decks:
        known = {card.text.casefold() for card in before[deck.name]}
        _credit(request, [card for card in typed[deck.name] if card.text.casefold() not in known])
        suits = slots_suiting(deck.name, bool(rated(deck.cards)))[: 2 if rated(deck.cards) else 1]
        replies.append(words.cards_added(request.context(), typed[deck.name], deck, suits, may_pick))
    text = request.fmt.paragraphs(*(reply.text for reply in replies))
    request.reply_in_place(Message(text, tuple(row for reply in replies for row in reply.buttons)))


def _lines_by_deck(typed: str) -> dict[str, str]:
    """The other deck's lines are left blank, so that a fault is reported under the number of its own line."""
    rows = [(REDS_DECK if _RED.match(line) else JOKES_DECK, line) for line in typed.splitlines()]
    names = dict.fromkeys(name for name, line in rows if line.strip())
    return {name: "\n".join(_RED.sub("", line) if its == name else "" for its, line in rows) for name in names}


def keep_red(request: TableRequest, text: str) -> None:
    """Adds a red card that was written in play."""
    from infra.decks.fields import make_card

    try:
        _edit(request, REDS_DECK, lambda cards: merged(cards, [make_card(text, "", "")]))
    except DeckError as error:
        raise InputError(InputProblem.BAD_CARD, problem=" ".join(error.worded(request.fmt.language))) from None


def remove(request: TableRequest) -> None:
    group, wanted = request.access.group, request.args.strip()
    cards = [(own.name, card) for own in group.decks for card in _cards_in(request, group, own.name)]
    if not wanted:
        latest = [card for _, card in reversed(cards) if card.id in group.authors and _may_change(request, card)]
        request.reply(words.which_card(request.context(), latest[:CARDS_OFFERED]))
        return
    key = folded(wanted)
    exact = [
        (name, card) for name, card in cards if wanted in (card.id, card.text) or (key and key == folded(card.text))
    ]
    found = exact or [(name, card) for name, card in cards if key and key in folded(card.text)]
    if not found:
        raise InputError(InputProblem.NO_SUCH_CARD)
    if len({card.text.casefold() for _, card in found}) > 1:
        raise InputError(InputProblem.SEVERAL_CARDS)
    if not all(_may_change(request, card) for _, card in found):
        raise InputError(InputProblem.NOT_YOUR_CARD)
    # Once the reply is stored, so that a lost race finds the card still there.
    request.answer.then = lambda: [_edit(request, name, partial(_without, card)) for name, card in found]
    request.reply_in_place(request.fmt.say("🗑 Taken out: {card}", card=request.fmt.card(found[0][1])))


def _without(gone: Card, cards: Sequence[Card]) -> list[Card]:
    return [card for card in cards if card != gone]


def _cards_in(request: TableRequest, group: Group, name: str) -> tuple[Card, ...]:
    own = group.deck(name)
    return request.app.decks.deck(request.record.group, name, own.digest).cards if own else ()


def _may_change(request: TableRequest, card: Card) -> bool:
    return request.access.group.authors.get(card.id) == request.player or request.access.allows(Right.KEEP_DECKS)


def _clashes(cards: Sequence[Card], typed: Sequence[Card]) -> list[Card]:
    """The cards that are typed again with another rating."""
    known = {card.text.casefold(): card for card in cards}
    pairs = ((known[key], card) for card in typed if (key := card.text.casefold()) in known)
    return [old for old, new in pairs if None not in (old.rating, new.rating) and old.rating != new.rating]


def _asks_about_a_clash(request: TableRequest, clashes: Sequence[Card]) -> bool:
    """It doesn't say the old rating, which may be a secret in a running game."""
    fmt = request.fmt
    if not all(_may_change(request, card) for card in clashes):
        raise InputError(InputProblem.NOT_YOUR_CARD)
    if clashes and not request.incoming.confirmed:
        question = fmt.say("{card} is there already, with another rating. Replace it?", card=fmt.quoted(clashes[0]))
        questions.ask(request, question, fmt.label("Replace it"), fmt.label("Keep the old one"))
    return bool(clashes) and not request.incoming.confirmed


def _edit(request: TableRequest, name: str, change: Callable[[Sequence[Card]], list[Card]]) -> Deck:
    app, group_id = request.app, request.record.group

    def attempt(number: int) -> Deck:
        group = library_of(app.repository, group_id)
        deck, own = deck_of(name, change(_cards_in(request, group, name))), group.deck(name)
        if deck.cards:
            save_deck(app, group_id, deck, group)
        elif own:
            remove_deck(app, group_id, own)
        return deck

    return app.repository.until_stored(attempt)


def _credit(request: TableRequest, cards: Sequence[Card]) -> None:
    if request.sender.masked or not cards:
        return
    remember_group(request.app.repository, request.sender, request.record.group)  # so that /forget finds it
    authors = dict.fromkeys((card.id for card in cards), request.player)
    request.app.repository.update(
        group_key(request.record.group),
        Group(),
        lambda group: replace(group, authors=newest(group.authors | authors, REMEMBERED_AUTHORS)),
    )
