"""One person's own tables, and what a chat has been shown."""

import re

from handlers.channels.telegram.updates import sender_from
from handlers.outbox.contexts import cards_of
from handlers.tables.people import load_person
from infra.records.keys import own_table_id
from tests.handlers.channels.sms.kit import PhoneTable, person_of
from tests.kit import Phone, actions_in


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
    return load_person(player.world.app.repository, sender_from(player.user.as_json()))


def heard_by(player):
    return "\n".join(player.texts()) if isinstance(player, Phone) else player.text()


def sent_to(screen, *methods):
    """Each post as it was made, whatever has been edited since."""
    calls = (call for call in screen.world.telegram.calls if call.params.get("chat_id") == screen.id)
    return [call for call in calls if call.status == 200 and call.method in (methods or ("sendMessage", "sendPhoto"))]


def rings(call):
    return str(call.params.get("disable_notification")).lower() != "true"


def deadline_in(message):
    return int(re.search(r'<tg-time unix="(\d+)"', message.html)[1])


def busiest_minute(calls):
    times = [call.at for call in calls if call.method.startswith(("send", "edit"))]
    return max(sum(start <= time <= start + 60 for time in times) for start in times)


def reveals_in(screen):
    return [message for message in photos_in(screen) if [one.split()[0] for one in actions_in(message)] == ["chips"]]


def cards_on(chat):
    """The texts of the round's scenarios, by letter."""
    table = chat.record.table
    cards = cards_of(chat.world.app, chat.record.group, table).main
    return {letter: cards[card].text for letter, card in zip("ABCDE", table.game.scenarios, strict=True)}


def tap_ranking(friend, order, chat=None):
    for action in (f"pick {order[:1]}", f"pick {order[:2]}", f"pick {order[:3]}", f"rank {order}"):
        friend.press(action, chat)


def photos_in(screen):
    return [message for message in screen.messages() if message.kind == "photo"]
