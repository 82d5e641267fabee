"""Who is reading, at which table."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from domain.kinds import Kind
from domain.table.state import Seat
from domain.table.view import Player, TableView
from handlers.messages.formatter import Formatter, listed
from handlers.parsing.button_data import write_data
from handlers.request import Buttons
from infra.buttons import Button

GAME_NAMES: dict[Kind, str] = {"trail": "Pain Trail", "worst": "Worst Case", "solo": "Solo run"}
GAME_ICONS: dict[Kind, str] = {"trail": "🥾", "worst": "😱", "solo": "🧗"}


class RenderContext(NamedTuple):
    fmt: Formatter
    view: TableView
    now: float
    table_id: str
    bot: str
    in_group: bool
    title: str  # the group's, where the reader is outside it
    way_back: str  # a link to the group, where Telegram has one
    users: Mapping[str, int]  # player id to Telegram id, for mentions
    unreached: frozenset[str]  # players whose private chat is closed

    @property
    def game_name(self) -> str:
        return GAME_NAMES[self.view.kind]

    @property
    def moves_in_private(self) -> bool:
        return self.view.kind == "worst" or self.view.options.together

    def named(self, who: Seat | Player) -> str:
        marker = (" 🤖" if self.fmt.rich else " (bot)") if who.computer else ""
        return self.fmt.name(who.name) + marker

    def name(self, seat: int) -> str:
        return self.named(self.view.players[seat])

    def names(self, seats: Iterable[int]) -> str:
        return listed(map(self.name, seats))

    def is_reader(self, who: Seat | Player) -> bool:
        return self.view.viewer is not None and self.view.players[self.view.viewer].id == who.id

    def subject(self, seat: int) -> str:
        """To begin a sentence in the past tense."""
        return "You" if seat == self.view.viewer else self.name(seat)

    def mentioned(self, who: Seat | Player) -> str:
        user = self.users.get(who.id) if self.in_group else None
        return f'<a href="tg://user?id={user}">{self.named(who)}</a>' if user else self.named(who)

    @property
    def where(self) -> str:
        """Tells one group's messages from another's, in a private chat."""
        return f" · {self.fmt.text(self.title)}" if self.title and self.fmt.rich else ""

    def heading(self, words: str) -> str:
        return self.fmt.icon(GAME_ICONS[self.view.kind]) + self.fmt.bold(words) + self.where

    def time_left(self) -> str:
        if self.view.deadline is None:
            return ""
        when = self.fmt.when(self.view.deadline, self.now, self.view.settings)
        return f"⏳ Until {when}" if self.fmt.rich else f"Due {when}."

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
        return f"https://t.me/{self.bot}?start={purpose}_{self.table_id}"

    def to_private(self, label: str = "🔒 Make my move") -> Buttons:
        return ((Button(label, url=self.private_link(), style="primary"),),)

    def to_group(self) -> Buttons:
        return ((Button("↩️ Back to the group", url=self.way_back),),) if self.way_back else ()


def in_rows(buttons: Sequence[Button], width: int) -> Buttons:
    return tuple(tuple(buttons[start : start + width]) for start in range(0, len(buttons), width))
