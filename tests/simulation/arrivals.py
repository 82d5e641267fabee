"""Checks that every reveal, and every prompt that is still current, has arrived."""

import re
from functools import partial

from domain.trail.gaps import gap_label
from domain.worst.scoring import LETTERS
from handlers.channels.sms.sender import as_sent
from handlers.games.registry import presenter_of
from handlers.messages.moves import closing
from handlers.outbox.contexts import context_for
from infra.records.table import GROUP
from tests.kit import Phone
from tests.simulation.ledger import seat_of
from tests.simulation.reading import buttons_of, has_in_order, opening, private_link, ratings_in, verbs_of, written

RECENT = 30  # messages


class Arrivals:
    def __init__(self, world, ledger, plan, people, chat):
        self.world, self.ledger, self.plan, self.people, self.chat = world, ledger, plan, people, chat
        self.phones = [one for one in people if isinstance(one, Phone)]
        self.reveals = 0
        self._step, self._round, self._owed = None, 0, []
        self._texts_before = {}  # how many each phone had when the step began

    def table_written(self, record, sent, item):
        table = record.table
        if not table.game:
            return
        if table.step != self._step:
            self._step, self._texts_before = table.step, {phone: len(phone.texts()) for phone in self.phones}
        if table.game.log:
            (self._note_rounds if table.kind == "worst" else self._note_cards)(table)

    def prompt_for(self, player):
        """The newest message from which the player can make the current move, if they have had one."""
        table = self.ledger.record.table
        if isinstance(player, Phone):
            texts = reversed(player.texts()[self._texts_before[player] :])
            return next((text for text in texts if self._asks(player, text)), None)
        in_group = self.chat.seen_by(player).messages()[-RECENT:] if self.chat else ()
        messages = sorted((*in_group, *player.messages()[-RECENT:]), key=lambda one: -one.position)
        moment = (table.number, table.step)
        return next(
            (one for one in messages if any(tapped.moment == moment for tapped in buttons_of(one.buttons).values())),
            None,
        )

    def board_for(self):
        """The group's message that leads to the current secret move."""
        table = self.ledger.record.table
        if not self.chat or not table.secret_moves or table.step_traits.ceremony:
            return None
        card = opening(self.ledger.language(None), None, self.ledger.cards.main[table.game.undecided()[0]])
        # After a reveal, a live board only names its round.
        heading = closing(context_for(self.world.app, "", self.ledger.record, GROUP, 0, self.ledger.cards))
        messages = (one for one in reversed(self.chat.messages()[-RECENT:]) if private_link(one.buttons))
        return next((one for one in messages if card in one.text or one.html.startswith(f"{heading}\n")), None)

    def check_prompts(self):
        table = self.ledger.record.table
        for player in self.people:
            if seat_of(table, player) in table.awaited() and not self.is_held(self.ledger.id_of(player)):
                is_asked = self.prompt_for(player) or (self._makes_do_with_the_board(player) and self.board_for())
                assert is_asked, f"{player.name} is awaited at step {table.step}, and was not asked"

    def is_held(self, reader):
        """A text waits for the morning."""
        record = self.ledger.record
        is_phone = reader in record.contacts and record.contacts[reader].address.channel == "sms"
        return is_phone and record.table.quiet_until(reader, self.world.clock.now())

    def check_reveals(self):
        seen = {}
        for reader, since, what, is_in in self._owed:
            if reader not in seen:
                seen[reader] = reader.texts() if isinstance(reader, Phone) else reader.messages()
            assert any(map(is_in, seen[reader][since:])), f"{getattr(reader, 'name', 'the group')} never got {what}"

    def _makes_do_with_the_board(self, player):
        """Someone with no private chat, or who plays live inside the group."""
        if isinstance(player, Phone):
            return False
        contact = self.ledger.record.contacts[self.ledger.id_of(player)]
        is_inside = contact.moved_in == "aside" or ("party" in self.plan.options and not contact.moved_in)
        is_live = self.ledger.record.table.settings.pace == "live"
        never_started = not self.plan.people[self.people.index(player)].started
        return (never_started and contact.closed) or (is_inside and is_live and self.plan.asides != "off")

    def _asks(self, phone, text):
        table, cards = self.ledger.record.table, self.ledger.cards
        game, language, seat = table.game, self.ledger.language(phone), seat_of(table, phone)
        if table.step_traits.ceremony:
            return "NEXT" in text
        if table.kind == "trail":
            gaps = (f"{gap_label(at)} " for at in range(len(game.trails[seat]) + 1))
            card = written(language, True, cards.main[game.card])
            return has_in_order(text.replace(")", ""), (card.replace(")", ""), *gaps, "PASS"))  # some write "A)"
        hand = zip(LETTERS, game.scenarios, strict=True)
        listing = [f"{letter} {opening(language, phone, cards.main[card])}" for letter, card in hand]
        offers_reds = bool(re.search(r"^1 .*PASS", text.rpartition(listing[-1])[2], re.MULTILINE | re.DOTALL))
        return has_in_order(text, listing) and offers_reds == (game.phase == "worse")

    def _readers(self, table, seats):
        """The group, and whoever has none and played in it."""
        followers = self.phones if self.chat else self.people
        active = [one for one in followers if table.seats[seat_of(table, one)].status == "active"]
        return [*filter(None, [self.chat]), *(one for one in active if seat_of(table, one) in seats)]

    def _owe(self, reader, what, is_in):
        self._owed.append((reader, len(reader.texts()) if isinstance(reader, Phone) else 0, what, is_in))

    def _note_rounds(self, table):
        for row in [row for row in table.game.log if row.number > self._round]:
            self._round, self.reveals = row.number, self.reveals + 1
            ranked = [self.ledger.cards.main[row.scenarios[LETTERS.index(one)]] for one in row.rankings[row.victim]]
            for reader in self._readers(table, range(len(row.rankings))):
                order = [opening(self.ledger.language(reader), reader, card) for card in ranked]
                if not isinstance(reader, Phone):
                    is_in = partial(_shows_round, row.number, order)
                elif seat_of(table, reader) == row.victim:
                    is_in = partial(has_in_order, parts=[self._victims_news(reader, row.number)])
                else:
                    is_in = partial(_lists_in_a_line, order)
                self._owe(reader, f"round {row.number}", is_in)

    def _victims_news(self, phone, number):
        """They know their own order, so only the bot's own words tell this reveal from another."""
        ledger = self.ledger
        context = context_for(self.world.app, "", ledger.record, ledger.id_of(phone), 0, ledger.cards)
        event = next(one for one in context.view.reveals() if one.round == number)
        news = as_sent(presenter_of(context).news(context, event))
        assert news or not ledger.record.table.is_open, f"round {number} has no words for its Victim"
        return news

    def _note_cards(self, table):
        settled = {}
        for number, seat, card, *_ in table.game.log:
            if number > self._round:
                settled.setdefault((number, self.ledger.cards.main[card]), []).append(seat)
        for (number, card), seats in settled.items():
            self._round, self.reveals = number, self.reveals + 1
            for reader in self._readers(table, seats * table.options.together):
                language = self.ledger.language(reader)
                is_in = partial(_gives_rating, card, f"{language.card(card)}: {language.rating(card.rating)}")
                self._owe(reader, f"the rating of {card.text!r}", is_in)


def _shows_round(number, order, message):
    """As a picture, or as the text that stands in."""
    commands = [tapped.command for tapped in buttons_of(message.buttons).values()]
    if "chips" in verbs_of(message.buttons):
        return message.kind == "photo" and ("chips", str(number)) in commands
    is_whole = not message.edits and not message.buttons
    return is_whole and has_in_order(
        message.text, (part for at, card in enumerate(order, 1) for part in (f"{at}\ufe0f", card))
    )


def _lists_in_a_line(order, text):
    return any(has_in_order(line, order) for line in text.splitlines())


def _gives_rating(card, in_full, message):
    return card.rating in ratings_in(message) if isinstance(message, str) else in_full in message.text
