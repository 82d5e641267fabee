"""Red cards and rankings in a player's own words, with the cards named by their letters or by what they say."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import groupby

from domain.worst.scoring import LETTERS
from domain.worst.view import WorstView
from handlers.core.errors import InputError, InputProblem
from handlers.core.request import Command
from handlers.games.worst.reading import written_card
from handlers.parsing import words
from handlers.parsing.answers import yes_or_no
from handlers.parsing.moves import PASSING, plain_clauses
from handlers.parsing.text import is_a_phrase
from handlers.parsing.tokens import (
    LETTER,
    NUMBER,
    ORDINALS,
    UNKNOWN,
    Clause,
    Token,
    clauses_in,
    kinds_in,
    with_labels,
    with_names,
    without_asides,
)
from handlers.wording.context import RenderContext

_LABELS = LETTERS.lower()
_GOES_ON_LIKE_A_RED_CARD = re.compile(r"(?i)\s*[a-e]\W+(?:and|while)\s+(?!(?:the )?(?:first|second)\b)\w\w")
_LETTER_AND_COLON = re.compile(r"(?i)\s*[a-e]\s*(?:[:…]|\.\.\.)\D*$")
_LETTER_THAT_IS_NO_WORD = re.compile(r"\s*[BCD]\s")  # "A bad memory" is a sentence
Cards = Sequence[tuple[Token, str]]

# A ranking's shape: L is a letter, M and W speak of the mild and the worst end, and F and Z say "first" and "last".
_SHAPES = {LETTER: "L", words.FIRST: "F", words.LAST: "Z"}
_SHAPES |= {words.MILDEST: "M", words.UNDER: "M", words.WORST: "W", words.OVER: "W"}
_MILDEST_FIRST = re.compile(
    r"(?:F?MF?(?:Z?WZ?)?|WZ)?F?(?:L|LF?MF?|LF)LLL(?:Z?W?Z?L|LZ?WZ?|LZ)|F?LLLLL(?:MF(?:WZ)?|FM|MW)"
)
_OTHER_WAY = str.maketrans("MW", "WM")


def read_answer(context: RenderContext, text: str) -> Command | None:
    game, card = context.view.game, context.fmt.language.card
    assert isinstance(game, WorstView)
    scenarios = [(Token(LETTER, one.letter.lower(), card(one.face)), card(one.face)) for one in game.scenarios]
    if context.view.phase == "worse":
        written = written_card(text)  # raises if it is too long, so that its words pick no card from the hand
        hand = [(Token(NUMBER, str(at), str(at)), card(red)) for at, red in enumerate(game.hand, 1)]
        cards, own = [*scenarios, *hand], Command("worse", text) if written and is_a_phrase(written.text) else None
        if own and _GOES_ON_LIKE_A_RED_CARD.match(text) and not re.search(r"\d", text):
            return own
        if own and _LETTER_AND_COLON.match(text):
            with suppress(InputError):  # they name no card in the hand
                return _red_card(text, cards, len(hand)) or own
            return own
        return _red_card(text, cards, len(hand)) or (own if _LETTER_THAT_IS_NO_WORD.match(text) else None)
    return _ranking(text, scenarios) if context.view.phase == "rank" else None


def _red_card(text: str, cards: Cards, hand: int) -> Command | None:
    clauses, rivals = plain_clauses(text, _LABELS, *ORDINALS, words.WORST, cards=cards)
    tokens = [token for clause in clauses for token in clause]
    letters = {token.key for token in tokens if token.kind == LETTER}
    reds = {token.number for token in tokens if token.kind == NUMBER}
    reds |= {ORDINALS.index(token.kind) + 1 for token in tokens if token.kind in ORDINALS}
    passes = bool(kinds_in(tokens) & set(PASSING))
    if not letters and not reds:
        return Command("pass") if passes or yes_or_no(text) == "no" else None
    if len(letters | rivals) != 1 or len(reds) != 1 or not letters or passes or not reds <= {*range(1, hand + 1)}:
        raise InputError(InputProblem.NO_RED_CARD)
    return Command("worse", f"{reds.pop():.0f} {letters.pop().upper()}")


def _ranking(text: str, cards: Cards) -> Command | None:
    """Words may say which end comes first. Where one that is not known might, it is not taken."""
    lists = (*(kind for kind in _SHAPES if kind != LETTER), words.NOT, words.OR, words.TO, words.FILLER, *ORDINALS)
    clauses = [_spelt_out(one) for one in clauses_in(_unnumbered(text), *lists, words.YES, words.NO, words.SUBJECTS)]
    as_words = [with_labels(clause, _LABELS) for clause in clauses]
    as_letters = [
        [one._replace(kind=words.TO) if one.kind == LETTER and one.key not in _LABELS else one for one in clause]
        for clause in clauses
    ]
    for reading in (as_words, as_letters, [_named(clause, cards) for clause in as_words]):
        ranking, remarks = _first_five(reading)
        order = "".join(token.key for token in ranking if token.kind == LETTER).upper()
        if sorted(order) == list(LETTERS):
            return Command("rank", _mildest_first(order, ranking, [_named(one, cards) for one in remarks]))
    return None


def _mildest_first(order: str, ranking: Clause, remarks: list[Clause]) -> str:
    about_the_order = [token for one in remarks if not kinds_in(one) & {LETTER, UNKNOWN} for token in one]
    signs = "".join(token.typed for token in ranking if token.typed in ("<", ">"))
    told = [token for token in (*ranking, *about_the_order) if token.typed not in ("<", ">")]
    shape = re.sub(r"([MW])\1+", r"\1", "".join(_SHAPES.get(token.kind, "") for token in told))
    ways = {way for way, seen in ((1, shape), (-1, shape.translate(_OTHER_WAY))) if _MILDEST_FIRST.fullmatch(seen)}
    if signs:
        ways &= {"<<<<": {1}, ">>>>": {-1}}.get(signs, set())
    if not ways or kinds_in(told) & {UNKNOWN, NUMBER, words.NOT, words.OR}:
        raise InputError(InputProblem.NO_RANKING)
    order = order[:: max(ways)]
    if any(_gainsays(order, remark) for remark in remarks if kinds_in(remark) & {LETTER, UNKNOWN}):
        raise InputError(InputProblem.NO_RANKING)
    return order


def _gainsays(order: str, remark: Clause) -> bool:
    """As in "BDAEC, B is the worst", "BDAEC, swap B and D" and "BDAEC, nastiest first"."""
    letters = {token.key.upper() for token in remark if token.kind == LETTER}
    shape = {_SHAPES.get(token.kind, "") for token in remark}
    ends = {"M": order[0], "W": order[-1]}
    return bool(shape & {"F", "Z"}) or len(letters) > 1 or any(letters != {ends[end]} for end in shape & ends.keys())


def _first_five(clauses: list[Clause]) -> tuple[Clause, list[Clause]]:
    """The clauses that hold five letters, and those after them. A remark before them is left out."""
    tokens: Clause = []
    for at, clause in enumerate(clauses):
        letters = [place for place, token in enumerate(clause) if token.kind == LETTER]
        end = letters[len(LETTERS) - 1] + 1 if len(letters) >= len(LETTERS) and not tokens else len(clause)
        if kinds_in(clause[end : end + 1]) == {words.CHATTER}:  # a laugh ends it as well as a comma does
            return without_asides(clause[:end]), [clause[end:], *clauses[at + 1 :]]
        if tokens or kinds_in(clause) & {*_SHAPES, words.NOT}:
            tokens += without_asides(clause)
        if sum(token.kind == LETTER for token in tokens) >= len(LETTERS):
            return tokens, clauses[at + 1 :]
    return [], []


def _named(clause: Clause, cards: Cards) -> Clause:
    """Two words of one card name it once."""
    named = with_names(clause, cards)
    told = [token for token in named if token.kind not in (words.FILLER, words.TO)]
    return [token for token, _ in groupby(told)]


def _spelt_out(clause: Clause) -> Clause:
    def letters(token: Token) -> Clause:
        key = token.key.translate(str.maketrans("бцд", "bcd"))
        is_a_ranking = token.kind == UNKNOWN and sorted(key) == list(_LABELS)
        return [Token(LETTER, letter, letter.upper()) for letter in key] if is_a_ranking else [token]

    return [one for token in clause for one in letters(token)]


def _unnumbered(text: str) -> str:
    """A list that is numbered 1 to 5 is in that order."""
    return re.sub(r"[0-9]", " ", text) if re.fullmatch(r"\W*1\D+2\D+3\D+4\D+5\W*[^\W\d]\D*", text) else text
