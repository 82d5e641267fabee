"""`doctor --send`: whether Telegram takes each kind of message that the bot uses."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple, TypeVar

from handlers.cli.doctor.finding import Finding
from handlers.pictures.canvas import Canvas
from infra.buttons import Button
from infra.failures import GiveUp, SendElsewhere, SendFailed, TryLater
from infra.telegram.api import Keyboard, TelegramApi

LONGEST_WAIT = 60  # a group's flood limit is counted by the minute

Result = TypeVar("Result")

_TEST = "A test by the bot's host"
_BUTTON = Button("Test", "test")
_EPHEMERAL = "Ephemeral message"


class Kind(NamedTuple):
    name: str
    send: Callable[[], int]
    edit: Callable[[int], None]


def check_sending(api: TelegramApi, chat: int) -> Iterator[Finding]:
    for kind in _kinds(api, chat):
        try:
            message = _patiently(kind.send)
        except SendFailed as error:
            mend = _mend_chat(error)
            yield Finding(kind.name, f"sending failed: {error}", mend or _mend_kind(error))
            if mend:
                return
        else:
            yield from _edit_and_remove(kind.name, message, kind.edit, partial(api.delete, chat))
    yield from _try_an_aside(api, chat)


def _try_an_aside(api: TelegramApi, chat: int) -> list[Finding]:
    """To one of the group's admins. With no tap to answer, Telegram takes it only from a bot that is an admin too."""
    if chat > 0:
        return [Finding(_EPHEMERAL, "not tried, since only a group has them", note=True)]
    try:
        if not (admins := api.admins(chat)):
            return [Finding(_EPHEMERAL, "not tried, since the group has no admin to send it to", note=True)]
        sent = _patiently(lambda: api.send_ephemeral(chat, admins[0], "", _TEST, [[_BUTTON]]))
        if not sent.ephemeral:
            _patiently(partial(api.delete, chat, sent.message))
            fact = "this server has none, so secret moves are made in the private chat"
            return [Finding(_EPHEMERAL, fact, note=True)]
    except GiveUp as refusal:
        fact = f"refused ({refusal}). Unasked, only an admin may send one: make the bot an admin for this test"
        return [Finding(_EPHEMERAL, fact, note=True)]
    except SendFailed as error:
        return [Finding(_EPHEMERAL, f"sending failed: {error}", _mend_kind(error))]
    edit = partial(api.edit_ephemeral, chat, admins[0], html=f"{_TEST}\nEdited")
    return _edit_and_remove(_EPHEMERAL, sent.ephemeral, edit, partial(api.delete_ephemeral, chat, admins[0]))


def _edit_and_remove(
    name: str, message: int, edit: Callable[[int], None], remove: Callable[[int], None]
) -> list[Finding]:
    problems = []
    for doing, step, mend in (("editing", edit, ""), ("removing", remove, "Remove it by hand")):
        try:
            _patiently(partial(step, message))
        except SendFailed as error:
            problems.append(Finding(name, f"sent, but {doing} failed: {error}", mend or _mend_kind(error)))
    return problems or [Finding(name, "sent, edited and removed")]


def _kinds(api: TelegramApi, chat: int) -> list[Kind]:
    def text(name: str, html: str = _TEST, buttons: Keyboard = (), silent: bool = True) -> Kind:
        return Kind(
            name,
            lambda: api.send(chat, html, buttons, silent=silent),
            lambda message: api.edit(chat, message, f"{html}\nEdited", buttons),
        )

    def photo() -> int:
        caption = f"<b>{_TEST}</b>"
        return api.send_photo(chat, Canvas(200).jpeg(), caption, [[_BUTTON]], silent=True).message

    def rebutton(message: int) -> None:
        api.edit_buttons(chat, message, [[_BUTTON._replace(label="Edited")]])

    styles = [Button(style, "test", style=style) for style in ("primary", "success", "danger")]
    return [
        text("Text", f'<b>{_TEST}</b>: <i>italic</i>, <code>code</code>, <a href="https://t.me">a link</a>', (), False),
        text("Silent text"),
        text("Expandable quote", f"<blockquote expandable>{_TEST}\n2\n3\n4\n5</blockquote>"),
        text("Local time", f'{_TEST}, <tg-time unix="{int(time.time())}" format="wt">now</tg-time>'),
        text("Coloured buttons", buttons=[styles]),
        text("Link button", buttons=[[Button("Link", url="https://t.me/BotFather")]]),
        text("Copy button", buttons=[[Button("Copy", copy=_TEST)]]),
        Kind("Photo", photo, rebutton),
        Kind("Document", lambda: api.send_document(chat, b"text\nA test\n", "test.csv", _TEST), rebutton),
    ]


def _patiently(call: Callable[[], Result]) -> Result:
    try:
        return call()
    except TryLater as error:
        if error.after is None or error.after > LONGEST_WAIT:
            raise
        time.sleep(error.after)
    return call()


def _mend_chat(error: SendFailed) -> str:
    """Empty if another kind of message may still get through."""
    if isinstance(error, SendElsewhere):
        return f"Use its new id, {error.chat}"
    if not isinstance(error, GiveUp):
        return "Check the token and the network, and try again in a minute"
    return {
        "closed": "Check the id. Add the bot to that group, or press Start in its private chat",
        "muted": "Let the bot write in that chat",
    }.get(error.cause, "")


def _mend_kind(error: SendFailed) -> str:
    return _mend_chat(error) or "Check what the group permits, and the server's version if TELEGRAM_API_URL is set"
