"""Reads a private text in the light of what its sender was last asked, before it is tried as a command."""

import re
from dataclasses import replace

from domain.kinds import move_verbs
from domain.table import talk
from handlers.commands.options import game_picked
from handlers.commands.spec import PrivateCommand
from handlers.core.abilities import is_by_phone
from handlers.core.own_day import has_own_zone
from handlers.core.request import Answer, Command, IncomingMessage, Message, saying
from handlers.dispatch.destinations import close_question
from handlers.dispatch.open_questions import DECLINED, UNCLEAR, Meant, OpenQuestions
from handlers.dispatch.reader import everyday_command, own_setting
from handlers.dispatch.registry import COMMANDS
from handlers.games.typed_moves import is_well_formed
from handlers.messages import general
from handlers.outbox.contexts import formatter_for
from handlers.parsing import words
from handlers.parsing.answers import about_reminders, could_be_a_line, is_chatter, regrets_a_move, yes_or_no
from handlers.parsing.phones import without_signature
from handlers.parsing.stopping import asks_to_stop, only_mentions_stopping
from handlers.parsing.text import words_of
from handlers.ports.app import App
from handlers.tables.people import OwnSeat, drop_question, note_question
from handlers.tables.transaction import has_seen
from handlers.today import reminders
from infra.records.items import Asked, Person
from infra.records.repository import Repository

_CHATTER, _HELP_ABROAD = Command("chatter"), Command("abroad")
_OWN_SUBJECTS = ("", "name", "zone", "time", "timezone", "tz", "quiet", "hours", "language", "lang")
# Commands that are also how a sentence may begin, as in "start anew" and "forget it".
_ALSO_WORDS = ("", "ok", "no", "start", "new", "forget", "skip", "kick", "why")
_REMIND_ME = re.compile(r"(?i)(?:please )?remind me\b(.*)")
_I_AM_IN = re.compile(r"(?i)^i(?: am|['’]?m| live) in ")
_WORSE_THAN = re.compile(r"(?i)\W*worse\W+[a-z]{2}\D*$")  # with no letter or number, it is no red card


def understood(app: App, incoming: IncomingMessage, person: Person) -> IncomingMessage:
    """The same message, with the command that its text amounts to. A plain command or move costs no read."""
    if not incoming.text or incoming.edited:
        return incoming
    meant = _meant(app, incoming, person, without_signature(incoming.text)) or Meant(incoming.command)
    return incoming._replace(command=meant.command, table=meant.table, text="")


def remember(repository: Repository, incoming: IncomingMessage, person: Person, answer: Answer) -> None:
    """Keeps the question that the answer asks. An older one lapses once the person has turned to something else."""
    if asks := answer.asks or next((message.asks for message in answer.messages if message.asks), None):
        note_question(repository, incoming.sender, asks)
    elif person.asked and incoming.command.verb not in ("", UNCLEAR.verb, _CHATTER.verb):
        drop_question(repository, incoming.sender, person.asked)


def _meant(app: App, incoming: IncomingMessage, person: Person, text: str) -> Meant | None:
    command, questions = incoming.command, OpenQuestions(app, incoming, person)
    if own := own_setting(text):
        return Meant(own)
    everyday = everyday_command(text) if command.verb in ("", "help", "me", "join") else None
    if everyday == Command("join") and not text.startswith("/"):  # "I want to play" may be said to the reminder
        return (person.asked and questions.answered_by(text)) or Meant(everyday)
    if everyday:
        return Meant(_in_their_language(incoming, everyday, text))
    if not _may_be_an_answer(command, text):
        return None
    if any(has_seen(one.record, incoming) for one in questions.tables):
        return Meant(Command("ok"))  # a redelivery, which that table will know for one
    if command.verb == "skip" and any(
        one.table.host == person.player and not one.table.private for one in questions.tables
    ):
        return None
    return (
        questions.answered_by(text.lstrip("/"))
        or _unasked(app.repository, incoming, person, text)
        or _line(questions, person, command, text)
        or _after_the_puzzle(person, command, text)
    )


def _may_be_an_answer(command: Command, text: str) -> bool:
    if text.startswith("/"):
        return text.lower() in ("/ok", "/yes", "/no", "/cancel", "/stop")
    if command.verb in move_verbs():
        return not is_well_formed(command) or bool(re.fullmatch(r"(?i)\W*[ynksj]\W*", text))
    if command.verb == "me":
        return _subject(command) not in _OWN_SUBJECTS
    is_whole = command == Command("forget", "me") or (command.verb == "new" and game_picked(command.args))
    return command.verb in _ALSO_WORDS and not is_whole


def _subject(command: Command) -> str:
    return next(iter(words_of(command.args)), "")


def _unasked(repository: Repository, incoming: IncomingMessage, person: Person, text: str) -> Meant | None:
    is_stopping = asks_to_stop(text) or about_reminders(text, was_just_sent=False)
    if is_stopping and reminders.is_on(repository, incoming.sender):
        return Meant(Command("today", "off"))
    if incoming.command.verb:
        return None
    if not person.tables and (game := game_picked(text, plainly=True)):
        return Meant(Command("new", game))
    return Meant(_CHATTER) if is_chatter(text) else None


def _line(questions: OpenQuestions, person: Person, command: Command, text: str) -> Meant | None:
    """Any other phrase that a Victim writes, once invited to, says why their worst is the worst."""
    only_begins_like_one = command.verb in ("no", "new", "me", "ok", "start") or _WORSE_THAN.match(text)
    if (command.verb and not only_begins_like_one) or text.startswith("/"):
        return None
    one = next((one for one in questions.tables if _invites_a_line(one, person.player)), None)
    if one is None or (asks_to_stop(text) and not only_mentions_stopping(text)):
        return None
    if regrets_a_move(text):
        return Meant(Command("change"), one.id) if one.table.by_day else None
    if could_be_a_line(text) and (not command.verb or len(text.split()) > 2):
        return Meant(Command("why", text), one.id)
    return Meant(DECLINED) if yes_or_no(text) == "no" and not text.endswith("?") else None


def _invites_a_line(one: OwnSeat, player: str) -> bool:
    """With no group, a reveal's caption asks its Victim in their private chat."""
    is_asked_here = not (one.record.chat or is_by_phone(one.record, player)) and one.table.is_playing(player)
    return talk.is_invited_to_explain(one.table, player) or (is_asked_here and talk.owes_a_line(one.table, player))


def _after_the_puzzle(person: Person, command: Command, text: str) -> Meant | None:
    """Its result offers a reminder and a time zone."""
    if command.verb or not person.today.has_played:
        return None
    if reminder := _REMIND_ME.fullmatch(text):
        return Meant(Command("today", f"remind {reminder[1]}"))
    place = _I_AM_IN.sub("", text)
    if has_own_zone(person) or len(place) < 4 or any(map(str.isdigit, place)):
        return None
    from handlers.parsing.zones import find_zone

    return Meant(Command("me", f"zone {place}")) if find_zone(place) else None


def _in_their_language(incoming: IncomingMessage, command: Command, text: str) -> Command:
    """Whoever asks for help in another language than the one that they are sent may not be able to read that one."""
    spoken = words.languages_with(text, words.HELP) if command.verb == "help" else []
    is_readable = {"en", incoming.sender.chosen_language or incoming.sender.language} & set(spoken)
    return _HELP_ABROAD._replace(args=spoken[0]) if spoken and not is_readable else command


def _help_abroad(app: App, incoming: IncomingMessage, person: Person) -> Answer | None:
    code, show_help = incoming.command.args, COMMANDS["help"].in_private
    assert show_help is not None
    incoming = incoming._replace(sender=incoming.sender._replace(chosen_language=code))
    answer = show_help(app, incoming, person) or Answer()
    offer = Message(general.language_offer(formatter_for(app, incoming)), asks=Asked("yes", ("me", f"language {code}")))
    return replace(answer, messages=[*answer.messages, offer])


def _declined(app: App, incoming: IncomingMessage, person: Person) -> Answer:
    if person.question:
        close_question(app.repository, incoming, person.question)
    return saying(formatter_for(app, incoming).say(general.UNCHANGED))


def _unclear(app: App, incoming: IncomingMessage, person: Person) -> Answer:
    question = general.asked_back(formatter_for(app, incoming), incoming.command.args.splitlines())
    return Answer(messages=[Message(question)], refused=True)


# For what an answer can amount to, and nobody can type.
REPLIES: dict[str, PrivateCommand] = {
    DECLINED.verb: _declined,
    UNCLEAR.verb: _unclear,
    _HELP_ABROAD.verb: _help_abroad,
    _CHATTER.verb: lambda app, incoming, person: Answer(refused=True),
}
