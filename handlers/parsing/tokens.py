"""Cuts an answer into clauses, and each clause into the kinds of word that a question is looking for."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from handlers.parsing import words
from handlers.parsing.text import INVISIBLE, folded

# The kinds of token besides the lists in `words`.
NUMBER, LETTER, UNKNOWN = "a number", "a single letter", "an unknown word"
ASIDES = (words.HEDGE, words.CHATTER, words.COURTESY)
ORDINALS = (words.FIRST, words.SECOND, words.THIRD, words.FOURTH, words.FIFTH)
LONGEST_ANSWER = 300

_LONGEST_PHRASE = 5
_SMILEY = re.compile(r"(?<!\w)(?:[:;=]['’^-]?[DPpOo3]|[xX]D+|<3)(?!\w)")
_TOKEN = re.compile(
    r"(?P<ordinal>[1-5])(?:st|nd|rd|th|-?[йяю])\b|(?P<number>\d+(?:[.,]\d(?![\d,]))?)"
    r"|(?P<word>[^\W\d_]+(?:['’][^\W\d_]+)*)"
    r"|(?P<dash>(?<=\d) ?(?:[-–—]|\.\.) ?(?=\d))|[-=]+>|(?P<stop>[,.;:!?\n()…]|\s[-–—]\s)|(?P<sign>[<>+/👍👌✅✔👎❌])"
)
_SIGNS = {"<": words.UNDER, ">": words.OVER, "+": words.OVER, "/": words.OR}
_SIGNS |= dict.fromkeys("👍👌✅✔", words.YES) | dict.fromkeys("👎❌", words.NO)
_LAUGHTER = re.compile(r"[ab]?(?:[hjx][aeiи]){2,}[hjx]?|(?:wk){2,}")
# On a Cyrillic keyboard these are the Latin letters' sounds. Those that only look alike are folded already.
_SOUNDED = str.maketrans("бцд", "bcd")
_SPELT = {"бэ": "b", "би": "b", "цэ": "c", "дэ": "d"}
_SPELT_IN_SPANISH = re.compile(r"(?i)(?<=\bla )([bcd])e(?=\W*$)")
_ALSO_WORDS = "aAeавскуАВСКУ"


class Token(NamedTuple):
    kind: str
    key: str  # folded
    typed: str

    @property
    def number(self) -> float:
        return float(self.typed.replace(",", "."))


Clause = list[Token]


def clauses_in(text: str, *lists: str) -> list[Clause]:
    """The longest phrase wins, and then the list that is named first. Asides are known to every question."""
    plain = unicodedata.normalize("NFKC", INVISIBLE.sub("", re.sub(r"(?<=\d)\.?[ºª]", "th", text)))
    plain = _SPELT_IN_SPANISH.sub(r"\1", plain)
    runs: list[Clause] = [[]]
    for found in _TOKEN.finditer(_SMILEY.sub(" ", plain) if len(plain) <= LONGEST_ANSWER else ""):
        if found["stop"]:
            runs.append([])
        elif found["word"]:
            runs[-1].append(_word(found["word"]))
        elif found.lastgroup:
            kinds = {"number": NUMBER, "dash": words.TO, "sign": _SIGNS.get(found[0])}
            runs[-1].append(Token(kinds.get(found.lastgroup) or ORDINALS[int(found[0][0]) - 1], found[0], found[0]))
    clauses: list[Clause] = []
    for run in runs:
        clauses.append([])
        for token in _phrased(run, _lexicon((*lists, *ASIDES, words.BECAUSE))):
            if token.kind == words.BECAUSE and token.typed.istitle() and clauses[-1]:  # a name, such as Бо
                clauses[-1].append(token._replace(kind=UNKNOWN))
            elif token.kind == words.BECAUSE:
                clauses.append([])
            else:
                clauses[-1].append(token)
    return [clause for clause in clauses if clause]


def kinds_in(*clauses: Clause) -> set[str]:
    return {token.kind for clause in clauses for token in clause}


def without_asides(clause: Clause) -> Clause:
    return [token for token in clause if token.kind not in ASIDES]


def with_labels(clause: Clause, labels: str, numbers_pair: bool = False) -> Clause:
    """Leaves as letters only those that point at a choice, and not the "a" of "just a guess" or of "de 31 a 58".

    With `numbers_pair`, a number and a letter belong together, as in "1 a".
    """

    def told(at: int, token: Token) -> Token:
        if token.kind != LETTER:
            return token
        before, after = clause[at - 1].kind if at else "", clause[at + 1].kind if at + 1 < len(clause) else ""
        if token.key not in labels:
            return token._replace(kind=words.OR if token.key in "ou" and before and after else words.TO)
        ends = all(one.kind in ASIDES and (one.kind != words.CHATTER or " " not in one.key) for one in clause[at + 1 :])
        if token.typed not in _ALSO_WORDS or ends or after in (words.OR, words.OVER, words.UNDER):
            return token
        has_another = any(one.kind == LETTER and one.key in labels for one in clause[at + 1 :])
        if token.typed.isupper():  # a word only where it begins a sentence
            is_a_word = not at and not token.typed.isascii() and (has_another or after == NUMBER) and after != LETTER
            return (
                token._replace(kind=UNKNOWN if after == NUMBER else words.TO)
                if is_a_word and not (numbers_pair and after == NUMBER)
                else token
            )
        if after == LETTER and clause[at + 1].key in labels:
            return token._replace(kind=words.TO) if clause[at + 1].typed.isupper() or before == words.FILLER else token
        if after == NUMBER and (numbers_pair or not before):
            return token if token.typed.isascii() or numbers_pair else token._replace(kind=UNKNOWN)
        return token._replace(kind=words.TO)

    return [told(at, token) for at, token in enumerate(clause)]


def named_by(token: Token, texts: Sequence[str]) -> set[int]:
    """The texts that have this word, in any inflection."""
    return {at for at, text in enumerate(texts) if any(is_alike(token.key, one) for one in folded(text).split())}


def with_names(clause: Clause, texts: Iterable[tuple[Token, str]]) -> Clause:
    """Puts what stands for a card in place of a word that only that card has."""
    stand_ins, cards = zip(*texts, strict=True)

    def named(token: Token) -> Token:
        found = named_by(token, cards) if token.kind == UNKNOWN and len(token.key) > 2 else set()
        return stand_ins[found.pop()] if len(found) == 1 else token

    return [named(token) for token in clause]


def is_alike(one: str, other: str) -> bool:
    """Whether they differ only in their endings, which are longer in Cyrillic."""
    shorter, longer = sorted((len(one), len(other)))
    if shorter == 3 < longer and (one + other).isascii() and max(one, other, key=len)[3] not in "aeiouyns":
        return False  # "far" is no form of "farm"
    stem = max(3, shorter - 1, longer - 2) if (one + other).isascii() else max(2, longer - 2)
    return one == other or (shorter > 2 and one[:stem] == other[:stem])


def _word(typed: str) -> Token:
    key = _SPELT.get(typed.lower()) or folded(typed)
    return Token(LETTER, key.translate(_SOUNDED), typed) if len(key) == 1 else Token(UNKNOWN, key, typed)


def _phrased(run: Clause, lexicon: dict[str, str]) -> Iterable[Token]:
    at = 0
    while at < len(run):
        for end in range(min(len(run), at + _LONGEST_PHRASE), at, -1):
            key = " ".join(token.key for token in run[at:end])
            if kind := lexicon.get(key) or _misspelt(key, lexicon):
                yield Token(kind, key, " ".join(token.typed for token in run[at:end]))
                break
        else:
            yield run[at]
        at = end


def _misspelt(key: str, lexicon: dict[str, str]) -> str | None:
    """Such as "yesss", "jajaja" and "cancle", and Russian's polite imperative."""
    if _LAUGHTER.fullmatch(key):
        return words.CHATTER
    tries = (re.sub(r"(\D)\1{2,}|(\D)\2$", r"\1\2", key), re.sub(r"(?<=[йиь])te$", "", key), *transposed(key))
    return next(filter(None, map(lexicon.get, tries)), None)


def transposed(word: str) -> list[str]:
    """With each pair of neighbouring letters swapped. None for a short word, which would become another."""
    pairs = range(1, len(word) - 1) if len(word) > 3 and word.isalpha() else ()
    return [word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in pairs]


@cache
def _lexicon(lists: tuple[str, ...]) -> dict[str, str]:
    return {spelling: listed for listed in reversed(lists) for spelling in words.spellings(listed)}
