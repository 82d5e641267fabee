"""The command menus and descriptions that Telegram shows, in every language."""

from typing import NamedTuple

from handlers.dispatch.registry import COMMANDS
from infra.failures import SendFailed
from infra.languages import ENGLISH, Language, language, shipped
from infra.telegram.api import TelegramApi

Menu = tuple[tuple[str, str], ...]


class Menus(NamedTuple):
    group: Menu
    private: Menu
    description: str
    short_description: str


def menus(spoken: Language) -> Menus:
    listed = [spec for spec in COMMANDS.values() if spec.in_menu]
    in_private = ((spec.name, spec.private_help or (spec.help if spec.own_tables else "")) for spec in listed)
    return Menus(
        tuple((spec.name, spoken.say(spec.help)) for spec in listed if spec.help),
        tuple((name, spoken.say(words)) for name, words in in_private if words),
        spoken.say(
            "Two party games about ranking life’s disasters, for a group chat, in ten minutes or over a week.\n\n"
            "Pain Trail: guess where a misfortune fits on your trail of misery.\n"
            "Worst Case: guess how your friends rank five disasters.\n\n"
            "Add me to a group, or press Start to play on your own."
        ),
        spoken.say("Party games about ranking life’s disasters. Add me to a group, or play solo."),
    )


def publish(api: TelegramApi) -> SendFailed | None:
    """Sets what differs, English first. Returns what stopped it, as commands work without their menus."""
    try:
        for code in sorted(shipped(), key=lambda code: code != ENGLISH):
            words, tag = menus(language(code)), "" if code == ENGLISH else code
            api.set_commands(words.group, "groups", tag)
            api.set_commands(words.private, "private", tag)
            api.set_description(words.description, words.short_description, tag)
    except SendFailed as failure:
        return failure
    return None
