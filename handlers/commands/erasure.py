"""/forget. Every step is safe to repeat, and the person's own item outlasts what it lists."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from domain.events import Fact, Who
from domain.table import seating, talk
from domain.table.draft import TableDraft
from domain.table.state import Cards, Seat
from handlers.core.errors import InputError, InputProblem
from handlers.core.request import Answer, IncomingMessage, Message, Sender, saying
from handlers.messages import general
from handlers.messages import profile as words
from handlers.messages.refusals import refusal
from handlers.outbox.contexts import formatter_for, language_of, popup_formatter
from handlers.outbox.queue import REMARK
from handlers.outbox.statistics import erase_from_group
from handlers.outbox.storage import load_table
from handlers.outbox.upkeep import QUESTION_SECONDS
from handlers.outbox.votes import erase_votes
from handlers.parsing.text import words_of
from handlers.ports.app import App
from handlers.tables.request import TableRequest
from handlers.tables.transaction import at_table
from handlers.today import boards, reminders
from handlers.wording.formatter import Formatter
from infra.languages import language
from infra.records.items import Person
from infra.records.keys import person_key, short_id, table_key
from infra.records.repository import Repository
from infra.records.table import GROUP, OutboxEntry


def in_group(request: TableRequest) -> None:
    if request.sender.masked:
        raise InputError(InputProblem.MASKED)
    request.reply(words.forget_question(request.fmt, request.name, _signature(request.sender, request.now)))


def in_private(app: App, incoming: IncomingMessage, person: Person) -> Answer:
    """Also takes a tap in a group, where the button itself must say whose it is."""
    fmt, now, sender = formatter_for(app, incoming), app.clock.now(), incoming.sender
    choice, *signed = words_of(incoming.command.args) or [""]
    if incoming.is_tap and signed and (problem := _fault_in(signed, sender, now)):
        return Answer(popup=refusal(popup_formatter(incoming), InputError(problem)), alert=True, refused=True)
    if incoming.is_tap and choice == "no":
        return Answer(in_place=Message(fmt.say(general.UNCHANGED)))
    is_theirs = bool(signed) if incoming.is_tap and incoming.place != "private" else incoming.is_tap or not signed
    if choice != "me" or not is_theirs:
        return saying(words.forget_question(fmt, sender.name, _signature(sender, now)))
    forget(app, sender, person)
    if incoming.is_tap:
        return Answer(popup=words.forgotten(popup_formatter(incoming)), in_place=Message(words.forgotten(fmt)))
    return saying(words.forgotten(fmt))


def _signature(sender: Sender, now: float) -> str:
    return f"{short_id('forget', sender.person)} {int(now)}"


def _fault_in(signed: list[str], sender: Sender, now: float) -> InputProblem | None:
    if signed[0] != short_id("forget", sender.person):
        return InputProblem.NOT_YOUR_QUESTION
    return None if signed[-1].isdigit() and now - int(signed[-1]) < QUESTION_SECONDS else InputProblem.OLD_QUESTION


def forget(app: App, sender: Sender, person: Person) -> None:
    """Erases a person, but for what must outlast that: a phone's request for no texts, and any kick."""
    uploaded_to, kicked_from = [person.upload.table] if person.upload else [], []
    for table_id in dict.fromkeys((*person.tables, *person.resting, *person.former_tables, *uploaded_to)):
        loaded = load_table(app.repository, table_id)
        if loaded.record and loaded.record.table.private:
            app.store.delete(table_key(table_id))
        else:
            at_table(app, loaded, IncomingMessage("", sender, "nowhere"), _erase_from_table, max_wait=0)
            kicked_from += [table_id] if loaded.record and loaded.record.table.has_kicked(person.player) else []
    _erase_from_groups(app.repository, person)
    for game in person.crowds:
        erase_votes(app.repository, game, person.player)
    boards.erase(app, person)
    reminders.turn_off(app.repository, sender)
    app.decks.drop_preview(sender.person)
    if sender.by_phone and (person.opted_out or kicked_from):
        # A phone's player id is random, so only this item ties a kick to it.
        kept = Person(
            person.player if kicked_from else "", opted_out=person.opted_out, former_tables=tuple(kicked_from)
        )
        app.repository.overwrite(person_key(sender.person), kept)
    else:
        app.store.delete(person_key(sender.person))
    # A game that was being counted just then could not yet tell that the person was gone.
    _erase_from_groups(app.repository, person)


def _erase_from_groups(repository: Repository, person: Person) -> None:
    for group_id in dict.fromkeys(person.groups + person.authored_in):
        erase_from_group(repository, group_id, person.player)


def _erase_from_table(request: TableRequest) -> None:
    record, player, table = request.record, request.player, request.table
    seats = [seat for seat in (*table.known, *(one.seat for one in table.tenures)) if seat.id == player]
    written = [one.text for one in talk.writings(table) if talk.author_of(table, one) in seats]
    stand_in = Formatter(language_of(record, GROUP)).name(seating.FORGOTTEN_NAME)
    scrub = partial(_traces(request.app, request.sender, [*(seat.name for seat in seats), *written]).sub, stand_in)
    record.contacts = {other: contact for other, contact in record.contacts.items() if other != player}
    record.seen = {other: ids for other, ids in record.seen.items() if other != player}
    record.outbox = tuple(
        _without(entry, player, scrub)
        for entry in record.outbox
        if entry.to != player and not (entry.about == REMARK and player in entry.people)
    )
    record.pending = {other: one for other, one in record.pending.items() if other != player}
    record.recap = tuple(_anonymous(fact, player, scrub) for fact in record.recap)
    record.board = replace(record.board, closing=scrub(record.board.closing))
    record.keyboards = {
        to: replace(
            one,
            closing=scrub(one.closing),
            lead=scrub(one.lead),
        )
        for to, one in record.keyboards.items()
        if to != player
    }
    request.act(lambda draft: _forget_all_but_a_kick(draft, player))


def _forget_all_but_a_kick(draft: TableDraft, player: str) -> None:
    kicked = tuple(Seat(player, seating.FORGOTTEN_NAME) if seat.id == player else seat for seat in draft.table.kicked)
    seating.forget(draft, player)
    draft.table.kicked = kicked


def _traces(app: App, sender: Sender, seat_names: list[str]) -> re.Pattern[str]:
    """Finds a mention, or the name as any channel spells it, outside tags and entities."""
    spellings = {
        fmt.name(name)
        for name in (*seat_names, sender.name)
        for fmt in (channel.formatter(language()) for channel in app.channels.values())
    }
    names = "|".join(map(re.escape, sorted(filter(None, spellings), key=len, reverse=True)))
    return re.compile(
        rf'<a href="tg://user\?id={re.escape(sender.address.id)}">.*?</a>|(?<![\w&])(?:{names})(?!\w|[^<>]*>)'
    )


def _anonymous(fact: Fact, player: str, scrub: Callable[[str], str]) -> Fact:
    who = tuple(Who("", seating.FORGOTTEN_NAME) if one.id == player else one for one in fact.who)
    return replace(fact, who=who, words=scrub(fact.words))


def _without(entry: OutboxEntry, player: str, scrub: Callable[[str], str]) -> OutboxEntry:
    """Unsent news is already worded, and the others still need it."""
    rows = (tuple(button for button in row if not any(player in part for part in button)) for row in entry.buttons)
    table = entry.table and replace(entry.table)
    if table:
        seating.forget(TableDraft(table, 0, Cards()), player)
    return replace(
        entry,
        text=scrub(entry.text),
        buttons=tuple(filter(None, rows)),
        about="" if entry.about == player else entry.about,
        table=table,
        people={other: key for other, key in entry.people.items() if other != player},
    )
