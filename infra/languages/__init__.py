"""The languages that the bot speaks. Each is loaded when it is first used, with the standard library alone."""

from infra.languages.registry import language, match, registered, shipped, typed_words
from infra.languages.speech import ENGLISH, Language, translatable

__all__ = ["ENGLISH", "Language", "language", "match", "registered", "shipped", "translatable", "typed_words"]
