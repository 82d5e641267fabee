"""What surrounds a request without changing it: greetings, hedges, please and thanks."""

import re

from handlers.parsing import words
from handlers.parsing.text import folded

_LONGEST_COURTESY = 50
_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)*")


def _openers(phrases: str) -> re.Pattern[str]:
    either = phrases.replace(" ", r"\s+").replace("'", "['’]?")
    return re.compile(rf"\W*(?:(?:{either})[\s,.:;!…-]+(?=\W*\w)){{1,6}}", re.IGNORECASE)


_EITHER = "ok|okay|alright|well|so|oh|um+|uh+|hm+|actually|please|pls|plz"
BEFORE_A_COMMAND = _openers(
    f"{_EITHER}|hi there|hi|hello|hey|yes|yeah|sorry|let's|let us|(?:can|could|would) you|"
    r"(?:can|could|may) (?:i|we)(?=\s+(?:join|play|have))|have an?(?=\s+(?:rematch|new))|"
    "i want to|i wanna|i'd like to|i would like to"
)
# No greeting or apology: "hi B" and "sorry D" are said to people.
BEFORE_A_MOVE = _openers(
    f"{_EITHER}|no,? wait|i (?:think|guess|reckon|say|pick|choose|mean|meant)|i'd say|"
    "(?:(?:i'll|i will|i'm|let's) )?(?:go with|going with|go for|try)|i'll (?:say|take|pick|guess)|let's say|"
    "it's|it is|make (?:it|that)|change (?:it |that )?to|my (?:guess|answer|ranking|order) is|put"
)
AFTER_A_MOVE = re.compile(
    r"(?<=[\s,])(?:i\s+(?:think|guess|reckon)|final\s+answer|instead|for\s+me)\W*$", re.IGNORECASE
)


def without_opener(text: str, openers: re.Pattern[str]) -> str:
    found = openers.match(text)
    return text[found.end() :] if found else text


def without_courtesy(text: str) -> str:
    """Drops a closing please or thanks, in any language."""
    starts = [word.start() for word in _WORD.finditer(text) if word.start() >= len(text) - _LONGEST_COURTESY]
    end = len(text)
    while cuts := [at for at in starts if at < end and folded(text[at:end]) in words.spellings(words.COURTESY)]:
        end = cuts[0]
    return text if end == len(text) else text[:end].rstrip(" \n,.")
