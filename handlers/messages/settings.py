"""A table's settings, and the panels that change them."""

from collections.abc import Callable

from domain.table.settings import Pace
from handlers.core.request import Message
from handlers.games.registry import presenter_of
from handlers.messages import choices
from handlers.messages.choices import MakeButton, choice
from handlers.wording.context import RenderContext, in_rows
from handlers.wording.formatter import lines
from infra.buttons import Button
from infra.languages import translatable

PACES: dict[Pace, str] = {
    "live": translatable("5 minutes"),
    "daily": translatable("24 hours"),
    "slow": translatable("3 days"),
}
# Translators: The built-in decks, as a lobby names them.
_BUILT_IN_DECKS = (translatable("everyday"), translatable("scenarios"), translatable("after-dark"))


def summary(context: RenderContext, in_full: bool = False) -> str:
    fmt, view, settings = context.fmt, context.view, context.view.settings
    hours = choices.hours_name(fmt, settings.quiet)
    decks = fmt.listed(fmt.say(name) if name in _BUILT_IN_DECKS else fmt.text(name) for name in view.decks)
    quiet = fmt.say("🌙 Quiet hours: {hours}", hours=hours)
    if settings.quiet and settings.pace == "live":
        quiet = fmt.say("🌙 Quiet hours: {hours}, but not at this pace", hours=hours)
    has_nights = in_full or settings.hours.quiet is not None
    return lines(
        fmt.say("⏱ Time for a move: {time}", time=fmt.say(PACES[settings.pace])),
        quiet if has_nights else "",
        choices.zone_and_time(fmt, settings.zone, context.now) if in_full else "",
        fmt.say("🧸 Cards: {decks}, only those fit for a family", decks=decks)
        if settings.family
        else fmt.say("🗂 Cards: {decks}", decks=decks),
        choices.language_line(fmt, settings.language) if in_full else "",
    )


def panel(context: RenderContext, page: str, locked: bool, may_change: bool, news: str = "") -> Message:
    fmt, settings, make = context.fmt, context.view.settings, button_maker(context)
    title = (
        fmt.say("⚙️ <b>Settings</b> in {group}", group=fmt.name(context.title))
        if context.title
        else fmt.say("⚙️ <b>Settings</b>")
    )
    text = lines(
        title,
        summary(context, in_full=True),
        fmt.say("🔐 Locked: only admins can change these.") if locked else "",
        news,
    )
    if not may_change:
        return Message(text)
    if not fmt.buttons:
        how = fmt.say(
            "To change: [settings live], [settings daily], [settings quiet 22-8], [settings zone Paris], "
            "[settings language es]"
        )
        return Message(lines(text, how))
    if page == "hours":
        how = fmt.say(
            "In quiet hours the clock stops and nobody’s phone rings. For other choices, type "
            "[settings quiet 21:30-7] or [settings zone Lisbon]. [me] sets your own."
        )
        return Message(fmt.paragraphs(text, how), choices.hours_buttons(fmt, make, settings.quiet, settings.zone))
    if page == "language":
        how = fmt.say("This is the language of the whole table. [me] sets your own.")
        return Message(fmt.paragraphs(text, how), choices.language_buttons(fmt, make, settings.language))
    paces = tuple(choice(make, fmt.say(words), pace, pace == settings.pace) for pace, words in PACES.items())
    options = [
        choice(make, label, f"{option} {'off' if chosen else 'on'}", chosen)
        for option, label in (presenter_of(context).options(context) if context.view.stage == "lobby" else {}).items()
        for chosen in [getattr(context.view.options, option)]
    ]
    more = (make(fmt.label("🌙 Quiet hours"), "hours", ""), make(fmt.label("🗣 Language"), "language", ""))
    cards = (
        context.table_button(fmt.label("🗂 Decks"), "deck"),
        choice(make, fmt.label("🧸 Family cards"), _family(context), settings.family),
    )
    return Message(text, (paces, *in_rows(options, 2), more, cards))


def family_button(context: RenderContext, button: Callable[[str, str, str, str], Button]) -> Button:
    def make(label: str, args: str, style: str) -> Button:
        return button(label, "settings", args, style)

    return choice(make, context.fmt.label("🧸 Family cards"), _family(context), context.view.settings.family)


def button_maker(context: RenderContext) -> MakeButton:
    return lambda label, args, style: context.table_button(label, "settings", args, style)


def changed_by(context: RenderContext, name: str) -> str:
    fmt = context.fmt
    return lines(fmt.say("⚙️ New settings, from {name}:", name=fmt.name(name)), summary(context, in_full=True))


def _family(context: RenderContext) -> str:
    return "family off" if context.view.settings.family else "family on"
