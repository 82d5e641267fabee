"""Who is reading, at which table."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from domain.events import Who
from domain.table.state import Seat
from domain.table.view import Player, TableView
from handlers.core.abilities import GROUP_CHANNEL
from handlers.core.button_data import write_data
from handlers.core.request import Buttons
from handlers.wording.formatter import Formatter
from infra.buttons import Button
from infra.records.crowd import Voter
from infra.records.table import Contact

Someone = Seat | Player | Who


class RenderContext(NamedTuple):
    fmt: Formatter
    view: TableView
    game_name: str
    game_icon: str
    now: float
    table_id: str
    reader: str  # empty for the group
    title: str  # the group's, where the reader is outside it
    way_back: str  # a link to the group, where Telegram has one
    contacts: Mapping[str, Contact]
    zone: str
    by_phone: bool
    has_group: bool
    asides: bool  # secret moves can be made inside the group
    voters: Callable[[], Mapping[str, Voter]]  # reads the store, and is only for what has been revealed
    is_held: bool = False  # what is worded now may wait hours to be sent

    @property
    def in_group(self) -> bool:
        return not self.reader

    @property
    def unreached(self) -> set[str]:
        """Players whose private chat is closed."""
        return {one.id for one in self.view.players if self.is_shut_out(one.id)}

    def is_shut_out(self, player: str) -> bool:
        """In the group, but with no private chat."""
        contact = self.contacts.get(player)
        return contact is not None and contact.closed and contact.address.channel == GROUP_CHANNEL

    @property
    def awaits_the_unreached(self) -> bool:
        return not self.unreached.isdisjoint(self.view.players[seat].id for seat in self.view.awaited)

    @property
    def is_host(self) -> bool:
        return self.view.host is not None and self.view.host == self.view.viewer

    def seats(self, player: str) -> bool:
        return any(one.id == player and one.status != "left" for one in self.view.players)

    def is_new(self, lesson: str) -> bool:
        """To the reader, or in the group to anyone who is awaited."""
        learners = [self.view.players[seat].id for seat in self.view.awaited] if self.in_group else [self.reader]
        return any(lesson not in self.contacts[one].taught for one in learners if one in self.contacts)

    def named(self, who: Someone) -> str:
        name = self.fmt.name(who.name)
        if who.computer and self.fmt.brief:
            return self.fmt.say("{name} (bot)", name=name)
        return f"{name} 🤖" if who.computer and self.fmt.emoji else name

    def name(self, seat: int) -> str:
        return self.named(self.view.players[seat])

    def names(self, seats: Iterable[int]) -> str:
        return self.fmt.listed(map(self.name, seats))

    def mentioned(self, who: Someone) -> str:
        contact = self.contacts.get(who.id) if self.in_group else None
        return self.fmt.mention(self.named(who), contact.address) if contact else self.named(who)

    def heading(self, *parts: str) -> str:
        """The first part is bold. In a private chat, the group's title tells one table's messages from another's."""
        title = "" if self.fmt.brief else self.fmt.text(self.title)
        words = self.fmt.dot.join(filter(None, (self.fmt.bold(parts[0]), *parts[1:], title)))
        return self.fmt.icon(self.game_icon) + words

    def time_left(self) -> str:
        return "" if self.view.deadline is None else self.fmt.deadline(self.view.deadline, self.now, self.zone)

    def standings(self) -> list[int]:
        players = self.view.players
        return sorted(range(len(players)), key=lambda seat: (players[seat].status == "left", -players[seat].score))

    def move_button(self, label: str, verb: str, args: str = "", style: str = "") -> Button:
        return Button(label, write_data(verb, args, self.table_id, self.view.number, self.view.step), style=style)

    def game_button(self, label: str, verb: str, args: str = "", style: str = "") -> Button:
        return Button(label, write_data(verb, args, self.table_id, self.view.number), style=style)

    def table_button(self, label: str, verb: str, args: str = "", style: str = "") -> Button:
        return Button(label, write_data(verb, args, self.table_id), style=style)

    def private_link(self, purpose: str = "t") -> str:
        return self.fmt.link(f"start={purpose}_{self.table_id}")

    def to_private(self) -> Buttons:
        return ((Button(self.fmt.label("🔒 Open the private chat"), url=self.private_link()),),)

    def to_my_move(self) -> Buttons:
        """An aside may never arrive, so the private chat is always one tap away."""
        label, link = self.fmt.label("🔒 Make my move"), self.private_link()
        if not self.asides:
            return ((Button(label, url=link, style="primary"),),)
        return ((self.game_button(label, "move", style="primary"), Button(self.fmt.label("In private"), url=link)),)

    def to_group(self) -> Buttons:
        return ((Button(self.fmt.label("↩️ Back to the group"), url=self.way_back),),) if self.way_back else ()


def in_rows(buttons: Sequence[Button], width: int) -> Buttons:
    return tuple(tuple(buttons[start : start + width]) for start in range(0, len(buttons), width))
