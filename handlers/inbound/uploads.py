"""A deck sent as a file: the link, the preview and the confirmation. Rights are checked at each."""

import re
from dataclasses import replace
from functools import partial
from pathlib import PurePath

from domain.cards import Deck
from handlers.actions.decks import KEYWORDS, drop_unavailable
from handlers.actions.library import library_of, require_room_for, shelve
from handlers.actions.people import update_person
from handlers.actions.transaction import at_table
from handlers.actions.visit import Visit
from handlers.inbound.private import saying
from handlers.outbox.letters import post_message
from handlers.outbox.rooms import load_room
from handlers.parsing.unclear import Trouble, Unclear
from handlers.request import Answer, Message, Request
from handlers.runtime import App
from handlers.wording import decks as words
from infra.decks.builtin import NAMES
from infra.decks.digest import deck_of
from infra.decks.limits import MAX_FILE_BYTES, DeckError, too_large
from infra.failures import GiveUp
from infra.records.keys import short_id
from infra.records.room import GROUP, Room
from infra.records.shapes import Person, Upload

LONGEST_DECK_NAME = 20


def invite_file(app: App, request: Request, table_id: str) -> Answer:
    room = _room_for_upload(app, request, table_id)
    update_person(app, request.sender, lambda person: replace(person, upload=Upload(table_id)))
    return saying(words.send_me_a_file(room.title))


def receive_file(app: App, request: Request, person: Person) -> Answer:
    from infra.decks.reader import read_deck

    file = request.file
    if file is None or person.upload is None:
        raise Unclear(Trouble.NO_UPLOAD_LINK)
    table_id = person.upload.table
    room = _room_for_upload(app, request, table_id)
    name, group = _deck_name(file.name), library_of(app, room.group)
    require_room_for(group, name)
    try:
        if file.size > MAX_FILE_BYTES:
            raise too_large()
        deck = deck_of(name, read_deck(app.telegram.download(file.id), file.name))
        app.shelf.hold_preview(request.sender.person, deck)
    except DeckError as error:
        return saying(words.unreadable(error))
    except GiveUp:
        return saying(words.DOWNLOAD_FAILED)
    upload = Upload(table_id, name, deck.digest)
    update_person(app, request.sender, lambda person: replace(person, upload=upload))
    return saying(words.preview(table_id, _token(upload), room.title, deck, replaces=group.deck(name) is not None))


def confirm(app: App, request: Request, person: Person, table_id: str) -> Answer:
    upload, (choice, _, token) = person.upload, request.command.args.partition(" ")
    is_newest = upload is not None and upload.table == table_id and token == _token(upload)
    deck = app.shelf.preview(request.sender.person, upload.name) if upload and is_newest else None
    if upload is None or deck is None or deck.digest != upload.digest:
        return Answer(popup=words.OLD_PREVIEW, alert=True, refused=True)
    answer = at_table(app, table_id, request, partial(_save, deck) if choice == "save" else _cancel)
    if not answer.refused:
        done = Upload(table_id)  # another file may follow
        update_person(app, request.sender, lambda one: replace(one, upload=done) if one.upload == upload else one)
        app.shelf.drop_preview(request.sender.person)
    return answer


def _save(deck: Deck, visit: Visit) -> None:
    visit.require_member()
    visit.require_keeper()
    app, group_id = visit.app, visit.room.group
    for _ in app.archive.attempts():
        group = library_of(app, group_id)
        if shelve(app, group_id, deck, group):
            break
    drop_unavailable(visit)  # a version without ratings can't stay in Pain Trail's mix
    old = group.deck(deck.name)
    news = words.upload_announced(visit.scene(GROUP), deck, replaced=old is not None and old.digest != deck.digest)
    visit.reply_in_place(words.upload_saved(visit.scene(), deck.name))
    post_message(visit.room, visit.now, GROUP, "reply", news)


def _cancel(visit: Visit) -> None:
    visit.reply_in_place(Message(words.UPLOAD_CANCELLED))


def _token(upload: Upload) -> str:
    """Ties a preview's buttons to its own file."""
    return short_id(upload.name, upload.digest)


def _room_for_upload(app: App, request: Request, table_id: str) -> Room:
    stored = load_room(app, table_id) if re.fullmatch(r"[a-z2-7]{13}", table_id) else None
    if stored is None or stored.room is None or not stored.room.chat:
        raise Unclear(Trouble.NO_UPLOAD_LINK)
    visit = Visit(app, stored.id, stored.room, request)
    visit.require_member()
    visit.require_keeper()
    return stored.room


def _deck_name(file_name: str) -> str:
    """Short and plain, as it is typed in commands and carried in buttons."""
    from anyascii import anyascii

    name = re.sub(r"[^a-z0-9]+", "-", anyascii(PurePath(file_name).stem).lower()).strip("-")
    name = f"our-{name or 'deck'}" if name in (*NAMES, *KEYWORDS, "") else name
    return name[:LONGEST_DECK_NAME].rstrip("-")
