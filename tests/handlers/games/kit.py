"""One person's own tables."""

from handlers.channels.telegram.updates import sender_from
from handlers.tables.people import load_person
from infra.records.keys import own_table_id
from tests.handlers.channels.sms.kit import PhoneTable, person_of
from tests.kit import Phone


class OwnTable(PhoneTable):
    """`purpose` is "solo", "computers" or "hosted/0"."""

    def __init__(self, player, purpose, *guests):
        self.world, self.members = player.world, [player, *guests]
        self.id = own_table_id(record_of(player).player, purpose)

    def named(self, name):
        return next((member for member in self.members if member.name == name), self.members[0])


def record_of(player):
    if isinstance(player, Phone):
        return person_of(player)
    return load_person(player.world.app, sender_from(player.user.as_json()))


def heard_by(player):
    return "\n".join(player.texts()) if isinstance(player, Phone) else player.text()


def photos_in(screen):
    return [message for message in screen.messages() if message.kind == "photo"]
