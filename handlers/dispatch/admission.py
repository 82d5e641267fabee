"""Whether a message is heard at all: the flood limit, and the host's list of chats."""

from handlers.core.request import Answer, IncomingMessage, saying
from handlers.messages import general
from handlers.outbox.contexts import formatter_for, popup_formatter
from handlers.ports.app import App
from handlers.tables.allow_list import allows_chat, is_welcome
from infra.records.items import Person


def flood_reply(app: App, incoming: IncomingMessage) -> Answer | None:
    """None lets it through. It costs no read."""
    verdict = app.flood.check(incoming.sender.person, app.clock.now())
    if verdict == "pass":
        return None
    if incoming.is_tap:
        return Answer(popup=popup_formatter(incoming).say(general.SLOW_DOWN))
    is_told = verdict == "warn" and not incoming.sender.by_phone
    return saying(formatter_for(app, incoming).say(general.SLOW_DOWN)) if is_told else Answer()


def unlisted_reply(app: App, incoming: IncomingMessage, person: Person | None) -> Answer | None:
    """None lets it through. `person` comes with a private message."""
    if _may_write(app, incoming, person) if person else incoming.place == "private" or allows_chat(app, incoming.chat):
        return None
    if incoming.is_tap and not person:
        return Answer(popup=popup_formatter(incoming).say(general.DEAD_BUTTON))
    return saying(general.not_allowed(formatter_for(app, incoming), incoming.chat))


def _may_write(app: App, incoming: IncomingMessage, person: Person) -> bool:
    """An upload and a friend's or a board's link are let through, as each step checks the group or the invitation."""
    verb, args = incoming.command
    by_link = (verb == "start" and args.startswith(("d_", "j_", "today_"))) or (
        verb in ("file", "upload") and person.upload
    )
    return bool(by_link or verb == "forget" or person.guest) or is_welcome(app, incoming, person)
