"""Who is reading, at which table."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from domain.events import Who
from domain.table.state import Seat
from domain.table.view import Player, TableView
from handlers.messages.formatter import Formatter, listed
from handlers.parsing.button_data import write_data
from handlers.request import Buttons
from infra.buttons import Button
from infra.records.table import Contact

GAME_NAMES: dict[str, str] = {"trail": "Pain Trail", "worst": "Worst Case", "solo": "Solo run"}
GAME_ICONS: dict[str, str] = {"trail": "🥾", "worst": "😱", "solo": "🧗"}


class RenderContext(NamedTuple):
    fmt: Formatter
    view: TableView
    now: float
    table_id: str
    in_group: bool
    title: str  # the group's, where the reader is outside it
    way_back: str  # a link to the group, where Telegram has one
    contacts: Mapping[str, Contact]

    @property
    def unreached(self) -> set[str]:
        """Players whose private chat is closed."""
        chats = (one.id for one in self.view.players if not one.by_phone and one.id in self.contacts)
        return {player for player in chats if self.contacts[player].closed}

    @property
    def awaits_the_unreached(self) -> bool:
        return not self.unreached.isdisjoint(self.view.players[seat].id for seat in self.view.awaited)

    @property
    def game_name(self) -> str:
        return GAME_NAMES[self.view.kind]

    @property
    def moves_in_private(self) -> bool:
        return self.view.secret_moves

    def named(self, who: Seat | Player | Who) -> str:
        marker = (" 🤖" if not self.fmt.brief else " (bot)") if who.computer else ""
        return self.fmt.name(who.name) + marker

    def name(self, seat: int) -> str:
        return self.named(self.view.players[seat])

    def names(self, seats: Iterable[int]) -> str:
        return listed(map(self.name, seats))

    def is_reader(self, who: Seat | Player | Who) -> bool:
        return self.view.viewer is not None and self.view.players[self.view.viewer].id == who.id

    def subject(self, seat: int) -> str:
        """To begin a sentence in the past tense."""
        return "You" if seat == self.view.viewer else self.name(seat)

    def mentioned(self, who: Seat | Player | Who) -> str:
        contact = self.contacts.get(who.id) if self.in_group else None
        return self.fmt.mention(self.named(who), contact.address) if contact else self.named(who)

    @property
    def where(self) -> str:
        """Tells one group's messages from another's, in a private chat."""
        return f" · {self.fmt.text(self.title)}" if self.title and not self.fmt.brief else ""

    def heading(self, words: str) -> str:
        return self.fmt.icon(GAME_ICONS[self.view.kind]) + self.fmt.bold(words) + self.where

    def time_left(self) -> str:
        if self.view.deadline is None:
            return ""
        when = self.fmt.when(self.view.deadline, self.now, self.view.settings)
        return f"⏳ Until {when}" if not self.fmt.brief else f"Due {when}."

    def awaited(self) -> str:
        """Those who can't be told in private are mentioned, so that their phone tells them."""
        players = [self.view.players[seat] for seat in self.view.awaited]
        return listed(self.mentioned(one) if one.id in self.unreached else self.named(one) for one in players)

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

    def to_private(self, label: str = "🔒 Make my move") -> Buttons:
        return ((Button(label, url=self.private_link(), style="primary"),),)

    def to_group(self) -> Buttons:
        return ((Button("↩️ Back to the group", url=self.way_back),),) if self.way_back else ()


def in_rows(buttons: Sequence[Button], width: int) -> Buttons:
    return tuple(tuple(buttons[start : start + width]) for start in range(0, len(buttons), width))
