"""/deck and /addcard."""

import re
from collections.abc import Sequence
from dataclasses import replace

from domain.cards import Card, Deck
from domain.refusals import Refusal, RefusalReason
from domain.table.rights import Right
from domain.table.settings import ADULT_DECK, Settings
from handlers.commands.hosting import configure
from handlers.commands.library import library_of, remove_deck, save_deck
from handlers.messages import decks as words
from handlers.outbox.queue import post
from handlers.parsing.errors import InputError, InputProblem
from handlers.runtime import App
from handlers.tables.request import TableRequest
from infra.decks.builtin import NAMES, RED_DECK, builtin_deck
from infra.decks.digest import deck_of
from infra.decks.limits import MAX_CARDS, DeckError
from infra.records.items import Group, OwnDeck

JOKES_DECK = "jokes"
_GAMES = ("trail", "worst")
_MIXING = ("mix", "add")
_FILLERS = ("use", "pick", "and", "pain", "case")
KEYWORDS = (*_GAMES, *_MIXING, *_FILLERS, "list", "upload", "export", "delete", "adults", "now")


def deck(request: TableRequest) -> None:
    first, *rest = typed = re.findall(r"[+-]?\w[\w-]*", request.args.lower()) or ["list"]
    request.access.require_member()
    group = library_of(request.app, request.record.group)
    drop_unavailable(request, group)
    if first == "export":
        _export(request, group, _own_deck(group, rest))
    elif first == "delete":
        _delete(request, group, rest)
    elif first in ("list", "upload"):
        _show_list(request, group)
    else:
        _pick(request, group, typed)


def add_card(request: TableRequest) -> None:
    from infra.decks.reader import read_card

    if not request.args.strip():
        raise InputError(InputProblem.NO_CARD)
    try:
        card = read_card(request.args)
        card, jokes = _add_joke(request.app, request.record.group, card)
    except DeckError as error:
        raise InputError(InputProblem.BAD_CARD, problem=str(error)) from None
    request.reply(words.card_added(request.context(), card, jokes))


def drop_unavailable(request: TableRequest, group: Group | None = None) -> None:
    """A picked deck may since have been deleted in another topic, or turned off for the whole bot."""
    settings = request.table.settings
    if set(settings.all_decks) <= set(NAMES) - {ADULT_DECK}:
        return
    group = group or library_of(request.app, request.record.group)
    shipped = [name for name in NAMES if name != ADULT_DECK or request.app.config.after_dark]
    available = {
        "trail": [*shipped, *(own.name for own in group.decks if own.rated)],
        "worst": [*shipped, *(own.name for own in group.decks)],
    }
    for game, names in available.items():
        kept = [name for name in settings.decks_for(game) if name in names]
        settings = settings.with_decks(game, kept or Settings().decks_for(game))
    request.record.table = replace(request.table, settings=settings)


def _add_joke(app: App, group_id: str, card: Card) -> tuple[Card, Deck]:
    def add(attempt: int) -> tuple[Card, Deck]:
        nonlocal card
        group = library_of(app, group_id)
        old = group.deck(JOKES_DECK)
        cards = app.decks.deck(group_id, JOKES_DECK, old.digest).cards if old else ()
        # The same words again change only what they bring, which also makes this safe to repeat.
        if same := next((one for one in cards if one.text.casefold() == card.text.casefold()), None):
            card = replace(
                same, rating=same.rating if card.rating is None else card.rating, emoji=card.emoji or same.emoji
            )
        jokes = deck_of(JOKES_DECK, {one.text.casefold(): one for one in (*cards, card)}.values())
        if len(jokes.cards) > MAX_CARDS:
            raise InputError(InputProblem.BAD_CARD, problem=words.DECK_FULL)
        save_deck(app, group_id, jokes, group)
        return card, jokes

    return app.repository.until_stored(add)


def _listings(request: TableRequest, group: Group) -> dict[str, words.Listing]:
    hidden = (RED_DECK,) if request.app.config.after_dark and not request.by_phone else (RED_DECK, ADULT_DECK)
    # The scenarios' ratings are there for the computers, and stay hidden.
    shipped = [
        words.Listing(name, len(builtin_deck(name).cards), name not in Settings().worst_decks, own=False)
        for name in NAMES
        if name not in hidden
    ]
    own = [words.Listing(one.name, one.size, one.rated > 0, True, one.size - one.rated) for one in group.decks]
    return {listing.name: listing for listing in shipped + own}


def _show_list(request: TableRequest, group: Group, news: str = "") -> None:
    request.reply_in_place(words.deck_list(request.context(), list(_listings(request, group).values()), news))


def _pick(request: TableRequest, group: Group, typed: list[str]) -> None:
    """Names with + or -, or after "mix", change a game's decks. Plain names replace them."""
    old, names = request.table.settings, [word for word in typed if word not in KEYWORDS]
    if not names:
        raise InputError(InputProblem.DECK_USAGE)
    added = [_available(request, group, name.lstrip("+")) for name in names if not name.startswith("-")]
    game = next((word for word in typed if word in _GAMES), None) or _game_meant(request, added)
    if game == "trail" and (unrated := [one.name for one in added if not one.for_trail]):
        raise InputError(InputProblem.DECK_NOT_FOR_TRAIL, name=unrated[0])
    mixing = names[0][0] in "+-" or any(word in _MIXING for word in typed)
    wanted = dict.fromkeys((*(old.decks_for(game) if mixing else ()), *(one.name for one in added)))
    chosen = [name for name in wanted if f"-{name}" not in names]
    if not chosen:
        raise InputError(InputProblem.LAST_DECK)
    if ADULT_DECK in chosen and not old.adults and "adults" not in typed:
        _ask_if_adults(request, game, [name for name in chosen if name != ADULT_DECK])
    else:
        configure(request, old.with_decks(game, chosen))
        _show_list(request, group)


def _available(request: TableRequest, group: Group, name: str) -> words.Listing:
    if name == ADULT_DECK and not request.app.config.after_dark:
        raise InputError(InputProblem.ADULT_DECK_DISABLED)
    if name == ADULT_DECK and (request.table.has_phones or request.by_phone):
        raise Refusal(RefusalReason.SMS_NO_ADULT_DECK)
    if listing := _listings(request, group).get(name):
        return listing
    raise InputError(InputProblem.NO_SUCH_DECK, name=name[:30])


def _game_meant(request: TableRequest, added: Sequence[words.Listing]) -> str:
    return "trail" if request.table.kind != "worst" and all(one.for_trail for one in added) else "worst"


def _ask_if_adults(request: TableRequest, game: str, others: Sequence[str]) -> None:
    """The other decks are picked now, as a button has no room for their names."""
    request.require(Right.CONFIGURE)
    if others:
        configure(request, request.table.settings.with_decks(game, others))
    request.reply_in_place(
        words.adults_question(request.context(), f"{game} {'+' if others else ''}{ADULT_DECK} adults")
    )


def _own_deck(group: Group, typed: list[str]) -> OwnDeck:
    if not typed:
        raise InputError(InputProblem.DECK_USAGE)
    if own := group.deck(typed[0]):
        return own
    raise (
        InputError(InputProblem.BUILT_IN_DECK)
        if typed[0] in NAMES
        else InputError(InputProblem.NO_SUCH_DECK, name=typed[0][:30])
    )


def _export(request: TableRequest, group: Group, own: OwnDeck) -> None:
    if request.by_phone:
        raise InputError(InputProblem.EXPORT_BY_SMS)
    if any(one.table.stage == "playing" for one in (request.record, *request.access.other_topics())):
        raise InputError(InputProblem.EXPORT_DURING_GAME)
    post(request.record, request.now, request.reader, "export", about=own.name)


def _delete(request: TableRequest, group: Group, typed: list[str]) -> None:
    if typed[1:] != ["now"]:
        own = _own_deck(group, typed)
        request.require(Right.KEEP_DECKS)
        request.reply_in_place(words.delete_question(request.context(), own.name))
        return
    request.require(Right.KEEP_DECKS)
    # After a lost race the deck is gone already, and only the table is left to change.
    if typed[0] in NAMES or group.deck(typed[0]):
        remove_deck(request.app, request.record.group, _own_deck(group, typed))
    group = library_of(request.app, request.record.group)
    drop_unavailable(request, group)
    configure(request, request.table.settings)
    _show_list(request, group, words.deleted(request.context().fmt, typed[0][:30]))
