"""/deck."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from domain.cards import rated
from domain.refusals import Refusal, RefusalReason
from domain.table.rights import Right
from domain.table.settings import ADULT_DECK, RED_SLOT, Settings
from handlers.commands import questions
from handlers.commands.library import forget_deleted, library_of, remove_deck, restorable, restore_deck
from handlers.commands.settings import configure
from handlers.core.errors import InputError, InputProblem
from handlers.core.request import Message
from handlers.messages import decks as words
from handlers.outbox.queue import post, post_message
from handlers.tables.request import TableRequest
from infra.decks.builtin import NAMES, RED_DECK, builtin_deck
from infra.decks.limits import DeckError
from infra.decks.names import KEYWORDS
from infra.records.items import Group, OwnDeck
from infra.records.table import GROUP

REDS_DECK = "reds"  # where /addcard puts a red card
_WORDS_TAKEN = {"export": 1, "delete": 1, "restore": 1, "list": 0, "upload": 0}
_MIXING = ("mix", "add")
_UNMIXING = ("remove", "drop", "without")


def deck(request: TableRequest) -> None:
    request.access.require_member()
    group = library_of(request.app.repository, request.record.group)
    drop_unavailable(request, group)
    first, *rest = typed = _words_in(request.args, (*NAMES, *(one.name for one in group.decks))) or ["list"]
    if extra := [word for word in rest[_WORDS_TAKEN.get(first, len(rest)) :] if (first, word) != ("delete", "now")]:
        raise InputError(InputProblem.EXTRA_WORDS, words=" ".join(extra)[:40])
    if first == "export":
        _export(request, _own_deck(group, rest))
    elif first == "delete":
        _delete(request, group, rest)
    elif first == "restore" and rest:
        _restore(request, group, rest[0])
    elif first in ("list", "upload"):
        _show_list(request, group)
    else:
        _pick(request, group, typed)


def slots_suiting(name: str, has_ratings: bool) -> tuple[str, ...]:
    """The scenarios' ratings are there for dealing and for the computers, and stay hidden."""
    if name in (RED_DECK, REDS_DECK):
        return (RED_SLOT,)
    is_rated = has_ratings and name not in Settings().worst_decks
    main = (slot for slot, one in words.slots().items() if slot != RED_SLOT and (is_rated or not one.needs_ratings))
    return (*main, *(() if name in NAMES or has_ratings else (RED_SLOT,)))


def drop_unavailable(request: TableRequest, group: Group | None = None) -> None:
    """A picked deck may since have been deleted in another topic, or turned off for the whole bot."""
    settings = request.table.settings
    if set(settings.all_decks) <= set(NAMES) - {ADULT_DECK}:
        return
    group = group or library_of(request.app.repository, request.record.group)
    shipped = [name for name in NAMES if name != ADULT_DECK or request.app.config.after_dark]
    for slot, one in words.slots().items():
        names = [*shipped, *(own.name for own in group.decks if own.rated or not one.needs_ratings)]
        kept = [name for name in settings.decks_for(slot) if name in names]
        settings = settings.with_decks(slot, kept or Settings().decks_for(slot))
    request.record.table = replace(request.table, settings=settings)


def _words_in(args: str, names: tuple[str, ...]) -> list[str]:
    """People type a space for a name's hyphen."""
    text = args.lower()
    for name in sorted(names, key=len, reverse=True):
        text = re.sub(rf"\b{'[ -]'.join(map(re.escape, name.split('-')))}\b", name, text)
    return re.findall(r"[+-]?\w[\w-]*", text)


def _listings(request: TableRequest, group: Group) -> dict[str, words.Listing]:
    hides_adult = not request.app.config.after_dark or request.by_phone
    shipped = [
        words.Listing(name, len(builtin_deck(name).cards), slots_suiting(name, True), own=False)
        for name in NAMES
        if not (name == ADULT_DECK and hides_adult)
    ]
    own = [words.Listing(one.name, one.size, slots_suiting(one.name, one.rated > 0), True) for one in group.decks]
    return {listing.name: listing for listing in shipped + own}


def _show_list(request: TableRequest, group: Group) -> None:
    """In a group, anyone who may could be the one to tap."""
    may_pick, may_keep = (
        request.in_group or request.access.allows(right) for right in (Right.CONFIGURE, Right.KEEP_DECKS)
    )
    listings = [one for one in _listings(request, group).values() if one.name != RED_DECK or group.decks]
    may_add_adults = not request.table.has_phones and (request.in_group or request.access.allows(Right.ADULT_DECK))
    if not may_add_adults:  # the adults' deck can only be taken out
        picked = tuple(slot for slot in words.slots() if ADULT_DECK in request.table.settings.decks_for(slot))
        listings = [one._replace(slots=picked) if one.name == ADULT_DECK else one for one in listings]
    request.reply_in_place(words.deck_list(request.context(), listings, may_pick, may_keep))


def _pick(request: TableRequest, group: Group, typed: list[str]) -> None:
    """Names with + or -, or after "mix" or "remove", change a game's decks. Plain names replace them."""
    old, own_names = request.table.settings, [one.name for one in group.decks]
    names = [word for word in typed if word in own_names or word not in (*KEYWORDS, *words.slots(), *_UNMIXING)]
    if not names:
        raise InputError(InputProblem.DECK_USAGE)
    is_removing = any(word in _UNMIXING for word in typed if word not in names)
    removed = [_listing(request, group, name.lstrip("+-")).name for name in names if is_removing or name[0] == "-"]
    added = [_available(request, group, name.lstrip("+")) for name in names if name.lstrip("+-") not in removed]
    slots = [word for word in typed if word in words.slots() and word not in names] or _slots_meant(request, added)
    mixing, chosen = bool(removed) or names[0][0] == "+" or any(word in _MIXING for word in typed), old
    for slot in slots:
        if unsuited := [one.name for one in added if slot not in one.slots and not (one.own and slot == RED_SLOT)]:
            raise InputError(InputProblem.DECK_NOT_FOR_TRAIL, name=unsuited[0])
        wanted = dict.fromkeys((*(old.decks_for(slot) if mixing else ()), *(one.name for one in added)))
        if not (kept := [name for name in wanted if name not in removed]):
            raise InputError(InputProblem.LAST_DECK)
        chosen = chosen.with_decks(slot, kept)
    request.require(Right.CONFIGURE)
    if chosen.all_decks.count(ADULT_DECK) > old.all_decks.count(ADULT_DECK):
        request.require(Right.ADULT_DECK)
    if chosen.adults and not old.adults and "adults" not in typed and not request.incoming.confirmed:
        question = request.fmt.say("🔞 That deck is bawdy, and for adults only. Is everyone here an adult?")
        questions.ask(request, question, request.fmt.label("Yes, we all are"), request.fmt.label("No, leave it off"))
        return
    configure(request, chosen)
    _show_list(request, group)


def _listing(request: TableRequest, group: Group, name: str) -> words.Listing:
    listings = _listings(request, group)
    if name == ADULT_DECK or name in listings:
        return listings.get(name) or words.Listing(name, 0, (), own=False)
    raise _no_such_deck(name, list(listings))


def _no_such_deck(name: str, known: list[str]) -> InputError:
    from difflib import get_close_matches

    nearest = "".join(get_close_matches(name[:30], known, n=1))
    return InputError(InputProblem.NO_SUCH_DECK, name=name[:30], nearest=nearest)


def _available(request: TableRequest, group: Group, name: str) -> words.Listing:
    if name == ADULT_DECK and not request.app.config.after_dark:
        raise InputError(InputProblem.ADULT_DECK_DISABLED)
    if name == ADULT_DECK and (request.table.has_phones or request.by_phone):
        raise Refusal(RefusalReason.SMS_NO_ADULT_DECK)
    return _listing(request, group, name)


def _slots_meant(request: TableRequest, added: list[words.Listing]) -> list[str]:
    """The table's own game, if the decks suit it. What is only taken out is taken out of all."""
    if not added:
        return list(words.slots())
    slots = (request.table.traits.deck_slot, *words.slots())
    return [next((slot for slot in slots if all(slot in one.slots for one in added)), slots[0])]


def _own_deck(group: Group, typed: list[str]) -> OwnDeck:
    if not typed:
        raise InputError(InputProblem.DECK_USAGE)
    if own := group.deck(typed[0]):
        return own
    if typed[0] in NAMES:
        raise InputError(InputProblem.BUILT_IN_DECK)
    raise _no_such_deck(typed[0], [one.name for one in group.decks])


def _export(request: TableRequest, own: OwnDeck) -> None:
    if request.by_phone:
        raise InputError(InputProblem.EXPORT_BY_SMS)
    if any(one.table.stage == "playing" for one in (request.record, *request.access.other_topics())):
        raise InputError(InputProblem.EXPORT_DURING_GAME)
    post(request.record, request.now, request.reader, "export", about=own.name)


def _delete(request: TableRequest, group: Group, typed: list[str]) -> None:
    request.require(Right.KEEP_DECKS)
    fmt, is_sure = request.fmt, typed[1:] == ["now"] or request.incoming.confirmed
    # After a lost race the deck is gone already, and only the table is left to change.
    if not (
        is_sure
        and typed
        and any(one.name == typed[0] for one, _ in restorable(group, request.now))
        and not group.deck(typed[0])
    ):
        own = _own_deck(group, typed)
        if not is_sure:
            question = fmt.say("Delete the deck “{deck}”? A game in progress keeps its cards.", deck=own.name)
            questions.ask(request, question, fmt.label("Delete {deck}", deck=own.name))
            return
        remove_deck(request.app, request.record.group, own)
    drop_unavailable(request)
    request.act(lambda draft: draft.tell("changed"))
    _announce(request, lambda reader: words.deleted(request.context(reader), typed[0], request.name))


def _restore(request: TableRequest, group: Group, name: str) -> None:
    request.require(Right.KEEP_DECKS)
    app, group_id = request.app, request.record.group
    if all(one.name != name for one, _ in restorable(group, request.now)):
        raise InputError(InputProblem.NOTHING_TO_RESTORE)
    try:
        restored = restore_deck(app, group_id, name)
    except DeckError as error:
        raise InputError(InputProblem.BAD_CARD, problem="\n".join(error.worded(request.fmt.language))) from None
    request.answer.then = partial(forget_deleted, app.repository, group_id, name)
    suits = slots_suiting(name, bool(rated(restored.cards)))
    _announce(request, lambda reader: words.restored(request.context(reader), name, suits))


def _announce(request: TableRequest, worded: Callable[[str], Message]) -> None:
    request.reply_in_place(worded(request.reader))
    if request.record.chat and not request.in_group:
        post_message(request.record, request.now, GROUP, "news", worded(GROUP))
