"""The people, and the one table that they share."""

from domain.days import DONE
from domain.table import talk
from domain.table.objections import contestable
from handlers.channels.telegram.updates import sender_from
from handlers.outbox.storage import load_table
from infra.records.address import phone_address
from infra.records.items import Group, Person
from infra.records.keys import chat_table_id, group_key, own_table_id, person_key
from tests.kit import Phone


class Cast:
    def __init__(self, world, venue, game):
        self.world, self.is_alone = world, venue.endswith("alone")
        # Di has not opened the private chat.
        self.friends = [*world.friends(3), world.friend("Di", started=False)]
        self.phones = [world.phone("Sam"), world.phone("Kim")]
        self.admin, self.chat = self.friends[2], None
        self.first = self.phones[0] if "phone" in venue else self.friends[0]
        self.people = [self.first, *(one for one in (*self.friends, *self.phones) if one is not self.first)]
        for phone in self.phones:
            phone.text(f"ME NAME {phone.name}")
        self.ids = {one: self._id_of(one) for one in self.people}
        if venue == "group":
            self.chat = world.group(self.friends, admins=[self.admin])
            self.table_id, self.opening = chat_table_id(self.chat.id), f"new {game}"
        elif self.is_alone:
            self.people = [self.first]
            purpose, self.opening = ("solo", "solo") if game == "solo" else ("computers", f"new {game} bots")
            self.table_id = own_table_id(self.ids[self.first], purpose)
        else:
            self.table_id = own_table_id(self.ids[self.first], "hosted/0")
            self.opening = f"{'new' if venue == 'by phone' else 'invite'} {game}"
        self.look()

    def look(self):
        self.record = load_table(self.world.app.repository, self.table_id).record
        self.table = self.record and self.record.table

    def named(self, name):
        return next((one for one in self.people if one.name == name), None)

    def at(self, seats):
        ids = {self.table.seats[seat].id for seat in seats}
        return [one for one in self.people if self.ids[one] in ids]

    def is_asked(self, person):
        seat = self.table.index_of(self.ids[person])
        return seat is not None and self.table.may_move(seat) and self.table.ask(seat).phase != DONE

    def meant_by(self, sent, asker):
        """Who, among the group's members, would take a command or button shown to them all as meant for them."""
        table, (verb, _, args) = self.table, sent.partition(" ")
        members = [one for one in self.friends if not table.has_kicked(self.ids[one])]
        active = self.at(at for at, seat in enumerate(table.seats) if seat.status == "active")
        is_locked = (self.world.app.repository.find(group_key(self.record.group), Group) or Group()).locked
        hosts = [one for one in members if not table.is_open or table.host in ("", self.ids[one])]
        if verb in ("yes", "no", "forget", "kick", "readmit", "unsay") or sent == "invite off":
            meant = [asker]
        elif verb in ("settings", "deck") and args not in ("", "hours", "language", "main"):
            meant = [self.admin] if is_locked else hosts
        elif verb in ("resume", "finish", "skip", "pause") or (verb == "new" and table.is_open):
            meant = hosts
        elif verb == "join":
            meant = [one for one in members if one not in active and self.ids[one] not in {s.id for s in table.queue}]
        elif verb in ("move", "guess", "pass", "next", "rank", "worse"):
            meant = self.at(table.awaited())
        elif verb in ("crowd", "laugh", "keep", "object", "vote"):
            meant = [one for one in members if self._is_meant_to_join_in(one, verb, args, is_locked)]
        elif verb == "ok":
            meant = self.at(at for at, seat in enumerate(table.seats) if seat.unconfirmed)
        elif verb in ("begin", "leave", "oldest", "addbot", "nudge", "say"):
            meant = active
        else:
            meant = members
        return [one for one in meant if one in self.friends]

    def _is_meant_to_join_in(self, person, verb, args, is_locked):
        table, player = self.table, self.ids[person]
        if verb == "crowd":
            return table.seat_of(player) is None or table.seat_of(player).status == "left"
        if verb == "laugh":
            named = (one for one in talk.writings(table) if args == f"{one.round}-{one.seat}")
            return all(talk.author_of(table, one).id != player for one in named)
        if verb == "keep":
            return person is self.admin or not is_locked
        if verb == "object":
            return contestable(table, table.index_of(player)) is not None
        return table.objection is not None and table.objection.player != player

    def _id_of(self, person):
        if not isinstance(person, Phone):
            return sender_from(person.user.as_json()).player
        return self.world.app.repository.find(person_key(phone_address(person.number).person), Person).player
