"""A deck sent as a file: the link, the preview and the confirmation. Rights are checked at each."""

import re
from dataclasses import replace
from functools import partial

from domain.cards import Deck, rated
from domain.table.rights import Right
from handlers.commands.decks import drop_unavailable, slots_suiting
from handlers.commands.library import library_of, require_room_for, save_deck
from handlers.core.errors import InputError, InputProblem
from handlers.core.request import Answer, IncomingMessage, Message, saying
from handlers.messages import general
from handlers.messages import uploads as words
from handlers.outbox.contexts import formatter_for, popup_formatter
from handlers.outbox.queue import post_message
from handlers.outbox.storage import load_table
from handlers.ports.app import App
from handlers.tables.people import update_person
from handlers.tables.request import TableRequest
from handlers.tables.transaction import at_table
from infra.decks.digest import deck_of
from infra.decks.limits import MAX_FILE_BYTES, DeckError, too_large
from infra.decks.names import deck_name
from infra.failures import GiveUp
from infra.records.items import Group, Person, Upload
from infra.records.keys import short_id
from infra.records.table import GROUP, TableRecord


def invite_file(app: App, incoming: IncomingMessage, table_id: str) -> Answer:
    record = _table_for_upload(app, incoming, table_id)
    update_person(app.repository, incoming.sender, lambda person: replace(person, upload=Upload(table_id)))
    return saying(words.send_me_a_file(formatter_for(app, incoming), record.title))


def receive_file(app: App, incoming: IncomingMessage, person: Person) -> Answer:
    from infra.decks.reader import read_deck_file

    file, fmt = incoming.file, formatter_for(app, incoming)
    if file is None or person.upload is None:
        raise InputError(InputProblem.NO_UPLOAD_LINK)
    table_id = person.upload.table
    record = _table_for_upload(app, incoming, table_id)
    name, group = deck_name(file.name), library_of(app.repository, record.group)
    require_room_for(group, name)
    try:
        if file.size > MAX_FILE_BYTES:
            raise too_large()
        cards, notes = read_deck_file(app.telegram.download(file.id), file.name)
        deck = deck_of(name, cards)
        app.decks.hold_preview(incoming.sender.person, deck)
    except DeckError as error:
        return saying(words.unreadable(fmt, error))
    except GiveUp:
        return saying(fmt.say(words.DOWNLOAD_FAILED))
    upload = Upload(table_id, name, deck.digest)
    update_person(app.repository, incoming.sender, lambda person: replace(person, upload=upload))
    return saying(
        words.preview(fmt, table_id, _token(upload), record.title, deck, notes, replaces=group.deck(name) is not None)
    )


def confirm(app: App, incoming: IncomingMessage, person: Person) -> Answer:
    table_id = incoming.table
    upload, (choice, _, token) = person.upload, incoming.command.args.partition(" ")
    is_newest = upload is not None and upload.table == table_id and token == _token(upload)
    deck = app.decks.preview(incoming.sender.person, upload.name) if upload and is_newest else None
    if upload is None or deck is None or deck.digest != upload.digest:
        return Answer(popup=popup_formatter(incoming).say(words.OLD_PREVIEW), alert=True, refused=True)
    answer = at_table(app, table_id, incoming, partial(_save, deck) if choice == "save" else _cancel)
    if not answer.refused:
        done = Upload(table_id)  # another file may follow
        update_person(
            app.repository, incoming.sender, lambda one: replace(one, upload=done) if one.upload == upload else one
        )
        app.decks.drop_preview(incoming.sender.person)
    return answer


def _save(deck: Deck, request: TableRequest) -> None:
    request.require(Right.KEEP_DECKS)
    app, group_id = request.app, request.record.group

    def save(attempt: int) -> Group:
        group = library_of(app.repository, group_id)
        save_deck(app, group_id, deck, group)
        return group

    group = app.repository.until_stored(save)
    drop_unavailable(request)  # a version without ratings can't stay in Pain Trail's mix
    old = group.deck(deck.name)
    news = words.announced(
        request.context(GROUP),
        deck,
        slots_suiting(deck.name, bool(rated(deck.cards))),
        replaced=old is not None and old.digest != deck.digest,
    )
    request.reply_in_place(words.saved(request.context(), deck.name))
    post_message(request.record, request.now, GROUP, "reply", news)


def _cancel(request: TableRequest) -> None:
    request.reply_in_place(Message(request.fmt.say(general.UNCHANGED)))


def _token(upload: Upload) -> str:
    """Ties a preview's buttons to its own file."""
    return short_id(upload.name, upload.digest)


def _table_for_upload(app: App, incoming: IncomingMessage, table_id: str) -> TableRecord:
    loaded = load_table(app.repository, table_id) if re.fullmatch(r"[a-z2-7]{13}", table_id) else None
    if loaded is None or loaded.record is None or not loaded.record.chat:
        raise InputError(InputProblem.NO_UPLOAD_LINK)
    request = TableRequest(app, loaded.id, loaded.record, incoming)
    request.require(Right.KEEP_DECKS)
    return loaded.record
