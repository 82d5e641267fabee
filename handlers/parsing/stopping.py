"""Whether a text asks for no more texts: by a keyword, by a set phrase, or by speaking of texts and of ending them.

A wrong yes is undone by START, and a wrong no can't be, so a text that could be either counts.
"""

import re

from handlers.parsing import words
from handlers.parsing.filler import without_courtesy
from handlers.parsing.phones import without_signature
from handlers.parsing.stop_requests import speaks_of_ending_texts
from handlers.parsing.text import folded

# Canada's carriers require ARRET, whatever languages are shipped.
_KEYWORDS = ("stop", "stopall", "unsubscribe", "optout", "arret")
# These could be about a move, so they count only as the whole text.
_KEYWORDS_ALONE = ("cancel", "end", "quit", "revoke")

_TEXTS = r"(?:texts?|txts?|messages?|msgs?|sms|notifications?|reminders?|spam)"
_THESE_TEXTS = rf"(?:(?:all|any|of|the|these|those|this|your|my|more|further|text|damn|stupid|\w+ing) ){{0,4}}{_TEXTS}"
_ME = r"(?:me|us|(?:my|this) (?:phone )?(?:number|phone))"
_SENDING = (
    rf"(?:(?:text|txt|messag|msg|contact|spam|spamm|bother|writ)(?:e|ing)?(?: (?:to )?{_ME})?"
    rf"|send(?:ing)?(?: {_ME})?(?: (?:{_THESE_TEXTS}|these|this|them|anything|stuff|any more))?(?: to {_ME})?)"
)
_LIST = r"(?:(?:this|the|your|these|all) )?(?:\w+ )?(?:list|lists|service|texts|messages)|this"
_REQUEST = re.compile(
    r"(?:(?:please|pls|plz|kindly|just|hi|hello|hey|ok|okay|no|sorry|thanks|but|now|i said"
    r"|(?:can|could|will|would) (?:you|u)"
    r"|i (?:want|need) (?:you |this |it )?to|(?:id|i would) like (?:you )?to|how (?:do|can) i) )*"
    rf"(?:(?:stop|quit|cease|dont|do not|never)(?: ever)? {_SENDING}"
    rf"|(?:stop|end|cancel|turn off|no more|enough)(?: with)? (?:{_THESE_TEXTS}|(?:my )?subscription)"
    rf"|no more {_SENDING}"
    rf"|(?:i )?(?:dont|do not|no longer) (?:want|wish)(?: to (?:get|receive))? "
    rf"(?:{_THESE_TEXTS}|these|to be (?:texted|contacted|messaged))"
    rf"|(?:remove|unsubscribe|delete|lose) {_ME}(?: (?:from|off) (?:{_LIST}))?"
    rf"|(?:take|get) {_ME} off(?: of)?(?: (?:{_LIST}))?"
    rf"|(?:unsubscribe|unsub|opt(?: me)? out|be removed)(?: (?:from|of) (?:{_LIST}))?"
    r"|(?:you have |youve got |this is )(?:the|a) wrong number|(?:im|i am) not interested"
    r"|(?P<bare>(?:make it )?stop(?: stop)*(?: (?:it|this|all|everything))?))"
    r"(?: (?:now|right now|again|ever again|anymore|any more|immediately|already|for good|please))*"
)
_UNWILLING = re.compile(
    r"\b(?:(?:didnt|did not|never) (?:sign|ask|agree|subscribe)|(?:dont|do not) (?:know (?:you|who)|want)"
    r"|not playing|wrong (?:number|person)|who (?:is this|are you)|harass|spam|too many (?:texts|messages))"
)
_BARE_STOP = re.compile(r"(?:just |make it )?stop(?: it)?|no more")
_LONGEST_REQUEST = 120
_ALSO_GUESSES = ("alto", "baja")  # "high" and "low"


def asks_to_stop(text: str) -> bool:
    key = _key(text)
    if key.replace(" ", "") in (*_KEYWORDS, *_KEYWORDS_ALONE):
        return True
    if re.search(r"^(?:please )?stop\b|(?<!dont)(?<!not)(?<!to) stop$", key) and _UNWILLING.search(key):
        return True
    sentences = re.split(r"[.!?;\n]+|\s[-–—~]", text)
    if any(_is_a_request(_key(one), whole_sentence=True) or speaks_of_ending_texts(one) for one in sentences):
        return True
    clauses = (clause for sentence in sentences for clause in re.split(r"(?i),| (?:and|or|because) ", sentence))
    return any(_is_a_request(_key(clause), whole_sentence=False) for clause in clauses)


def only_mentions_stopping(text: str) -> bool:
    """Whether its only request is a bare stop that follows other words, as in "Clowns. Just stop"."""
    sentences = [one for one in re.split(r"[.!;\n]+", text) if _key(one)]
    others = [one for one in sentences if not _BARE_STOP.fullmatch(_key(one))]
    is_an_afterthought = 0 < len(others) < len(sentences) and others[0] == sentences[0]
    return is_an_afterthought and not ("?" in text or _UNWILLING.search(_key(text)) or asks_to_stop(". ".join(others)))


def could_be_a_guess(text: str) -> bool:
    """Whether it is a stop word that also answers "How bad is it?"."""
    return folded(without_signature(text)) in _ALSO_GUESSES


def _key(text: str) -> str:
    return folded(without_courtesy(text))


def _is_a_request(key: str, whole_sentence: bool) -> bool:
    """A bare stop word in a longer sentence is banter: "stop, you're killing me"."""
    if len(key) > _LONGEST_REQUEST:
        return False
    if request := _REQUEST.fullmatch(key):
        return whole_sentence or not request["bare"]
    for courtesy in words.spellings(words.COURTESY):
        key = key.removeprefix(f"{courtesy} ")
    return (key in _KEYWORDS or key in words.spellings(words.STOP)) and (whole_sentence or " " in key)
