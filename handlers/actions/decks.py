"""/deck and /addcard."""

import re
from collections.abc import Sequence
from dataclasses import replace

from domain.cards import Card, Deck
from domain.refusals import Refusal, Why
from domain.table.settings import ADULT_DECK, Settings
from handlers.actions.hosting import configure
from handlers.actions.library import library_of, shelve, unshelve
from handlers.actions.visit import Visit
from handlers.outbox.letters import post
from handlers.outbox.rooms import load_room
from handlers.parsing.unclear import Trouble, Unclear
from handlers.runtime import App
from handlers.wording import decks as words
from infra.decks.builtin import NAMES, RED_DECK, builtin_deck
from infra.decks.digest import deck_of
from infra.decks.limits import MAX_CARDS, DeckError
from infra.records.shapes import Group, OwnDeck

JOKES_DECK = "jokes"
_GAMES = ("trail", "worst")
_MIXING = ("mix", "add")
_FILLERS = ("use", "pick", "and", "pain", "case")
KEYWORDS = (*_GAMES, *_MIXING, *_FILLERS, "list", "upload", "export", "delete", "adults", "now")


def deck(visit: Visit) -> None:
    first, *rest = typed = re.findall(r"[+-]?\w[\w-]*", visit.args.lower()) or ["list"]
    visit.require_member()
    group = library_of(visit.app, visit.room.group)
    drop_unavailable(visit, group)
    if first == "export":
        _export(visit, group, _own_deck(group, rest))
    elif first == "delete":
        _delete(visit, group, rest)
    elif first in ("list", "upload"):
        _show_list(visit, group)
    else:
        _pick(visit, group, typed)


def add_card(visit: Visit) -> None:
    from infra.decks.reader import read_card

    if not visit.args.strip():
        raise Unclear(Trouble.NO_CARD)
    visit.require_member()
    try:
        card = read_card(visit.args)
        card, jokes = _add_joke(visit.app, visit.room.group, card)
    except DeckError as error:
        raise Unclear(Trouble.BAD_CARD, problem=str(error)) from None
    visit.reply(words.card_added(visit.scene(), card, jokes))


def drop_unavailable(visit: Visit, group: Group | None = None) -> None:
    """A picked deck may since have been deleted in another topic, or turned off for the whole bot."""
    settings = visit.table.settings
    if set(settings.all_decks) <= set(NAMES) - {ADULT_DECK}:
        return
    group = group or library_of(visit.app, visit.room.group)
    shipped = [name for name in NAMES if name != ADULT_DECK or visit.app.config.after_dark]
    available = {
        "trail": [*shipped, *(own.name for own in group.decks if own.rated)],
        "worst": [*shipped, *(own.name for own in group.decks)],
    }
    for game, names in available.items():
        kept = [name for name in settings.decks_for(game) if name in names]
        settings = _with_decks(settings, game, kept or Settings().decks_for(game))
    visit.room.table = replace(visit.table, settings=settings)


def _add_joke(app: App, group_id: str, card: Card) -> tuple[Card, Deck]:
    for _ in app.archive.attempts():
        group = library_of(app, group_id)
        old = group.deck(JOKES_DECK)
        cards = app.shelf.deck(group_id, JOKES_DECK, old.digest).cards if old else ()
        # The same words again change only what they bring, which also makes this safe to repeat.
        if same := next((one for one in cards if one.text.casefold() == card.text.casefold()), None):
            card = replace(
                same, rating=same.rating if card.rating is None else card.rating, emoji=card.emoji or same.emoji
            )
        jokes = deck_of(JOKES_DECK, {one.text.casefold(): one for one in (*cards, card)}.values())
        if len(jokes.cards) > MAX_CARDS:
            raise Unclear(Trouble.BAD_CARD, problem=words.DECK_FULL)
        if shelve(app, group_id, jokes, group):
            return card, jokes
    raise AssertionError("attempts() ends by raising")


def _listings(visit: Visit, group: Group) -> dict[str, words.Listing]:
    hidden = (RED_DECK,) if visit.app.config.after_dark and not visit.request.sender.number else (RED_DECK, ADULT_DECK)
    # The scenarios' ratings are there for the computers, and stay hidden.
    shipped = [
        words.Listing(name, len(builtin_deck(name).cards), name not in Settings().worst_decks, own=False)
        for name in NAMES
        if name not in hidden
    ]
    own = [words.Listing(one.name, one.size, one.rated > 0, True, one.size - one.rated) for one in group.decks]
    return {listing.name: listing for listing in shipped + own}


def _show_list(visit: Visit, group: Group, news: str = "") -> None:
    visit.reply_in_place(words.deck_list(visit.scene(), list(_listings(visit, group).values()), news))


def _pick(visit: Visit, group: Group, typed: list[str]) -> None:
    """Names with + or -, or after "mix", change a game's decks. Plain names replace them."""
    old, names = visit.table.settings, [word for word in typed if word not in KEYWORDS]
    if not names:
        raise Unclear(Trouble.DECK_USAGE)
    added = [_available(visit, group, name.lstrip("+")) for name in names if not name.startswith("-")]
    game = next((word for word in typed if word in _GAMES), None) or _game_meant(visit, added)
    if game == "trail" and (unrated := [one.name for one in added if not one.for_trail]):
        raise Unclear(Trouble.DECK_NOT_FOR_TRAIL, name=unrated[0])
    mixing = names[0][0] in "+-" or any(word in _MIXING for word in typed)
    wanted = dict.fromkeys((*(old.decks_for(game) if mixing else ()), *(one.name for one in added)))
    chosen = [name for name in wanted if f"-{name}" not in names]
    if not chosen:
        raise Unclear(Trouble.LAST_DECK)
    if ADULT_DECK in chosen and not old.adults and "adults" not in typed:
        _ask_if_adults(visit, game, [name for name in chosen if name != ADULT_DECK])
    else:
        configure(visit, _with_decks(old, game, chosen))
        _show_list(visit, group)


def _available(visit: Visit, group: Group, name: str) -> words.Listing:
    if name == ADULT_DECK and not visit.app.config.after_dark:
        raise Unclear(Trouble.ADULT_DECK_DISABLED)
    if name == ADULT_DECK and (visit.table.has_texters or visit.request.sender.number):
        raise Refusal(Why.SMS_NO_ADULT_DECK)
    if listing := _listings(visit, group).get(name):
        return listing
    raise Unclear(Trouble.NO_SUCH_DECK, name=name[:30])


def _game_meant(visit: Visit, added: Sequence[words.Listing]) -> str:
    return "trail" if visit.table.kind != "worst" and all(one.for_trail for one in added) else "worst"


def _ask_if_adults(visit: Visit, game: str, others: Sequence[str]) -> None:
    """The other decks are picked now, as a button has no room for their names."""
    visit.require_host()
    if others:
        configure(visit, _with_decks(visit.table.settings, game, others))
    visit.reply_in_place(words.adults_question(visit.scene(), f"{game} {'+' if others else ''}{ADULT_DECK} adults"))


def _with_decks(old: Settings, game: str, names: Sequence[str]) -> Settings:
    chosen = replace(old, trail_decks=tuple(names)) if game == "trail" else replace(old, worst_decks=tuple(names))
    return replace(chosen, adults=ADULT_DECK in chosen.all_decks)


def _own_deck(group: Group, typed: list[str]) -> OwnDeck:
    if not typed:
        raise Unclear(Trouble.DECK_USAGE)
    if own := group.deck(typed[0]):
        return own
    raise Unclear(Trouble.BUILT_IN_DECK) if typed[0] in NAMES else Unclear(Trouble.NO_SUCH_DECK, name=typed[0][:30])


def _export(visit: Visit, group: Group, own: OwnDeck) -> None:
    if visit.request.sender.number:
        raise Unclear(Trouble.EXPORT_BY_SMS)
    elsewhere = (
        load_room(visit.app, other).room for other in (visit.room.group, *group.topics) if other != visit.table_id
    )
    if visit.table.stage == "playing" or any(room and room.table.stage == "playing" for room in elsewhere):
        raise Unclear(Trouble.EXPORT_DURING_GAME)
    post(visit.room, visit.now, visit.reader, "export", about=own.name)


def _delete(visit: Visit, group: Group, typed: list[str]) -> None:
    if typed[1:] != ["now"]:
        own = _own_deck(group, typed)
        visit.require_keeper()
        visit.reply_in_place(words.delete_question(visit.scene(), own.name))
        return
    visit.require_keeper()
    # After a lost race the deck is gone already, and only the table is left to change.
    if typed[0] in NAMES or group.deck(typed[0]):
        unshelve(visit.app, visit.room.group, _own_deck(group, typed))
    group = library_of(visit.app, visit.room.group)
    drop_unavailable(visit, group)
    configure(visit, visit.table.settings)
    _show_list(visit, group, words.deleted(visit.scene().voice, typed[0][:30]))
