"""A third channel: plain notes in pigeonholes. Unlike SMS it is free, and unlike Telegram it has no groups."""

from collections import defaultdict
from functools import partial

from handlers.commands import own_tables
from handlers.core.request import Command, IncomingMessage, Sender
from handlers.dispatch.reader import read_text
from handlers.dispatch.router import carry_out, dispatch
from handlers.outbox.outgoing import outgoing_messages
from handlers.ports.channel import Channel, Report
from handlers.tables.people import load_person, with_profile
from handlers.tables.transaction import at_table
from handlers.wording.formatter import Formatter
from infra.records.address import Address
from infra.records.keys import message_id


class Pigeonholes(Channel):
    name = "pigeon"

    def __init__(self):
        self.notes = defaultdict(list)

    def is_on(self):
        return True

    def formatter(self, spoken, in_group=False):
        return Formatter(spoken)

    def sends(self, record, batches):
        return [partial(self._send, record, batch) for batch in batches]

    def tell(self, address, message, rings=False):
        self.notes[address.id].append(message.text)
        return 0

    def _send(self, record, batch):
        messages = outgoing_messages(record, batch.context, batch.entries)
        self.notes[record.contacts[batch.to].address.id] += [one.message.text for one in messages]
        return Report(batch.to, done={entry.id for entry in batch.entries}, reached=True)

    def receive(self, app, note_id, name, text):
        """The entry point."""
        address = Address(self.name, name)
        sender, command = Sender(address.person, name, address), read_text(text).command or Command("")
        person = load_person(app.repository, sender)
        incoming = with_profile(IncomingMessage(message_id(self.name, note_id), sender, "private", command), person)
        answer = dispatch(app, incoming, person, {"join": _join})
        self.notes[name] += [message.text for message in answer.messages]


def _join(app, incoming, person):
    table = incoming.command.args and own_tables.invited_to(app.repository, incoming, incoming.command.args)
    return table and at_table(app, table, incoming._replace(command=Command("join"), invited=True), carry_out)
