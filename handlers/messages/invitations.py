"""/invite."""

from collections.abc import Sequence

from handlers.core.button_data import write_data
from handlers.core.request import Message
from handlers.wording.formatter import Formatter, lines, sentences
from infra.buttons import Button


def invitation(
    fmt: Formatter, code: str, link: str, number: str, countries: Sequence[str], offers_own_table: bool
) -> Message:
    """Either `link` or `number` may be missing."""
    by_link = fmt.say("🔗 Send your friends this link: {link}", link=link) if link else ""
    words = f"<code>JOIN {code}</code>" if fmt.markup else f"JOIN {code}"
    by_text = fmt.say(
        "📱 To play by SMS, a friend texts {words} and their name to {number}.", words=words, number=number
    )
    only = fmt.say("Their number must begin with {prefixes}.", prefixes=fmt.language.either(countries))
    lasts = "" if fmt.brief else fmt.say("It lasts 2 days, and [invite off] cancels it.")
    own_table = (
        ((Button(fmt.label("🔗 Play with no group"), write_data("invite", "new")),),) if offers_own_table else ()
    )
    return Message(lines(by_link, sentences(by_text, only) if number else "", lasts), own_table)


def revoked(fmt: Formatter) -> str:
    return fmt.say("The invitation no longer works, and everyone keeps their seat. [invite] makes a new one.")
