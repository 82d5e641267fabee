"""Answers to the questions that are no moves: yes or no, one of a list, a name, and one of two spans of hours."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Literal

from handlers.parsing import words
from handlers.parsing.hours import Span, read_hours
from handlers.parsing.text import folded, is_a_phrase
from handlers.parsing.tokens import (
    ASIDES,
    LETTER,
    NUMBER,
    ORDINALS,
    UNKNOWN,
    Clause,
    Token,
    clauses_in,
    kinds_in,
    named_by,
    without_asides,
)

Verdict = Literal["yes", "no", "unclear", ""]  # empty for what is no answer at all

_SMALL = (words.FILLER, words.SUBJECTS, words.TO)
_DENIALS = (words.NO, words.NOT)
_HALVES = {words.MORNING: "am", words.EVENING: "pm"}
_UNDO = "undo redo oops whoops ups deshacer desfazer rückgängig annuler annulla отменить скасувати batalkan"
_REGRET = re.compile(rf"^(?:{'|'.join(map(folded, _UNDO.split()))})\b|\b(?:backwards|wrong (?:order|way a?round))$")
_INITIALS = {"+": words.YES, "y": words.YES, "k": words.YES, "s": words.YES, "j": words.YES, "n": words.NO}


def yes_or_no(text: str, agreeing: Sequence[str] = (), declining: Sequence[str] = (), is_safe: bool = False) -> Verdict:
    """`agreeing` and `declining` are the lists that echo this question: "go on" is a no to "Start anew?".

    A no may come with any remark. A yes must be plain, unless it `is_safe` and so can erase nothing.
    """
    agreeing, declining = (words.YES, *agreeing), tuple({words.KEEP, *declining} - {*agreeing})
    clauses = clauses_in(text, *agreeing, *declining, *_DENIALS, words.BUT, words.OR, *_SMALL)
    if len(clauses) == 1 and len(said := without_asides(clauses[0])) == 1 and said[0].key in _INITIALS:
        clauses = [[said[0]._replace(kind=_INITIALS[said[0].key])]]
    verdicts = {_verdict(clause, agreeing, declining, is_safe) for clause in clauses} - {""}
    if verdicts == {"yes"} and ("?" in text or kinds_in(*clauses) & {words.BUT, words.OR}):
        return "unclear"
    return "unclear" if len(verdicts) > 1 else next(iter(verdicts), "")


def _verdict(clause: Clause, agreeing: Sequence[str], declining: Sequence[str], is_safe: bool) -> Verdict:
    kinds = [token.kind for token in without_asides(clause)]
    agrees, declines = set(kinds) & set(agreeing), set(kinds) & set(declining)
    if declines:
        return "unclear" if words.NOT in kinds[: min(map(kinds.index, declines))] else "no"
    if kinds[-1:] == [words.NO]:
        return "no"
    if set(kinds) & set(_DENIALS):
        is_a_remark = UNKNOWN in kinds and not agrees and (kinds[0] != words.NO or clause[0].key == "no")
        return "" if is_a_remark or (kinds[0] not in _DENIALS and not agrees and len(kinds) > 2) else "no"
    is_plain = is_safe or not {UNKNOWN, NUMBER} & set(kinds) or (kinds[0] in agreeing and len(agrees) > 1)
    return "yes" if agrees and is_plain else ""


def is_chatter(text: str) -> bool:
    """Such as "gg" and "thanks", which want no reply."""
    kinds = kinds_in(*clauses_in(text, *_SMALL))
    return bool(kinds & {words.CHATTER, words.COURTESY}) and kinds <= {words.CHATTER, words.COURTESY, *_SMALL}


def could_be_a_line(text: str) -> bool:
    """Not a stray word, a question to the bot, a short answer, or a wish to take a move back."""
    is_bare_answer = len(text.split()) < 3 and yes_or_no(text)
    return is_a_phrase(text) and not (is_bare_answer or text.endswith("?") or regrets_a_move(text))


def regrets_a_move(text: str) -> bool:
    return bool(_REGRET.search(folded(text)))


def about_reminders(text: str, was_just_sent: bool) -> Literal["off", "play", ""]:
    """A plain "no" may be for today alone, so it turns nothing off."""
    stopping = (words.OFF, words.STOP, words.ERASE)
    clauses = clauses_in(text, words.REMINDERS, words.PLAY, *stopping, words.YES, *_DENIALS, words.BUT, *_SMALL)
    for kinds in map(kinds_in, clauses):
        stops, denies = bool(kinds & set(stopping)), bool(kinds & set(_DENIALS))
        is_plain = was_just_sent and not kinds & {UNKNOWN, NUMBER, words.PLAY}
        if (stops and not denies and is_plain) or (words.REMINDERS in kinds and stops != denies):
            return "off"
    return "play" if was_just_sent and yes_or_no(text, (words.PLAY, words.JOIN), is_safe=True) == "yes" else ""


def picked_from(text: str, labels: Sequence[str], *beside: str, numbered: bool = False) -> set[int]:
    """Which of `labels` the text points at, by place or by their words. More than one is a doubt.

    `beside` are further lists whose words may stand with the choice.
    """
    from anyascii import anyascii

    lists = (*ORDINALS, words.LAST, words.BOTS, *_DENIALS, words.OR, words.BUT, *beside, words.YES, words.PLAY, *_SMALL)
    romanised = [anyascii(label).lower().replace("c", "k") for label in labels]
    with_bots = {at for at, label in enumerate(labels) if words.BOTS in kinds_in(*clauses_in(label, words.BOTS))}

    def pointed_at(token: Token) -> set[int]:
        whole = {at for at, label in enumerate(labels) if folded(label) == token.key}
        if whole or token.kind == words.BOTS:
            return whole or with_bots
        if token.kind == words.PLAY:  # as "puzzle" is
            return {at for at, label in enumerate(labels) if token.key in folded(label).split()}
        if token.kind == UNKNOWN:
            sounded = token._replace(key=folded(anyascii(token.typed)).replace("c", "k"))
            heard = {
                at for at, label in enumerate(romanised) if _consonants(sounded.key) in map(_consonants, label.split())
            }
            return (
                named_by(token, labels) or named_by(sounded, romanised) or (set() if token.typed.isascii() else heard)
            )
        places = {kind: at for at, kind in enumerate(ORDINALS)} | {words.LAST: len(labels) - 1}
        place = token.number - 1 if token.kind == NUMBER and numbered else places.get(token.kind)
        return {at for at in range(len(labels)) if at == place}

    found: list[set[int]] = []
    clauses = [
        [token._replace(kind=words.FIRST) for token in clause] if [one.key for one in clause] == ["one"] else clause
        for clause in clauses_in(text, *lists)
    ]
    for clause in clauses:
        pointers = [(token, pointed_at(token)) for token in clause]
        is_named = numbered and any(places and token.kind == UNKNOWN for token, places in pointers)
        doubtful = (NUMBER, words.BUT, *_DENIALS) if is_named else (UNKNOWN, NUMBER, words.BUT, *_DENIALS)
        if all(places or token.kind not in doubtful for token, places in pointers):
            found += [places for _, places in pointers if places]
    either = set().union(*found)
    return either if words.OR in kinds_in(*clauses) else either.intersection(*found) or either


def _consonants(word: str) -> str:
    """What is left of a name that is written by ear in another script."""
    return word[:1] + re.sub(r"[aeiouy\W]", "", word[1:])


def span_picked(text: str, spans: Sequence[Span]) -> set[Span]:
    """`spans` are the same hours by night and by day, in that order. Other hours may be given instead."""
    with suppress(ValueError):
        if any(map(str.isdigit, text)) and (hours := read_hours(text)).span:
            return {hours.span}
    text = re.sub(r"(?i)(?<=\d)[:.h]\d\d|\bme quiet\b", "", text)
    lists = (words.NIGHT, *_HALVES, words.DAY, *ORDINALS, words.LAST, *_DENIALS, words.UNDER, *_SMALL)
    clauses = (one for one in clauses_in(text, *lists) if not kinds_in(one) & set(_DENIALS))
    return {span for clause in clauses for span in _spans_named(clause, spans)}


def _spans_named(clause: Clause, spans: Sequence[Span]) -> Iterator[Span]:
    night, day = spans
    told = [token for token in clause if token.kind not in (words.FILLER, *ASIDES, LETTER) or token.key == "am"]
    halves = [_HALVES.get(token.kind, token.key) for token in told]
    plain = {words.NIGHT: night, words.FIRST: night, words.DAY: day, words.SECOND: day, words.LAST: day}
    for at, token in enumerate(told):
        if token.kind == NUMBER:
            yield from _with_hour(token, "".join(halves[at + 1 : at + 2]), spans, alone=len(told) == 1)
        elif token.kind in plain:
            yield plain[token.kind]
        elif token.kind in _HALVES and not (at and told[at - 1].kind == NUMBER):
            is_the_end = bool(kinds_in(told[:at]) & {words.TO, words.UNDER})
            yield night if (token.kind == words.MORNING) == is_the_end else day


def _with_hour(number: Token, half: str, spans: Sequence[Span], alone: bool) -> list[Span]:
    """Empty for an hour that could be in either half of the day."""
    hour = int(number.number)
    if alone and 0 < hour <= len(spans):
        return [spans[hour - 1]]
    if half in ("am", "pm"):
        hour = hour % 12 + 12 * (half == "pm")
    elif 0 < hour <= 12 and not number.typed.startswith("0"):
        return []
    return [span for span in spans if hour in (span[0] // 60, span[1] // 60)]


def name_offered(text: str) -> str:
    """What is left of "just call me Lee, thanks", in any language. A text that is in doubt comes back whole."""
    tokens = [
        token for clause in clauses_in(text, words.MY_NAME, words.YES, words.NO, words.FILLER) for token in clause
    ]
    if tokens and kinds_in(tokens) <= {words.YES, words.NO, words.MY_NAME}:
        return ""
    begins = max((at + 1 for at, token in enumerate(tokens) if token.kind == words.MY_NAME), default=0)

    def is_in_the_name(at: int, token: Token) -> bool:
        """A name may be a small word in some language, as Di is. The capital of a long one only begins the sentence."""
        has_a_capital = token.typed.isascii() and not token.typed.islower() and bool(at or len(token.key) == 2)
        return token.kind == UNKNOWN or (token.kind in (words.FILLER, LETTER, NUMBER) and has_a_capital)

    parts = [token.typed for at, token in enumerate(tokens) if at >= begins and is_in_the_name(at, token)]
    if not parts or "?" in text or not (begins or parts[0][0].isupper()):
        return text
    found = re.search(r"\b" + ".*?".join(map(re.escape, parts)) + r"\b", text)
    return found[0] if found else text
