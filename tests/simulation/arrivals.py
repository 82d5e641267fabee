"""Checks that every reveal, and every prompt that is still current, has arrived."""

import re
from functools import partial

from domain.days import DONE
from domain.trail.gaps import gap_label
from domain.worst.scoring import LETTERS
from handlers.channels.sms.sender import as_sent
from handlers.games import days
from handlers.games.registry import presenter_of
from handlers.messages.moves import closing
from handlers.outbox.contexts import context_for
from handlers.wording.formatter import Formatter
from infra.records.table import GROUP
from tests.kit import Phone
from tests.simulation.reading import (
    RECENT,
    buttons_of,
    has_in_order,
    opening,
    plain,
    private_link,
    ratings_in,
    written,
)

SAME_CARDS = "The same five cards, A to E."
TEXTS_UNDER_WAY = 3  # the one that was held back, the notice of a cap, and a reply


class Arrivals:
    def __init__(self, world, ledger, plan, people, chat):
        self.world, self.ledger, self.plan, self.people, self.chat = world, ledger, plan, people, chat
        self.phones = [one for one in people if isinstance(one, Phone)]
        self.reveals = 0
        self._owed = []
        self._asked = {}  # each phone's moment, and how many texts it had when that began
        self._days_cards = []

    def table_written(self, record, sent, item):
        before, table = self.ledger.before, record.table
        if not table.game:
            return
        for phone in self.phones:
            if self._asked.get(phone, (None,))[0] != (moment := self.ledger.moment_for(phone)):
                self._asked[phone] = moment, len(phone.texts())
        if table.kind == "worst":
            self._note_rounds(table, table.game.log[len(before.game.log) if before.game else 0 :])
        elif before.game:
            known = set(before.game.log)
            self._note_cards(table, [row for row in table.game.log if row not in known], sent)
        self._forgive_the_cut_off()

    def memory(self):
        texts = {phone: len(phone.texts()) for phone in self.phones}
        return list(self._owed), list(self._days_cards), texts, dict(self._asked)

    def restored(self, memory):
        """What waited for a phone may be too old to send by now."""
        owed, self._days_cards, texts, asked = memory
        self._owed = [one for one in owed if one[0] not in texts or one[1] < texts[one[0]] - TEXTS_UNDER_WAY]
        for phone in self.phones:
            if self._asked.get(phone) != asked.get(phone):  # its last prompt is from play that was undone
                self._asked[phone] = self.ledger.moment_for(phone), len(phone.texts())

    def prompt_for(self, player):
        """The newest message from which the player can make the current move, if they have had one."""
        if isinstance(player, Phone):
            texts = reversed(player.texts()[self._asked[player][1] :])
            return next((text for text in texts if self.asks(player, text)), None)
        moment = self.ledger.moment_for(player)
        return next(
            (
                one
                for one in self._screens(player)
                if any(tapped.moment == moment for tapped in buttons_of(one.buttons).values())
            ),
            None,
        )

    def mend_lost_edits(self):
        """In `anytime` a tap's message gets one try at its edit. If that fails, the next tap must mend it."""
        table, world = self.ledger.record.table, self.world
        for player in self.people if table.by_day else ():
            if (
                isinstance(player, Phone)
                or self.ledger.seat_of(player) not in table.awaited()
                or self.prompt_for(player)
            ):
                continue
            taps = ((one, data, tap) for one in self._screens(player) for data, tap in buttons_of(one.buttons).items())
            if stale := next((one for one in taps if one[2].moment and one[2].moment.step is not None), None):
                message, data, (command, *_) = stale
                world.weather.counts["lost edits"] += 1
                world.clock.advance(5)
                tap = world.telegram.tap(player.user, message, data)
                world.post(player, f"/{command.verb} {command.args}", tap)
                world.deliver_all()
                self._follow_the_answer(player, tap["callback_query"]["id"])

    def _follow_the_answer(self, player, query):
        """It opens the private chat, while screens inside the group are limited."""
        answers = (one.params for one in self.world.telegram.calls if one.params.get("callback_query_id") == query)
        if url := next(answers, {}).get("url"):
            self.world.post(player, f"/start {url.partition('start=')[2]}")
            self.world.deliver_all()

    def _screens(self, player):
        in_group = self.chat.seen_by(player).messages()[-RECENT:] if self.chat else ()
        return sorted((*in_group, *player.messages()[-RECENT:]), key=lambda one: -one.position)

    def board_for(self):
        """The group's message that leads to the current secret move."""
        table = self.ledger.record.table
        if not self.chat or not table.secret_moves or table.step_traits.ceremony:
            return None
        context = context_for(self.world.app, "", self.ledger.record, GROUP, 0)
        messages = (one for one in reversed(self.chat.messages()) if private_link(one.buttons))
        if table.by_day:  # whose one board stays put all day
            title = days.title(context)
            return next((one for one in messages if title in one.text), None)
        messages = (one for one in reversed(self.chat.messages()[-RECENT:]) if private_link(one.buttons))
        card = opening(self.ledger.language(None), None, self.ledger.cards.main[table.game.undecided()[0]])
        heading = closing(context)  # after a reveal, a live board only names its round
        return next((one for one in messages if card in one.text or one.html.startswith(f"{heading}\n")), None)

    def check_prompts(self):
        table = self.ledger.record.table
        for player in self.people:
            if self.ledger.seat_of(player) in table.awaited() and not self.is_held(self.ledger.id_of(player)):
                is_asked = self.prompt_for(player) or (self._makes_do_with_the_board(player) and self.board_for())
                assert is_asked, f"{player.name} is awaited at step {table.step}, and was not asked"

    def is_held(self, reader):
        """A text waits for the morning, for the end of a cap, or after a restore for a word from its phone."""
        record = self.ledger.record
        is_phone = reader in record.contacts and record.contacts[reader].address.channel == "sms"
        return is_phone and (record.table.quiet_until(reader, self.world.clock.now()) or self.is_capped(reader))

    def is_capped(self, reader):
        contact = self.ledger.record.contacts.get(reader)
        return contact is not None and contact.capped_until > self.world.clock.now()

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

    def asks(self, phone, text):
        table, seat, language = self.ledger.record.table, self.ledger.seat_of(phone), self.ledger.language(phone)
        if table.step_traits.ceremony:
            return "NEXT" in text
        if not table.game or not table.is_open or seat is None or (phase := table.ask(seat).phase) == DONE:
            return False
        view = table.game.view(seat, table.context(self.ledger.cards))
        if table.kind == "trail":
            gaps = (f"{gap_label(at)} " for at in range(len(view.trails[seat]) + 1))
            card = view.card and written(language, True, view.card).replace(")", "")  # some write "A)"
            return bool(card) and has_in_order(text.replace(")", ""), (card, *gaps, "" if table.by_day else "PASS"))
        listing = [f"{one.letter} {opening(language, phone, one.face)}" for one in view.scenarios]
        if listing and phase == "rank" and as_sent(Formatter(language).say(SAME_CARDS)) in text:
            return any(has_in_order(earlier, listing) for earlier in phone.texts())
        if not listing or not has_in_order(text, listing):
            return False
        offers_reds = re.search(r"^1 .*PASS", text.rpartition(listing[-1])[2], re.MULTILINE | re.DOTALL)
        return bool(offers_reds) == (phase == "worse")

    def _readers(self, table, seats):
        """The group, and whoever has none and played in it."""
        followers = ((one, self.ledger.seat_of(one)) for one in (self.phones if self.chat else self.people))
        active = (one for one, seat in followers if seat in seats and table.seats[seat].status == "active")
        return [*filter(None, [self.chat]), *active]

    def _forgive_the_cut_off(self):
        """What waits for a phone is bounded, and one that is gone gets nothing."""
        for phone in self.phones:
            is_capped = self.is_capped(reader := self.ledger.id_of(phone))
            if is_capped or self.ledger.record.cannot_reach(reader):
                sent = len(phone.texts()) - TEXTS_UNDER_WAY
                self._owed = [one for one in self._owed if one[0] is not phone or one[1] < sent]
                self.world.weather.counts["writes with a phone capped"] += is_capped

    def _owe(self, reader, what, is_in):
        self._owed.append((reader, len(reader.texts()) if isinstance(reader, Phone) else 0, what, is_in))

    def _note_rounds(self, table, rows):
        for row in rows:
            self.reveals += 1
            ranked = [self.ledger.cards.main[row.scenarios[LETTERS.index(one)]] for one in row.rankings[row.victim]]
            for reader in self._readers(table, [seat for seat, points in enumerate(row.points) if points is not None]):
                order = [opening(self.ledger.language(reader), reader, card) for card in ranked]
                if not isinstance(reader, Phone):
                    is_in = partial(_shows_round, row.number, order, row.why)
                elif table.by_day or self.ledger.seat_of(reader) == row.victim:
                    is_in = partial(has_in_order, parts=self._news(reader, row.number))
                else:
                    is_in = partial(_lists_in_a_line, (table.seats[row.victim].name, row.rankings[row.victim]))
                self._owe(reader, f"round {row.number}", is_in)

    def _news(self, phone, number):
        """Where a text gives no order, only the bot's own words tell this reveal from another."""
        ledger = self.ledger
        context = context_for(self.world.app, "", ledger.record, ledger.id_of(phone), 0)
        event = next(one for one in context.view.reveals() if one.round == number)
        news = as_sent(presenter_of(context).news(context._replace(voters=dict), event))
        assert news or not ledger.record.table.is_open, f"round {number} has no words for {phone.name}"
        return re.split(r"(?<=[.!?])\s|\n", news)  # by sentences, as the crowd's may come between them

    def _note_cards(self, table, rows, sent):
        settled = {}
        for number, seat, card, *_ in rows:
            settled.setdefault((number, self.ledger.cards.main[card]), []).append(seat)
        self.reveals += len(settled)
        if table.by_day:
            self._note_a_day(table, settled, sent)
            return
        for (_, card), seats in settled.items():
            self._owe_rating(self._readers(table, seats * table.options.together), card)

    def _note_a_day(self, table, settled, sent):
        """A phone is told of the card that it has just tried. Others get the day's cards, the worst first."""
        mover = sent.sender if self.ledger.has_moved and sent.by_sms else None
        for (number, card), seats in settled.items():
            self._days_cards.append(card)
            if mover and (seat := self.ledger.seat_of(mover)) in seats and table.seats[seat].last.step == number:
                self._owe_rating([mover], card)
        # A computer plays the next day's cards in the same write.
        todays = [self.ledger.cards.main[card] for card, _ in table.game.decided] if table.is_open else []
        closed = [card for card in self._days_cards if card not in todays]
        if closed and (table.step != self.ledger.before.step or table.ending == "played"):
            worst = max(closed, key=lambda card: card.rating)
            self._days_cards = [card for card in self._days_cards if card in todays]
            for reader in self._readers(table, range(len(table.seats))):
                if not isinstance(reader, Phone):
                    language = self.ledger.language(reader)
                    parts = (f"{language.rating(worst.rating)} ", opening(language, reader, worst))
                    self._owe(reader, f"day {self.ledger.before.step}", partial(self._was_shown, reader, parts))

    def _was_shown(self, reader, parts, message):
        """It may open a prompt, whose message the player's own taps then turn into the next."""
        calls = (
            one for one in self.world.telegram.calls if one.params.get("chat_id") == reader.id and one.status == 200
        )
        return any(_lists_in_a_line(parts, plain(call.params.get("text", ""))) for call in calls)

    def _owe_rating(self, readers, card):
        for reader in readers:
            language = self.ledger.language(reader)
            is_in = partial(_gives_rating, card, f"{language.card(card)}: {language.rating(card.rating)}")
            self._owe(reader, f"the rating of {card.text!r}", is_in)


def _shows_round(number, order, line, message):
    """As a picture, or as the text that stands in."""
    commands = [tapped.command for tapped in buttons_of(message.buttons).values()]
    parts = (part for at, card in enumerate(order, 1) for part in (f"{at}\ufe0f", card))
    is_whole = message.kind == "photo" or has_in_order(message.text, parts)
    return ("chips", str(number)) in commands and is_whole and line in message.text


def _lists_in_a_line(order, text):
    return any(has_in_order(line, order) for line in text.splitlines())


def _gives_rating(card, in_full, message):
    return card.rating in ratings_in(message) if isinstance(message, str) else in_full in message.text
