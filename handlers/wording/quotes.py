"""A player's own words, set so that they can't pass as the bot's."""

from handlers.wording.formatter import Formatter
from infra.twilio.gsm import is_gsm, to_gsm


def remark(fmt: Formatter, name: str, words: str) -> str:
    """What a player said. With no bold to mark the speaker, it is a quotation that nothing in it can close."""
    if fmt.markup:
        return f"{fmt.icon('💬')}{fmt.bold(fmt.name(name))}: {fmt.text(words)}"
    said = fmt.text(words).replace('"', "'")
    speaker = fmt.name(name) if is_gsm(said) else to_gsm(fmt.plain_name(name))
    return fmt.say("{name} says: “{words}”", name=speaker, words=said)
