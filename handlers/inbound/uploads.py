"""A deck sent as a file: the link, the preview and the confirmation. Rights are checked at each."""

import re
from dataclasses import replace
from pathlib import PurePath

from domain.refusals import Refusal, Why
from handlers.actions.decks import SUBCOMMANDS
from handlers.actions.library import library_of, shelve
from handlers.actions.people import update_person
from handlers.actions.transaction import at_table
from handlers.actions.visit import Visit
from handlers.inbound.private import saying
from handlers.outbox.letters import post
from handlers.outbox.rooms import load_room
from handlers.parsing.unclear import Trouble, Unclear
from handlers.request import Answer, Message, Request
from handlers.runtime import App
from handlers.wording import decks as words
from infra.decks.builtin import NAMES
from infra.decks.digest import deck_of
from infra.decks.limits import MAX_FILE_BYTES, DeckError, too_large
from infra.failures import GiveUp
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
    try:
        if file.size > MAX_FILE_BYTES:
            raise too_large()
        deck = deck_of(_deck_name(file.name), read_deck(app.telegram.download(file.id), file.name))
        app.shelf.keep(room.group, deck, listed=False)
    except DeckError as error:
        return saying(words.unreadable(error))
    except GiveUp:
        return saying(words.DOWNLOAD_FAILED)
    update_person(app, request.sender, lambda person: replace(person, upload=Upload(table_id, deck.name, deck.digest)))
    replaces = library_of(app, room.group).deck(deck.name) is not None
    return saying(words.preview(table_id, room.title, deck, replaces))


def confirm(app: App, request: Request, person: Person, table_id: str) -> Answer:
    upload = person.upload

    def save(visit: Visit) -> None:
        if upload is None or upload.table != table_id or request.command.args not in (upload.digest, "cancel"):
            raise Refusal(Why.OLD_BUTTON)
        if request.command.args == "cancel":
            visit.reply_in_place(Message(words.UPLOAD_CANCELLED))
            return
        visit.require_member()
        visit.require_host()
        deck = app.shelf.deck(visit.room.group, upload.name, upload.digest)
        for _ in app.archive.attempts():
            if shelve(app, visit.room.group, deck, library_of(app, visit.room.group)):
                break
        unseen = {name: dealt for name, dealt in visit.table.dealt.items() if name != deck.name}
        visit.room.table = replace(visit.table, dealt=unseen)
        visit.reply_in_place(Message(words.upload_saved(deck.name)))
        post(visit.room, visit.now, GROUP, "reply", text=words.upload_announced(deck.name))

    answer = at_table(app, table_id, request, save)
    if not answer.refused:
        done = Upload(table_id)
        update_person(
            app, request.sender, lambda one: replace(one, upload=done) if upload and one.upload == upload else one
        )
    return answer


def _room_for_upload(app: App, request: Request, table_id: str) -> Room:
    stored = load_room(app, table_id) if re.fullmatch(r"[a-z2-7]{13}", table_id) else None
    if stored is None or stored.room is None or not stored.room.chat:
        raise Unclear(Trouble.NO_UPLOAD_LINK)
    visit = Visit(app, stored.id, stored.room, request)
    visit.require_member()
    visit.require_host()
    return stored.room


def _deck_name(file_name: str) -> str:
    """Short and plain, as it is typed in commands and carried in buttons."""
    from anyascii import anyascii

    name = re.sub(r"[^a-z0-9]+", "-", anyascii(PurePath(file_name).stem).lower()).strip("-")
    name = f"our-{name or 'deck'}" if name in (*NAMES, *SUBCOMMANDS, "") else name
    return name[:LONGEST_DECK_NAME].rstrip("-")
