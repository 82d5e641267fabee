"""Every question that a person has been asked and has not answered, each with the way to read its answer."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from typing import NamedTuple

from domain.table.settings import DAY, MOVE_SECONDS
from handlers.commands.options import game_picked
from handlers.commands.own_words import WRITING_A_CARD, words_for_a_card
from handlers.core.errors import InputError
from handlers.core.request import Command, IncomingMessage
from handlers.dispatch.destinations import open_question
from handlers.dispatch.registry import spec_for
from handlers.games.registry import presenter_of
from handlers.games.typed_moves import is_well_formed
from handlers.messages.tables import label
from handlers.outbox.upkeep import QUESTION_SECONDS
from handlers.parsing import words
from handlers.parsing.answers import about_reminders, name_offered, picked_from, span_picked, yes_or_no
from handlers.parsing.filler import without_courtesy
from handlers.parsing.hours import read_hours
from handlers.parsing.names import name_in
from handlers.parsing.text import folded
from handlers.ports.app import App
from handlers.tables import suitability
from handlers.tables.people import RESTING_TABLES_READ, OwnSeat, contexts_of, tables_of
from handlers.wording.context import RenderContext
from infra.records.items import Asked, Person, Question

DECLINED, UNCLEAR = Command("declined"), Command("unclear")

# By the command that waits for a yes, the lists whose words say yes to it, and those that say no.
_ECHOES = {
    "new": ((words.ANEW, words.PLAY, words.ERASE), (words.GO_ON,)),
    "deck": ((words.ERASE, words.GO_ON), ()),
    "forget": ((words.ERASE, words.GO_ON), ()),
    "addcard": ((words.ANEW, words.GO_ON), ()),
}


class Meant(NamedTuple):
    command: Command
    table: str = ""  # whose question it answers


class Open(NamedTuple):
    asked_at: float
    read: Callable[[str], Meant | None]  # None for what is no answer to it


class OpenQuestions:
    """One person's, as they stand when a text comes from them."""

    def __init__(self, app: App, incoming: IncomingMessage, person: Person) -> None:
        self._app, self._incoming, self._person, self._now = app, incoming, person, app.clock.now()

    @cached_property
    def tables(self) -> list[OwnSeat]:
        return tables_of(self._app.repository, self._incoming.sender, self._person, RESTING_TABLES_READ)

    @cached_property
    def prompts(self) -> list[tuple[OwnSeat, RenderContext]]:
        """Where they could move now, with their own view. Tables that wait for them come first, by recency."""
        playing = [one for one in self.tables if one.table.is_moving and one.table.is_playing(self._person.player)]
        found = [
            (one, context)
            for one, context in zip(playing, contexts_of(self._app, self._incoming, playing), strict=True)
            if (seat := context.view.viewer) is not None
            and (context.view.may_move or context.view.players[seat].status == "away")
        ]
        return sorted(found, key=lambda each: (not _awaits(each[1]), -self._prompted(each[0])))

    def answered_by(self, text: str) -> Meant | None:
        """The latest question that the text answers. A prompt gives way to a question from the same second."""
        questions = sorted(self._all(), key=lambda question: -question.asked_at)
        return next(filter(None, (question.read(text) for question in questions)), None)

    def taking(self, move: Command) -> list[OwnSeat]:
        """The tables at which a move in the person's own words means something."""
        found = [
            (one, context)
            for one, context in self.prompts
            if move.verb in context.view.step_traits.verbs and _reading(context, move.args)
        ]
        waiting = [one for one, context in found if _awaits(context)]
        # A private game always waits for its player, which says nothing of what they mean.
        return [one for one, _ in found] if all(one.table.private for one in waiting) else waiting

    def move_in(self, text: str) -> Meant | None:
        """Where it could mean different things at different tables, its words are kept for the table to read."""
        readings = [(context, _reading(context, text)) for _, context in self.prompts]
        context, move = next(((context, move) for context, move in readings if move), (None, None))
        if context is None or move is None:
            return None
        is_the_same_everywhere = all(other == move for _, other in readings)
        return Meant(move if is_the_same_everywhere else _as_said(context, text))

    def _all(self) -> Iterator[Open]:
        person, asked = self._person, self._person.asked
        if question := open_question(self._app.repository, person):
            yield Open(question.typed_at, partial(self._which_table if question.tables else _name, question))
        if asked and self._now - asked.at < (DAY if asked.kind == "reminder" else QUESTION_SECONDS):
            yield Open(asked.at, partial(self._read, asked))
        for one in self.tables:
            if (pending := one.record.pending.get(person.player)) and self._now - pending.asked < QUESTION_SECONDS:
                yield Open(
                    pending.asked,
                    partial(_confirmation, pending.verb, Meant(Command("ok"), one.id), Meant(Command("no"), one.id)),
                )
            if suitability.wants_an_ok(one.table, person.player):
                yield Open(max(self._prompted(one), one.table.touched), partial(self._late_move, one))
            if one.table.objection and suitability.may_vote(one.table, person.player):
                raised = one.table.objection.closes - MOVE_SECONDS[one.table.settings.pace]
                is_guessing = any(_awaits(each) for _, each in self.prompts)
                # Beside a guess, "no" could be a pass, so it answers whichever was asked last.
                yield Open(raised if is_guessing else -1, partial(_vote, one.id, only_one_word=is_guessing))
            if suitability.is_in_lobby(one.table, person.player):
                yield Open(-1, partial(_go_ahead, one))
        if self.prompts:
            yield Open(self._last_prompt, self.move_in)

    @property
    def _last_prompt(self) -> float:
        return max((self._prompted(one) for one, _ in self.prompts), default=0)

    def _prompted(self, one: OwnSeat) -> float:
        contact = one.record.contacts.get(self._person.player)
        return contact.prompted if contact else 0

    def _read(self, asked: Asked, text: str) -> Meant | None:
        verb, args = asked.command
        if asked.kind == "reminder":
            wish = about_reminders(text, was_just_sent=True)
            return Meant(Command("today", "off" if wish == "off" else "")) if wish else _declined(text)
        if asked.kind == "yes":
            # An "ok" may be for a prompt that has come since, so the question is put again before anything is erased.
            is_stale = verb == "forget" and self._last_prompt > asked.at
            return _confirmation(
                verb, Meant(Command(verb, "" if is_stale else args), asked.table), Meant(DECLINED), text
            )
        if asked.kind == WRITING_A_CARD:
            is_offered = any(one.id == asked.table and each.view.phase == "worse" for one, each in self.prompts)
            move = self.move_in(text)
            if not is_offered or (move and is_well_formed(move.command)):
                return move
            return Meant(card, asked.table) if (card := words_for_a_card(text)) else None
        if asked.kind == "game":
            game = game_picked(text)
            return Meant(Command(verb, f"{game} {args}".strip())) if game else _declined(text)
        if asked.kind == "hours":
            spans = [span for choice in asked.choices if (span := read_hours(choice).span)]
            picked = ["-".join(f"{at // 60:02}:{at % 60:02}" for at in span) for span in span_picked(text, spans)]
            if len(picked) == 1:
                return Meant(Command(verb, f"{args} {picked[0]}"), asked.table)
            return _doubt(asked.choices) if picked else _declined(text)
        names = {
            seat.id: seat.name
            for one in self.tables
            if one.id == asked.table
            for seat in (*one.table.known, *one.table.kicked)
        }
        labels = [names.get(choice, "") if asked.kind == "player" else choice for choice in asked.choices]
        places = sorted(picked_from(text, labels, words.ERASE))
        if len(places) == 1:
            return Meant(Command(verb, asked.choices[places[0]]), asked.table)
        return _doubt([labels[at] for at in places]) if places else _declined(text)

    def _which_table(self, question: Question, text: str) -> Meant | None:
        listed = [one for one in self.tables if one.id in question.tables]
        labels = {one.table_id: label(one) for one in contexts_of(self._app, self._incoming, listed)}
        places = sorted(picked_from(text, [labels.get(one, "") for one in question.tables], numbered=True))
        if len(places) == 1:
            return Meant(Command("choice", str(places[0] + 1)))
        return _doubt([str(at + 1) for at in places]) if places else _declined(text)

    def _late_move(self, one: OwnSeat, text: str) -> Meant | None:
        """Another move comes before a yes or a no: "no, C"."""
        if move := self.move_in(text):
            return move
        verdict = yes_or_no(text, (words.KEEP, words.GO_ON))
        return {"yes": Meant(Command("ok"), one.id), "no": Meant(DECLINED), "unclear": Meant(UNCLEAR)}.get(verdict)


def _awaits(context: RenderContext) -> bool:
    return context.view.viewer in context.view.awaited


def _as_said(context: RenderContext, text: str) -> Command:
    """In quotation marks, so that "C or D" can't pass for a red card written for C."""
    return Command(context.view.step_traits.verbs[0], f"“{text}”")


def _go_ahead(one: OwnSeat, text: str) -> Meant | None:
    """A lobby has said that it can begin, if only for two. A bare yes answers nothing but that offer."""
    table, said = one.table, folded(without_courtesy(text))
    for_two = table.traits.option_for_two if len(table.seats) == 2 < table.fewest else ""
    agrees = said in ("start", "go", "lets go", "lets start") or (for_two and said != "ok" and yes_or_no(text) == "yes")
    is_ready = for_two or len(table.seats) >= table.fewest
    return Meant(Command("begin", for_two), one.id) if agrees and is_ready and not text.startswith("/") else None


def _vote(table: str, text: str, only_one_word: bool) -> Meant | None:
    if folded(text) == "ok":  # the word for a move, even one that no longer needs it, and a vote is final
        return None
    verdict = yes_or_no(text) if not only_one_word or (len(text.split()) == 1 < len(folded(text))) else ""
    return Meant(Command("vote", verdict), table) if verdict in ("yes", "no") else Meant(UNCLEAR) if verdict else None


def _reading(context: RenderContext, text: str) -> Command | None:
    """One in doubt keeps its words, so that the table asks about them."""
    try:
        return presenter_of(context).read_answer(context, text)
    except InputError:
        return _as_said(context, text)


def _confirmation(verb: str, yes: Meant, no: Meant, text: str) -> Meant | None:
    agreeing, declining = _ECHOES.get(verb, ((words.GO_ON,), ()))
    spec = spec_for(verb)
    verdict = yes_or_no(text, agreeing, declining, is_safe=bool(spec and spec.reads_only))
    return {"yes": yes, "no": no, "unclear": Meant(UNCLEAR)}.get(verdict)


def _name(question: Question, text: str) -> Meant:
    """With no name, the request is made again, and so asks again."""
    (verb, args), name = question.command, name_offered(text)
    has_digits = sum(map(str.isdigit, text)) >= 6  # which is refused, with the reason
    return Meant(Command(verb, f"{args} {text}" if has_digits else f"{args} {name}" if name_in(name) else args))


def _declined(text: str) -> Meant | None:
    return Meant(DECLINED) if yes_or_no(text) == "no" else None


def _doubt(choices: Sequence[str]) -> Meant:
    return Meant(UNCLEAR._replace(args="\n".join(choices)))
