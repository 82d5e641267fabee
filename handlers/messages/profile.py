"""/me."""

from domain.table.hours import Hours
from handlers.core.button_data import write_data
from handlers.core.request import Message
from handlers.messages import choices
from handlers.wording.formatter import Formatter, lines
from infra.buttons import Button
from infra.records.items import Asked, Person


def button(label: str, args: str, style: str) -> Button:
    return Button(label, write_data("me", args), style=style)


def panel(fmt: Formatter, person: Person, name: str, now: float, page: str, with_buttons: bool) -> Message:
    hours = person.hours or Hours()
    text = lines(
        fmt.say("👤 <b>{name}</b>, at all your tables:", name=fmt.name(name)),
        fmt.say("🌙 Quiet hours: {hours}", hours=choices.hours_name(fmt, hours.quiet)),
        choices.zone_and_time(fmt, hours.zone, now),
        choices.language_line(fmt, fmt.language.code),
    )
    how = fmt.say("To change: [me quiet 22-8], [me zone Paris], [me language es], [me name Lee]")
    if not with_buttons:
        return Message(lines(text, how))
    if page == "hours":
        why = fmt.say("In your quiet hours I never ring, and a move always leaves you two waking hours.")
        return Message(fmt.paragraphs(text, why, how), choices.hours_buttons(fmt, button, hours.quiet, hours.zone))
    if page == "language":
        return Message(text, choices.language_buttons(fmt, button, fmt.language.code))
    pages = (button(fmt.label("🌙 Quiet hours"), "hours", ""), button(fmt.label("🗣 Language"), "language", ""))
    return Message(fmt.paragraphs(text, how), (pages,))


def forget_question(fmt: Formatter, name: str, signature: str) -> Message:
    what = fmt.say(
        "{name}, this erases your name, number and statistics everywhere, and takes you out of your games. "
        "It can’t be undone.",
        name=fmt.name(name),
    )
    yes = Button(fmt.label("Yes, forget me"), write_data("forget", f"me {signature}"), style="danger")
    no = Button(fmt.label("Cancel"), write_data("forget", f"no {signature}"))
    text = lines(what, "" if fmt.buttons else fmt.say("Text [forget me] to go ahead."))
    return Message(text, ((yes, no),), asks=Asked("yes", ("forget", "me")))


def forgotten(fmt: Formatter) -> str:
    return fmt.say("Done. Your name, number and statistics are erased, and you have left your games.")
