"""Reads a message as its readers would: what it tells them to send or tap, and whom it means."""

import html
import re
from typing import NamedTuple

from domain.kinds import move_verbs
from handlers.dispatch.registry import COMMANDS

VERBS = "|".join(sorted(COMMANDS.keys() - {"", "start", "yes", "no"} | move_verbs()))
_ON_TELEGRAM = re.compile(rf"<code>/(\w+)(?:@\w+)? ([^<]*)</code>|(?<![\w</])/({VERBS})\b")
_BY_SMS = re.compile(rf"\b({VERBS.upper()}|MENU)\b((?: (?!STOP)[A-Z0-9][A-Z0-9:-]*\b)*(?: jokes)?)")
_BARE_MOVE = re.compile(r"Reply (?:mildest first, )?like ([A-E]{5}|1 [A-E])\b")
_NOT_A_WHOLE_COMMAND = re.compile(r"JOIN, (the|a) code|and then (the names|your words)|some of (a card|its)|your OK")
_THE_HOST = re.compile(r"The host, (\w+), can")
_CALLED = re.compile(r"(\w+): (?:\W+ )?(?:You|A new lobby is open, and you)")


class Advice(NamedTuple):
    person: object
    shown: object
    text: str = ""
    data: str = ""  # a button's

    @property
    def verb(self):
        return (self.text or self.data).replace("|", " ").split()[0].lower()

    def __repr__(self):
        where = "the group" if self.shown.chat else "private"
        return f"{self.person.name} in {where}, {self.text or self.data!r}, as advised by {self.shown.text!r}"


def advice_in(shown, cast, asker):
    """`asker` has just sent something in the group, so a reply there is to them."""
    for line in _current_lines(shown):
        for sentence in re.split(r"(?<=[.!?]) ", line):
            plain, plain_line = (re.sub(r"<[^>]*>", "", words) for words in (sentence, line))
            named = _THE_HOST.search(plain) or (shown.reader is None and _CALLED.search(plain_line))
            person = named and cast.named(named[1])
            for text in _commands_in(sentence, by_sms=shown.message is None):
                if "a friend texts" in plain:
                    continue
                if person:
                    yield Advice(person, shown, text)
                elif shown.reader:
                    yield Advice(shown.reader, shown, text)
                else:
                    is_reply = asker and ("What you can do now" in shown.text or re.search(r"\byou\b", plain))
                    is_reply = is_reply and "Anyone" not in plain
                    meant = [asker] if is_reply else cast.meant_by(text, asker)
                    yield from (Advice(one, shown, text) for one in meant)
    for data in shown.buttons:
        verb, *_, args = data.split("|")
        meant = [shown.reader] if shown.reader else cast.meant_by(f"{verb} {args}".strip(), asker)
        yield from (Advice(one, shown, data=data) for one in meant)


def _current_lines(shown):
    """What an edit leaves standing was said earlier."""
    return [line for line in shown.html.splitlines() if line not in shown.earlier.splitlines()]


def _commands_in(sentence, by_sms):
    if _NOT_A_WHOLE_COMMAND.search(sentence):
        return []
    if by_sms:
        found = ["".join(parts) for parts in _BY_SMS.findall(sentence)] + _BARE_MOVE.findall(sentence)
    else:
        found = [bare or f"{verb} {html.unescape(args)}" for verb, args, bare in _ON_TELEGRAM.findall(sentence)]
    return [f"{text} hello" if text.lower() == "say" else text for text in found]
