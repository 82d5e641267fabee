"""Players' names: ones that can be seen, and by SMS ones that were meant as names."""

import re
import unicodedata

from handlers.parsing import words
from handlers.parsing.filler import BEFORE_A_COMMAND, without_courtesy, without_opener
from handlers.parsing.text import INVISIBLE, LONGEST_NAME, folded, one_line

_THE_BOT = "couldbeworse"
_MOST_WORDS = 3  # unless each has a capital
_PILED_ACCENTS = re.compile("([\u0300-\u036f]{2})[\u0300-\u036f]+")
_PUNCTUATION = ' .,:;!?-+~"“”'
# People copy the whole invitation.
_FROM_THE_INVITATION = re.compile(r"^(?:and |as )?(?:their|your) name\b|\bto \+[0-9]+", re.IGNORECASE)
_DECLARED = re.compile(r"(?:and )?(?:my name(?: is|['’]?s)|name(?: is|['’]s|:)?|call me) (.+)", re.IGNORECASE)
_INTRODUCED = re.compile(r"^(?:and )?(?:as|i['’]m|im|i am|it['’]?s|this is) |(?<=\w) here$", re.IGNORECASE)
_A_STATE = re.compile(r"[a-z]{3,}ing\b|[a-z]{4,}ed\b")  # "I'm cooking", but "I'm Sterling"
# Words that are also names, such as Will, May, An and So, are left out.
_SMALL_TALK = frozenset(
    re.findall(
        r"\w+",
        """who whos what whats why how when where which is are am was were does did dont cant wont not isnt
        im ive ill me you your youre we us they it its this that thats there here
        of for with from at about against off out up now later soon again too today tonight tomorrow
        yes yeah yep no nope nah ok okay sure maybe hi hello hey bye sorry please thanks lol haha huh hmm wait
        brb idk omg wtf jk kidding never nevermind mind nothing whatever cool nice great good fine
        busy driving working sleeping asleep ready back home away late tired sick done new
        game play playing join code name scenario text sent message""",
    )
)


def visible_name(text: str) -> str:
    """Tidies a name. Empty if nothing of it would be seen, or if it would pass for the bot's."""
    shown = _PILED_ACCENTS.sub(r"\1", unicodedata.normalize("NFC", INVISIBLE.sub("", one_line(text))))
    name = " ".join(shown.split())[:LONGEST_NAME].strip(" \u200c\u200d")
    is_seen = any(unicodedata.category(char)[0] in "LNPS" for char in name)
    return name if is_seen and _THE_BOT not in folded(name).replace(" ", "").replace("0", "o") else ""


def name_in(typed: str) -> str:
    """The name that a text gives, without emoji, which texts can't carry. Empty if it gives none, or a doubtful one."""
    plain = "".join(" " if _is_decoration(char) else char for char in INVISIBLE.sub("", typed))
    said = _FROM_THE_INVITATION.sub("", one_line(plain).strip(_PUNCTUATION))
    said = without_opener(without_courtesy(said), BEFORE_A_COMMAND).strip(_PUNCTUATION)
    if declared := _DECLARED.fullmatch(said):
        return visible_name(declared[1].strip(_PUNCTUATION))
    name = _INTRODUCED.sub("", said).strip(_PUNCTUATION)
    doubtful = "?" in typed or (name != said and _A_STATE.match(name)) or not could_be_a_name(name)
    return "" if doubtful else visible_name(name)


def could_be_a_name(text: str) -> bool:
    parts, key = text.split(), folded(text)
    if len(parts) > _MOST_WORDS and any(map(str.islower, parts)):
        return False
    lists = (words.PASS, words.JOIN, words.HELP, words.STATUS, words.STOP, words.COURTESY)
    if any(key in words.spellings(one) for one in lists):
        return False
    return any(map(str.isalpha, key)) and _SMALL_TALK.isdisjoint(map(folded, parts))


def _is_decoration(char: str) -> bool:
    return unicodedata.category(char) in ("So", "Sk", "Me") or char in "\ufe0e\ufe0f"
