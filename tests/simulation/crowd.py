"""Bystanders, votes, laughs and what players write, and checks that each counts once and none shows early."""

import html
import re
from dataclasses import replace
from random import Random

from domain.table.objections import contestable
from domain.table.talk import is_invited_to_explain, writings
from handlers.messages import moves
from handlers.outbox.contexts import context_for
from handlers.outbox.votes import voters_of
from infra.records.codec import decode
from infra.records.crowd import dread_subject, laugh_subject, objection_subject
from infra.records.table import GROUP
from tests.kit import Phone
from tests.simulation.reading import RECENT, buttons_of

JOINS_IN = 0.4  # the chance for each thing that a player does
TAPS_AGAIN = 0.2
VERBS = ("crowd", "vote", "laugh")
_LINE = re.compile(r"because of clue\d+x")
_CROWD_SIZE = re.compile(r"^👥\D*(\d+)", re.MULTILINE)  # a card has that emoji too


class Crowd:
    def __init__(self, simulation, seed):
        self.simulation, self.world, self.ledger = simulation, simulation.world, simulation.ledger
        self.dice, self.counts = Random(f"crowd {seed}"), simulation.world.weather.counts
        self._items = {}  # each one's expiry, and its choices by voter and subject
        self._meant = {}  # what each tap or text is a vote for: a subject and a choice
        self._authors = {}  # of the lines that have not been revealed
        self._lines, self._tapped = 0, set()
        self._at_rest = {}  # the choices when no handler was last running
        self._sizes = {}  # the fewest and most that each round's crowd can have had at its reveal

    @property
    def table(self):
        return self.ledger.record.table

    def note_the_votes(self):
        self._at_rest = self._stored() if self.ledger.record.crowd else {}  # or else none has been acknowledged

    def act(self):
        if not self.simulation.plan.talks or self.dice.random() >= JOINS_IN:
            return
        in_reach = [one for one in self.simulation.people if self.simulation.may_speak(one)]
        if not (self.dice.random() < 0.5 and any(map(self._speak, self.dice.sample(in_reach, len(in_reach))))):
            self._vote(in_reach)

    def _speak(self, player):
        if is_invited_to_explain(self.table, self.ledger.id_of(player)):
            self._lines += 1
            self._authors[line := f"because of clue{self._lines}x"] = player
            self.world.post(player, f"/why {line}")
        elif contestable(self.table, self.ledger.seat_of(player)):
            self.world.post(player, "/object")
        else:
            return False
        return True

    def _vote(self, players):
        chat, dice = self.simulation.chat, self.dice
        voters = [*players, *self.simulation.bystanders * 2]
        voter = dice.choice(voters) if voters else None
        if isinstance(voter, Phone):
            if self.table.objection:
                choice = dice.choice(["yes", "no"])
                self._meant[self.world.post(voter, f"/vote {choice}")] = (None, choice)
            elif any(one.is_revealed for one in writings(self.table)) and dice.random() < TAPS_AGAIN:
                self._meant[self.world.post(voter, "/laugh")] = (None, "+")
            return
        buttons = {}
        for message in (chat or voter).messages()[-RECENT:] if voter else ():
            for data, tapped in buttons_of(message.buttons).items():
                if tapped.command.verb in VERBS:
                    buttons.setdefault(tapped.command.verb, []).append((message, data, tapped.command))
        if buttons:
            message, data, (verb, args) = dice.choice(buttons[dice.choice(sorted(buttons))][-15:])
            if (voter, data) in self._tapped and dice.random() > TAPS_AGAIN:
                return
            self._tapped.add((voter, data))
            tap = self.world.telegram.tap(voter.user, message, data)
            self._meant[self.world.post(voter, f"/{verb} {args}", tap)] = _meaning(verb, *args.split())

    def written(self, item, sent):
        """A write sets its sender's own choice, once, and leaves every other as it was."""
        if not item.key.startswith("crowd/"):
            return
        (expires, before), after = self._items.get(item.key, (0, {})), _choices_in(item)
        before, self._items[item.key] = before if expires > self.world.clock.now() else {}, (item.expires, after)
        assert before.keys() <= after.keys(), f"{sent.words!r} lost another's vote"
        for (voter, subject), choice in after.items() - before.items():
            sent.votes += 1
            whose = f"{sent.sender.name}'s {sent.words!r}"
            assert sent.votes == 1, f"{whose} counted {sent.votes} times"
            assert voter == sent.sender.name, f"{whose} counted for {voter}"
            assert self._meant[sent] in ((subject, choice), (None, choice)), f"{whose} counted as {subject} {choice}"
            assert subject.isdecimal() or (voter, subject) not in before, f"{whose} changed a final vote"
            self.counts["laughs" if choice == "+" else "crowd votes" if subject.isdecimal() else "objection votes"] += 1
        self._check_the_tally_is_unseen()

    def acknowledged(self, sent, popup):
        subject, choice = self._meant.get(sent, (None, None))
        if subject is None:
            return
        stored = self._stored().get((sent.sender.name, subject))
        is_in = stored == choice or sent.votes or (stored and (sent.tries > 1 or not subject.isdecimal()))
        is_overtaken = stored and any(one.sender is sent.sender and one.votes for one in self._meant)
        assert (self.ledger.record.crowd and (is_in or is_overtaken)) or not self._was_open(sent.sender, subject), (
            f"{sent.sender.name}'s {sent.words!r} was lost"
        )
        if choice == "+" and (told := re.search(r"\d+", popup)):
            fewest, most = _count(self._at_rest, subject), _count(self._stored(), subject)
            assert max(1, fewest) <= int(told[0]) <= most, f"{most} laughs were told as {popup!r}"

    def table_written(self, record, sent, item):
        before, table = self.ledger.before, record.table
        self.counts["objections"] += len(table.objectors) > len(before.objectors)
        for row in table.game.log[len(before.game.log) :] if table.kind == "worst" and before.game else ():
            subject = dread_subject(row.number)
            self._sizes[row.number] = _count(self._at_rest, subject), _count(self._stored(), subject)
            self.counts["written red cards"] += sum(isinstance(card, str) for _, _, card in row.reds)
        for row in table.game.log if self._authors else ():
            self.counts["lines revealed"] += bool(self._authors.pop(row.why, None))

    def called(self, call):
        text = html.unescape(call.params.get("text") or call.params.get("caption") or "")
        self._check_lines(text, call.params.get("chat_id"))
        keyboard = (call.params.get("reply_markup") or {}).get("inline_keyboard", [])
        for verb, number in (one.command for one in buttons_of(keyboard).values()):
            if verb == "chips" and int(number) in self._sizes:
                (fewest, most), told = self._sizes[int(number)], _CROWD_SIZE.search(text)
                assert fewest <= (int(told[1]) if told else 0) <= most, f"a crowd of {most} was told as {text!r}"

    def texted(self, text):
        self._check_lines(text.body, text.number)

    def memory(self):
        return None

    def restored(self, memory):
        items = (item for item in self.world.store.scan() if item.key.startswith("crowd/"))
        self._items = {item.key: (item.expires, _choices_in(item)) for item in items}
        self.note_the_votes()

    def _stored(self):
        """Outages can draw a game out for longer than its votes are kept."""
        kept = (choices for expires, choices in self._items.values() if expires > self.world.clock.now())
        return {key: choice for choices in kept for key, choice in choices.items()}

    def _was_open(self, voter, subject):
        """A subject that is open now was so when its button was tapped."""
        table, player = self.table, self.ledger.id_of(voter)
        if subject.isdecimal():
            is_asked = (
                any(dread_subject(one.number) == subject for one in table.game.open_rounds())
                and int(subject) <= table.game.round
            )
            return is_asked and table.is_open and not table.step_traits.ceremony and voter in self.simulation.bystanders
        if table.objection and subject == objection_subject(len(table.objectors)):
            return table.objection.player != player
        shown = (one for one in writings(table) if one.is_revealed and one.seat != table.index_of(player))
        return not table.replaced and any(laugh_subject(one.round, one.seat) == subject for one in shown)

    def _check_lines(self, text, address):
        for line in _LINE.findall(text):
            author = self._authors.get(line)
            is_theirs = author and address == (author.number if isinstance(author, Phone) else author.id)
            assert is_theirs or not author, f"an early line: {text!r}"

    def _check_the_tally_is_unseen(self):
        """The board and the prompts must be the same with the votes as without them, however a tally were worded."""
        world, table_id, record = self.world, self.ledger.key.partition("/")[2], self.ledger.record
        if record.table.kind != "worst" or not record.table.is_moving:
            return
        voters = voters_of(world.app.repository, table_id, record)
        sealed = {dread_subject(one.number) for one in record.table.game.open_rounds()}
        public = {
            player: replace(one, choices={subject: one.choices[subject] for subject in one.choices.keys() - sealed})
            for player, one in voters.items()
        }
        for reader in (GROUP, *(record.table.seats[seat].id for seat in record.table.awaited()[:1])):
            context = context_for(world.app, table_id, record, reader, world.clock.now())
            show = moves.board if reader == GROUP else moves.prompt
            shown = show(context._replace(voters=voters.copy))
            assert shown == show(context._replace(voters=public.copy)), f"an early tally: {shown.text!r}"


def _meaning(verb, first, second=""):
    if verb == "vote":
        return objection_subject(int(second)), first
    return first, second or "+"


def _choices_in(item):
    """By name, so that one person under two ids shows as a vote that was counted twice."""
    voters = decode(item.body).voters.values()
    choices = {(one.name, subject): choice for one in voters for subject, choice in one.choices.items()}
    assert len(choices) == sum(len(one.choices) for one in voters), "someone's vote counted 2 times"
    return choices


def _count(choices, subject):
    return sum(about == subject for _, about in choices)
