"""The everyday words that people type. They live in the catalogue, and every language's count for everyone."""

from functools import cache

from handlers.parsing.text import folded
from infra.languages import translatable, typed_words

# Translators: What a player texts to pass their turn, separated by commas. List what people really type, as many or as
# few as there are. In all these lists, case, accents and punctuation don't matter. Leave out first names, single
# letters, and words spelt with only A to E.
PASS = translatable("pass, I pass, I'll pass, skip it, skip me, skip my turn")
# Translators: What someone texts to join a game, alone or before its code, separated by commas. No first names.
JOIN = translatable("join, join in, count me in, deal me in")
# Translators: What someone texts to get the list of commands, separated by commas. No first names.
HELP = translatable("help, help me, menu, commands")
# Translators: What a player texts to see how the game stands, separated by commas. No first names.
STATUS = translatable("status, score, scores, whose turn is it")
# Translators: Words and phrases that ask for no more texts, separated by commas. Each is obeyed from anyone, whatever
# their language, so leave out first names, and whatever could mean "pass", "leave this game" or "pause".
STOP = translatable("stop, unsubscribe, opt out, remove me, leave me alone, wrong number, not interested")
# Translators: "Please" and "thanks", separated by commas. They are ignored after a move, a command or a name.
COURTESY = translatable("please, pls, plz, thanks, thanks a lot, thanks so much, many thanks, thank you, thx, cheers")
# Translators: What a phone writes beside the quoted text when its owner puts a heart or a thumb on a message, as in
# Liked "Your turn". Separated by commas, without the quotation.
REACTIONS = translatable("liked, loved, disliked, laughed at, emphasized, emphasised, questioned, reacted to")


@cache
def spellings(words: str) -> frozenset[str]:
    """One of the lists above, in every language, as `folded` writes it."""
    return frozenset(filter(None, map(folded, typed_words(words))))
