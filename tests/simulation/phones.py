"""Phones that are capped, filtered or gone, or that ask for no more texts, and checks of what must follow."""

from collections import Counter
from dataclasses import replace
from random import Random

from domain.table.settings import DAY
from tests.simulation.network import Sent

LOSS, RECOVERY = 0.02, 0.3  # the chance for each step of a game, and for each lull
STOPS = ("STOP", "Please stop texting me", "Stop.")  # the carrier heeds only the first
FILTERED_AS_SPAM = 30007


class Phones:
    def __init__(self, arrivals, seed):
        self.arrivals, self.world, self.ledger = arrivals, arrivals.world, arrivals.ledger
        self.dice, self.counts = Random(f"phones {seed}"), arrivals.world.weather.counts
        self.lost = {}  # how each was, for as long as it lasts
        self.unheard = set()  # since an old backup was restored
        self._losses = [arrivals.plan.loss] if arrivals.plan.loss else []
        self._by_number = {one.number: one for one in arrivals.phones}
        self._stopped, self._stopping = set(), set()
        self._shown = dict.fromkeys(arrivals.phones)  # what each was last asked, as far as the bot can tell
        self._reached_in = {}  # the step in which it was, which in `anytime` has several decisions
        self._reports, self._unanswered = {}, {}
        self._segments = Counter()  # by day, and by day and phone

    def is_out_of_reach(self, player):
        is_cut_off = player in self.lost or player in self.unheard or player in self._unanswered
        return is_cut_off or self.arrivals.is_capped(self.ledger.id_of(player))

    def mishap(self):
        self._stopped |= self._stopping  # only now, as a send may have been under way
        self._stopping = set()
        phones = [one for one in self.arrivals.phones if self.ledger.seat_of(one) is not None and self._is_idle(one)]
        if phones and self._losses and self.dice.random() < LOSS:
            phone, loss = self.dice.choice(phones), self._losses.pop()
            self.lost[phone] = loss
            self.counts[f"phones {loss}"] += 1
            if loss == "stopped":
                self.world.post(phone, self.dice.choice(STOPS))
            elif loss == "gone":
                self.world.twilio.opted_out.add(phone.number)

    def rest(self):
        """True if a phone has texted again. One whose text was lost on the way repeats it."""
        for phone in self.arrivals.phones:
            if phone in self._unanswered and self._is_idle(phone):
                self._unanswered[phone] = self.world.post(phone, self._unanswered[phone].words)
                return True
            if (phone in self.lost or phone in self.unheard) and self._is_idle(phone) and self.dice.random() < RECOVERY:
                loss = self.lost.pop(phone, "")
                self._unanswered[phone] = self.world.post(phone, "START" if loss in ("stopped", "gone") else "/status")
                return True
        return False

    def handling(self, sent):
        if sent not in self._reports and sent.sender in self._shown:
            self.unheard.discard(sent.sender)
            if sent.words == "START":
                self._stopped.discard(sent.sender)

    def acknowledged(self, sent, popup):
        if self._unanswered.get(sent.sender) is sent:
            del self._unanswered[sent.sender]
        if sent.words in STOPS:
            self._stopping.add(sent.sender)
        if sent in self._reports and self._reports[sent] == self._shown[sent.sender]:
            self._shown[sent.sender] = self._reached_in[sent.sender] = None

    def texted(self, text):
        phone, caps, day = self._by_number[text.number], self.world.app.config.twilio, int(self.world.began) // DAY
        assert phone not in self._stopped, f"{phone.name} was texted after a stop: {text.body!r}"
        assert phone not in self.unheard, f"{phone.name} was texted after an old restore: {text.body!r}"
        if day == int(text.at) // DAY:  # one that is sent across midnight may count on either day
            self._segments.update({day: text.segments, (day, phone): text.segments})
        assert self._segments[day] <= caps.daily_cap, "the day's cap was passed"
        assert self._segments[day, phone] <= caps.number_cap, f"{phone.name}'s cap was passed"
        if self.arrivals.asks(phone, text.body):
            self._shown[phone], self._reached_in[phone] = self.ledger.moment_for(phone), self.ledger.record.table.step
        if self.lost.get(phone) == "filtered" and text.status_callback:
            # A copy, so that the text stays on record as one that Twilio accepted.
            event = self.world.twilio.status_callback(replace(text, at=0), "undelivered", FILTERED_AS_SPAM)
            self._reports[report := Sent(phone, "a carrier's report", event, by_sms=True)] = self._shown[phone]
            self.world.send(report)

    def table_written(self, record, sent, item):
        before, table = self.ledger.before, record.table
        if sent and self.ledger.has_moved and sent.by_sms and table.by_day and sent.words.startswith(("/guess", "/r")):
            moment = (table.number, table.seats[self.ledger.seat_of(sent.sender)].last.step)
            assert moment == self._shown[sent.sender], f"{sent.sender.name}'s {sent.words!r} was for unseen cards"
        if not sent and before.is_moving and not before.step_traits.ceremony and self._has_expired(before, table):
            self._check_deadline(before, table)

    def memory(self):
        return dict(self._shown), dict(self._reached_in), Counter(self._segments)

    def restored(self, memory):
        """The meter is as old as the backup."""
        self._shown, self._reached_in, self._segments = memory

    def _has_expired(self, before, table):
        return any(
            a.missed_round != b.missed_round or a.misses < b.misses or a.unreached < b.unreached
            for a, b in zip(before.seats, table.seats, strict=False)
        )

    def _check_deadline(self, before, table):
        asked = ((one, self.ledger.seat_of(one)) for one in self.arrivals.phones)
        unseen = {
            seat: phone
            for phone, seat in asked
            if seat in before.awaited()
            and self._reached_in.get(phone) != before.step
            and self._shown[phone] != before.moment_for(before.seats[seat].id)
        }
        for seat, phone in unseen.items():
            self.counts["deadlines out of reach"] += 1
            is_blamed = table.seats[seat].misses > before.seats[seat].misses
            assert not is_blamed, f"{phone.name} was blamed for step {before.step}, which was played unseen"
        in_reach = sum(seat.status == "active" for seat in before.seats) - len(unseen)
        assert not unseen or in_reach >= before.fewest or table.step == before.step, (
            f"step {before.step} was played unseen"
        )

    def _is_idle(self, phone):
        return not any(sent.sender is phone for sent in self.world.in_flight)
