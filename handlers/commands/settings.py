"""/settings."""

from dataclasses import replace
from functools import partial

from domain.table import host_powers, lobby
from domain.table.rights import Right
from domain.table.settings import Settings
from handlers.commands import options
from handlers.core.errors import InputError, InputProblem
from handlers.core.request import Sender
from handlers.messages import choices, general
from handlers.messages import settings as panels
from handlers.outbox.queue import post
from handlers.parsing.text import words_of
from handlers.tables.people import update_person
from handlers.tables.request import TableRequest
from infra.records.items import Group
from infra.records.keys import group_key
from infra.records.table import GROUP

_PAGES = {"hours": "hours", "quiet": "hours", "zone": "hours", "language": "language"}


def settings(request: TableRequest) -> None:
    (subject, rest), before = options.read_setting(request.args), request.table.settings
    locked, words = request.access.group.locked, words_of(request.args)
    if subject == "quiet":
        hours = options.read_quiet_hours(rest)
        if hours.choices:
            request.require(Right.CONFIGURE)
            request.reply(
                choices.which_hours(
                    request.fmt, panels.button_maker(request.context()), "settings", hours.choices, request.table_id
                )
            )
            return
        configure(request, replace(before, quiet=hours.span))
    elif subject == "zone" and rest:
        configure(request, replace(before, zone=options.read_zone(rest)))
    elif subject == "language" and rest:
        _set_language(request, options.read_language(rest))
    elif subject == "family":
        configure(request, replace(before, family=options.read_switch(rest)))
    elif subject == "lock":
        locked = _set_lock(request, options.read_switch(rest))
    elif (pace := options.pace_in(words)) and set(words) <= {pace, "pace"}:
        configure(request, replace(before, pace=pace))
    elif subject in options.OPTION_WORDS:
        _set_option(request, subject, options.read_switch(rest))
    elif subject not in ("", "main", *_PAGES):
        raise InputError(InputProblem.UNKNOWN_SETTING)
    if not request.tapped_the_board or not subject:
        _show(request, before, _PAGES.get(subject, "main") if request.incoming.is_tap or not rest else "main", locked)


def configure(request: TableRequest, chosen: Settings) -> None:
    request.require(Right.CONFIGURE)
    before = request.table.settings
    request.act(lambda draft: host_powers.configure(draft, chosen))
    request.pop_up(general.SAVED)
    if request.record.chat:
        request.app.repository.update(
            group_key(request.record.group), Group(), lambda group: replace(group, settings=chosen)
        )
        if not request.in_group and chosen != before:
            post(
                request.record, request.now, GROUP, "news", text=panels.changed_by(request.context(GROUP), request.name)
            )


def _show(request: TableRequest, before: Settings, page: str, locked: bool) -> None:
    now = request.table.settings
    is_retimed = request.table.stage == "playing" and (now.pace, now.hours) != (before.pace, before.hours)
    news = request.fmt.say("The current deadline stands. This applies from the next one.") if is_retimed else ""
    # In a group, anyone who may could be the one to tap.
    may_change = request.in_group or request.access.allows(Right.CONFIGURE)
    request.reply_in_place(panels.panel(request.context(), page, locked, may_change, news))


def _set_language(request: TableRequest, code: str) -> None:
    configure(request, replace(request.table.settings, language=code, language_chosen=True))
    # A phone has no other to go by, for the replies that belong to no table.
    for seat in request.table.known:
        contact, is_here = request.record.contacts.get(seat.id), request.table.is_attending(seat.id)
        if seat.by_phone and contact and (is_here or seat.id == request.player):
            update_person(
                request.app.repository, Sender(seat.id, seat.name, contact.address), partial(replace, spoken=code)
            )


def _set_lock(request: TableRequest, locked: bool) -> bool:
    if not request.record.chat:
        raise InputError(InputProblem.NO_GROUP_TO_LOCK)
    request.require(Right.LOCK)
    request.app.repository.update(group_key(request.record.group), Group(), lambda group: replace(group, locked=locked))
    if not request.in_group:
        fmt = request.context(GROUP).fmt
        news = (
            fmt.say("🔐 Settings and decks are now for admins only.")
            if locked
            else fmt.say("🔓 Settings and decks are unlocked.")
        )
        post(request.record, request.now, GROUP, "news", text=news)
    return locked


def _set_option(request: TableRequest, option: str, chosen: bool) -> None:
    request.require(Right.CONFIGURE)
    if option not in request.table.traits.options:
        raise InputError(
            InputProblem.OPTION_FOR_OTHER_GAME, option=option, options=", ".join(request.table.traits.options)
        )
    request.act(lambda draft: lobby.set_options(draft, replace(draft.table.options, **{option: chosen})))
    request.pop_up(general.SAVED)
