"""/deck and /addcard."""

import re
from dataclasses import replace

from domain.refusals import Refusal, Why
from domain.table.settings import ADULT_DECK, Settings
from handlers.actions.hosting import configure
from handlers.actions.library import library_of, shelve, unshelve
from handlers.actions.visit import Visit
from handlers.outbox.letters import post
from handlers.outbox.rooms import load_room
from handlers.parsing.unclear import Trouble, Unclear
from handlers.wording import decks as words
from infra.decks.builtin import NAMES, RED_DECK, builtin_deck
from infra.decks.digest import deck_of
from infra.decks.limits import MAX_CARDS, DeckError, too_many_cards
from infra.records.shapes import Group, OwnDeck

JOKES_DECK = "jokes"
SUBCOMMANDS = ("trail", "worst", "use", "pick", "mix", "list", "export", "delete", "adults", "now")


def deck(visit: Visit) -> None:
    first, *rest = re.findall(r"[+-]?\w[\w-]*", visit.args.lower()) or ["list"]
    group = library_of(visit.app, visit.room.group)
    if first == "export":
        _export(visit, group, _own_deck(group, rest))
    elif first == "delete":
        _delete(visit, group, rest)
    elif first == "list":
        visit.reply_in_place(words.deck_list(visit.scene(), _listings(visit, group)))
    elif first in ("trail", "worst"):
        _pick(visit, group, first, rest)
    else:
        _pick(visit, group, "", rest if first in SUBCOMMANDS else [first, *rest])


def add_card(visit: Visit) -> None:
    from infra.decks.reader import read_card

    app, group_id = visit.app, visit.room.group
    if not visit.args.strip():
        raise Unclear(Trouble.NO_CARD)
    visit.require_member()
    try:
        card = read_card(visit.args)
        for _ in app.archive.attempts():
            group = library_of(app, group_id)
            old = group.deck(JOKES_DECK)
            cards = app.shelf.deck(group_id, JOKES_DECK, old.digest).cards if old else ()
            # The same words again replace the card, which also makes this safe to repeat.
            jokes = deck_of(JOKES_DECK, tuple(({one.text.casefold(): one for one in (*cards, card)}).values()))
            if len(jokes.cards) > MAX_CARDS:
                raise too_many_cards()
            if shelve(app, group_id, jokes, group):
                break
    except DeckError as error:
        raise Unclear(Trouble.BAD_CARD, problem=str(error)) from None
    visit.reply(words.card_added(visit.scene().voice, card, jokes))


def _listings(visit: Visit, group: Group) -> list[words.Listing]:
    hidden = (RED_DECK,) if visit.app.config.after_dark and not visit.request.sender.number else (RED_DECK, ADULT_DECK)
    # The scenarios' ratings are there for the computers, and stay hidden.
    shipped = [
        words.Listing(name, len(builtin_deck(name).cards), name not in Settings().worst_decks, own=False)
        for name in NAMES
        if name not in hidden
    ]
    return shipped + [words.Listing(own.name, own.size, own.rated > 0, own=True) for own in group.decks]


def _pick(visit: Visit, group: Group, kind: str, typed: list[str]) -> None:
    """A name with + or - changes the mix, and plain names replace it."""
    old, listings = visit.table.settings, {listing.name: listing for listing in _listings(visit, group)}
    confirmed, changes = "adults" in typed, [word for word in typed if word != "adults"]
    if not changes:
        raise Unclear(Trouble.DECK_USAGE)
    added = [word.lstrip("+") for word in changes if not word.startswith("-")]
    for name in added:
        _require_available(visit, name, listings)
    if not kind:
        suits_trail = all(listings[name].for_trail for name in added)
        kind = "worst" if visit.table.kind == "worst" or not suits_trail else "trail"
    if unrated := next((name for name in added if kind == "trail" and not listings[name].for_trail), None):
        raise Unclear(Trouble.DECK_NOT_FOR_TRAIL, name=unrated)
    mix = (old.trail_decks if kind == "trail" else old.worst_decks) if changes[0][0] in "+-" else ()
    names = tuple(name for name in dict.fromkeys((*mix, *added)) if f"-{name}" not in changes and name in listings)
    if not names:
        raise Unclear(Trouble.LAST_DECK)
    if ADULT_DECK in added and not (old.adults or confirmed):
        visit.require_host()
        visit.reply_in_place(
            words.adults_question(visit.scene(), f"{kind} {'+' if mix or len(names) > 1 else ''}{ADULT_DECK} adults")
        )
        names = tuple(name for name in names if name != ADULT_DECK)
        if names and not mix:
            configure(visit, _with_decks(old, kind, names))
        return
    configure(visit, _with_decks(old, kind, names))
    visit.reply_in_place(words.deck_list(visit.scene(), list(listings.values())))


def _require_available(visit: Visit, name: str, listings: dict[str, words.Listing]) -> None:
    table = visit.table
    if name == ADULT_DECK and not visit.app.config.after_dark:
        raise Unclear(Trouble.ADULT_DECK_DISABLED)
    texters = table.is_open and any(seat.texting and seat.status != "left" for seat in table.seats + table.queue)
    if name == ADULT_DECK and (texters or visit.request.sender.number):
        raise Refusal(Why.SMS_NO_ADULT_DECK)
    if name not in listings:
        raise Unclear(Trouble.NO_SUCH_DECK, name=name[:30])


def _with_decks(old: Settings, kind: str, names: tuple[str, ...]) -> Settings:
    chosen = replace(old, trail_decks=names) if kind == "trail" else replace(old, worst_decks=names)
    return replace(chosen, adults=ADULT_DECK in chosen.trail_decks + chosen.worst_decks)


def _own_deck(group: Group, typed: list[str]) -> OwnDeck:
    if not typed:
        raise Unclear(Trouble.DECK_USAGE)
    if own := group.deck(typed[0]):
        return own
    raise Unclear(Trouble.BUILT_IN_DECK) if typed[0] in NAMES else Unclear(Trouble.NO_SUCH_DECK, name=typed[0][:30])


def _export(visit: Visit, group: Group, own: OwnDeck) -> None:
    if visit.request.sender.number:
        raise Unclear(Trouble.EXPORT_BY_SMS)
    visit.require_member()
    elsewhere = (
        load_room(visit.app, other).room for other in (visit.room.group, *group.topics) if other != visit.table_id
    )
    if visit.table.stage == "playing" or any(room and room.table.stage == "playing" for room in elsewhere):
        raise Unclear(Trouble.EXPORT_DURING_GAME)
    post(visit.room, visit.now, visit.reader, "export", about=own.name)


def _delete(visit: Visit, group: Group, typed: list[str]) -> None:
    own, old = _own_deck(group, typed), visit.table.settings
    visit.require_member()
    visit.require_host()
    if "now" not in typed[1:]:
        visit.reply_in_place(words.delete_question(visit.scene(), own.name))
        return
    trail, worst = (tuple(name for name in names if name != own.name) for names in (old.trail_decks, old.worst_decks))
    configure(
        visit, replace(old, trail_decks=trail or Settings().trail_decks, worst_decks=worst or Settings().worst_decks)
    )
    unshelve(visit.app, visit.room.group, own)
    visit.reply_in_place(words.deck_list(visit.scene(), _listings(visit, library_of(visit.app, visit.room.group))))
