"""What the Telegram stand-in keeps."""

from collections import deque
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from infra.telegram.standin.markup import Node

Json = dict[str, Any]
Update = Json
Keyboard = list[list[Json]]
GroupKind = Literal["supergroup", "group", "forum"]


@dataclass(eq=False, slots=True)
class User:
    id: int
    name: str
    started: bool = False
    blocked: bool = False
    username: str | None = None
    language: str | None = "en"

    def as_json(self) -> Json:
        optional = {"username": self.username, "language_code": self.language}
        user = {"id": self.id, "is_bot": False, "first_name": self.name}
        return user | {name: value for name, value in optional.items() if value}


@dataclass(eq=False, slots=True)
class Group:
    id: int
    title: str
    kind: GroupKind
    members: set[int]
    admins: set[int]
    topics: set[int] = field(default_factory=set)
    bot_status: Literal["member", "left", "kicked"] = "member"
    bot_muted: bool = False
    bot_is_admin: bool = False
    other_bot_spoke_last: bool = False
    hidden_members: bool = False
    text_forbidden: bool = False  # its permissions allow no plain text
    private_to_bot: bool = False  # the bot was removed, and the server has yet to learn of it
    recent_sends: deque[float] = field(default_factory=deque, repr=False)


@dataclass(eq=False, slots=True)
class Message:
    """Live: an edit changes it in place. With a file, `html` and `text` are the caption."""

    id: int
    chat_id: int
    thread_id: int | None
    sender: User | None  # None is the bot
    date: int
    html: str
    text: str
    nodes: list[Node] = field(repr=False)
    buttons: Keyboard = field(default_factory=list)
    silent: bool = False
    edits: int = 0
    kind: Literal["text", "photo", "document"] = "text"
    file_name: str | None = None
    file: bytes | None = field(default=None, repr=False)
    file_id: str | None = None
    reply_to: int | None = None
    anonymous: bool = False
    spoiler: bool = False
    mention: User | None = None
    edit_date: int | None = None
    only_for: int | None = None  # the user who alone sees an ephemeral message, whose `id` is 0
    ephemeral_id: int = 0
    position: int = 0  # the order of posting, among all messages


class Tap(NamedTuple):
    user_id: int
    chat_id: int
    at: float


@dataclass(slots=True)
class Call:
    """`params` are decoded, whatever the body's type: `chat_id` is a number and `reply_markup` a dict."""

    method: str
    params: Json
    status: int
    at: float
    via_webhook: bool = False
    description: str = ""  # Telegram's reason, when it refused
    held: int = 0  # seconds of flood wait that Telegram sat out before it obeyed
