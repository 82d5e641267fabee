"""Finds out which roles the sender of a message holds at a table, and asks the table of rights."""

from dataclasses import dataclass
from functools import cached_property

from domain.refusals import Refusal, RefusalReason
from domain.table.rights import LOCKABLE, Right, Role, allows, refusal_for, roles_of
from handlers.core.errors import InputError, InputProblem
from handlers.core.request import IncomingMessage
from handlers.outbox.storage import load_table
from handlers.ports.app import App
from handlers.ports.channel import Standing
from infra.records.items import Group
from infra.records.keys import group_key
from infra.records.table import TableRecord

_CHANGE_THE_DECKS = (Right.ADD_CARDS, Right.KEEP_DECKS)


@dataclass(eq=False, repr=False)
class Access:
    """The service is asked about the sender only when its answer could matter, and then afresh."""

    app: App
    table_id: str
    record: TableRecord
    incoming: IncomingMessage

    def require(self, right: Right) -> None:
        if self.allows(right):
            return
        if self.incoming.sender.masked and right is Right.PLAY:
            raise InputError(InputProblem.MASKED)
        raise refusal_for(self.record.table, self._roles(right, ask=True), right, locked=self._is_locked(right))

    def allows(self, right: Right) -> bool:
        # A seat outlasts its owner's place in the group, as Telegram doesn't always say who has left.
        doubtful = self.incoming.place == "private" and right in (Right.JOIN, *LOCKABLE)
        tries = (True,) if doubtful else (False, True)
        return any(
            allows(self.record.table, self._roles(right, ask), right, locked=self._is_locked(right)) for ask in tries
        )

    def require_member(self) -> None:
        if self.incoming.place == "private" and self._standing == "outside":
            raise Refusal(RefusalReason.STRANGER)

    @property
    def is_admin(self) -> bool:
        return self._standing == "admin"

    @cached_property
    def group(self) -> Group:
        return self.app.repository.find(group_key(self.record.group), Group) or Group()

    def other_topics(self) -> list[TableRecord]:
        others = (other for other in (self.record.group, *self.group.topics) if other != self.table_id)
        return [record for other in others if (record := load_table(self.app.repository, other).record)]

    def _roles(self, right: Right, ask: bool) -> set[Role]:
        incoming, player = self.incoming, self.incoming.sender.player
        standing = self._standing if ask else "unknown"
        if standing == "outside" and incoming.place == "private":
            return {Role.STRANGER}
        member = incoming.place in ("group", "aside") or incoming.invited or standing in ("member", "admin")
        roles = roles_of(self.record.table, player, member=member, in_a_group=bool(self.record.chat))
        if right in _CHANGE_THE_DECKS and any(other.table.has_kicked(player) for other in self.other_topics()):
            roles.add(Role.KICKED)
        return roles | {Role.ADMIN} if standing == "admin" else roles

    def _is_locked(self, right: Right) -> bool:
        return right in LOCKABLE and self.group.locked

    @cached_property
    def _standing(self) -> Standing:
        sender = self.incoming.sender
        if sender.masked:
            return "admin" if sender.admin else "member"
        if not self.record.chat:
            return "unknown"
        return self.app.channels[sender.address.channel].standing(self.record.chat, sender.address)
