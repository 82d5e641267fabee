"""A player's own words, set so that they can't pass as the bot's."""

import re

from handlers.wording.formatter import Formatter
from infra.twilio.gsm import is_gsm, to_gsm

_DOUBLE_QUOTES = re.compile('["“”„‟«»″‶ʺˮ״⹂〃〝〞〟＂❝❞《》「」『』]')


def inside_quotes(fmt: Formatter, words: str) -> str:
    """As a remark shows them."""
    return fmt.text(words) if fmt.markup else without_double_quotes(fmt.text(words))


def without_double_quotes(words: str) -> str:
    """Also those that only become one in a text's alphabet."""
    return _DOUBLE_QUOTES.sub("'", words)


def remark(fmt: Formatter, name: str, words: str) -> str:
    """What a player said. With no bold to mark the speaker, it is a quotation that nothing in it can close."""
    if fmt.markup:
        return f"{fmt.icon('💬')}{fmt.bold(fmt.name(name))}: {fmt.text(words)}"
    said = inside_quotes(fmt, words)
    speaker = fmt.name(name) if is_gsm(said) else to_gsm(fmt.plain_name(name))
    return fmt.say("{name} says: “{words}”", name=speaker, words=said)
