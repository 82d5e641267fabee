"""/invite and /say."""

from collections.abc import Sequence
from urllib.parse import quote

from handlers.core.button_data import write_data
from handlers.core.request import Message
from handlers.wording.formatter import Formatter, lines, sentences
from infra.buttons import Button

_SHARE = "https://t.me/share/url?url="


def invitation(fmt: Formatter, link: str, by_text: str, offers_own_table: bool) -> Message:
    """Either `link` or `by_text` may be missing."""
    by_link = fmt.say("🔗 Send your friends this link: {link}", link=link) if link else ""
    lasts = "" if fmt.brief else fmt.say("It lasts 2 days, and [invite off] cancels it.")
    buttons: tuple[Button, ...] = ()
    if link:
        share = Button(fmt.label("📨 Share the link"), url=_SHARE + quote(link, safe=""), style="primary")
        buttons = (share, Button(fmt.label("📋 Copy it"), copy=link))
    elif offers_own_table:
        buttons = (Button(fmt.label("🔗 Play with no group"), write_data("invite", "new")),)
    return Message(lines(by_link, by_text, lasts), (buttons,) if buttons else ())


def for_phones(fmt: Formatter, code: str, number: str, countries: Sequence[str]) -> str:
    words = f"<code>JOIN {code}</code>" if fmt.markup else f"JOIN {code}"
    return sentences(
        fmt.say("📱 To play by SMS, a friend texts {words} and their name to {number}.", words=words, number=number),
        fmt.say("Their number must begin with {prefixes}.", prefixes=fmt.language.either(countries)),
    )


def revoked(fmt: Formatter) -> str:
    return fmt.say("The invitation no longer works, and everyone keeps their seat. [invite] makes a new one.")
