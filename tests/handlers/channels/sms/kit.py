"""Tables that phones sit at, and what the bot logs about them."""

import re

from handlers.cli.public import show_table
from handlers.outbox.storage import load_table
from infra.records.address import phone_address
from infra.records.items import Person
from infra.records.keys import person_key
from tests.kit import Chat

NAMES = ("Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lu")
NO_TELEGRAM = dict.fromkeys(("TELEGRAM_BOT_TOKEN", "TELEGRAM_BOT_USERNAME", "TELEGRAM_WEBHOOK_SECRET"))
NO_CAPS = {"SMS_DAILY_CAP_PER_NUMBER": "100000", "SMS_DAILY_CAP": "1000000"}


class PhoneTable:
    """The table that the first phone sat down at last. It has no group, and stands in for a `Chat`."""

    named, awaited = Chat.named, Chat.awaited

    def __init__(self, *phones):
        self.world, self.members = phones[0].world, list(phones)
        self.id = list(person_of(phones[0]).tables)[-1]

    def show(self):
        return show_table(self.world.app, self.id)

    @property
    def record(self):
        return load_table(self.world.app.repository, self.id).record


def person_of(phone):
    return phone.world.app.repository.find(person_key(phone_address(phone.number).person), Person)


def code_in(text):
    return re.search(r"JOIN ([A-Z0-9]{6,})", text)[1]


def seat(phones, command):
    """In the boxes' order, unless the command names a schedule."""
    host, *guests = phones
    command += "" if re.search(r"(?i)\b(anytime|turns|together|live|party|bots)\b", command) else " TURNS"
    code = code_in(host.text(f"{command} {host.name}"))
    for guest in guests:
        guest.text(f"JOIN {code} {guest.name}")
    return PhoneTable(*phones)


def lobby(world, command, count=3):
    """An SMS-only lobby: its table, and then each phone."""
    phones = [world.phone(name) for name in NAMES[:count]]
    return seat(phones, command), *phones


def game(world, command, count=3):
    table, *phones = lobby(world, command, count)
    phones[0].text("BEGIN")
    return table, *phones


def mixed_game(world, command):
    """Ada and Bo on Telegram, and Sam by SMS."""
    chat, ada, bo = world.lobby(command, 2)
    sam = chat.invite(world.phone("Sam"))
    ada.say("/begin", chat)
    return chat, ada, bo, sam


def names_at(table):
    return [player["name"] for player in table.show()["players"]]


def status_of(table, name):
    return next(one.status for one in table.record.table.seats if one.name == name)


def moves_made(table):
    return table.record.table.moves
