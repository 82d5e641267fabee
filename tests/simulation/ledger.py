"""Checks that every acknowledged move counts exactly once, from the writes alone."""

from domain.table.state import Cards
from domain.worst.moves import Rank
from handlers.dispatch.reader import read_text
from handlers.games.typed_moves import move_in
from handlers.messages.general import SAVED
from handlers.outbox.contexts import cards_of, language_of
from handlers.wording.formatter import Formatter
from infra.languages import language
from infra.records.table import GROUP, TableRecord
from tests.simulation.hazards import CLOCK_ERROR

STEPS_A_ROUND = 3  # in `anytime`


class Ledger:
    def __init__(self, world):
        self.world, self.key, self.record, self.cards = world, None, TableRecord(), Cards()
        self.before, self.has_moved = self.record.table, False  # as of the last write
        self.counted = 0
        self._ids = {}  # by name
        self._moves_by_version = {0: 0}
        self._rankings = {}  # the last that counted, by round and player
        self._unsteady = set()  # steps and seats at which a move may rightly have been refused
        self._asked_at = {}  # when each seat's decision last changed

    def id_of(self, player):
        return self._ids.get(player.name, "")

    def seat_of(self, player):
        return self.record.table.index_of(self.id_of(player))

    def moment_for(self, player):
        return self.record.table.moment_for(self.id_of(player))

    def step_of(self, player):
        return _step_of(self.record.table, self.seat_of(player))

    def language(self, reader):
        """Anyone without a name is the group."""
        return language_of(self.record, self.id_of(reader) if hasattr(reader, "name") else GROUP)

    def table_written(self, record, sent, item):
        before, table = self.record.table, record.table
        assert self.key in (None, item.key), "a second table was opened"
        self.key, self.record, self.before = item.key, record, before
        self._ids |= {seat.name: seat.id for seat in table.known}
        if table.game and not before.game:
            self.cards = cards_of(self.world.app, record.group, table)
        added = table.moves - self._moves_by_version[item.version - 1]
        self._moves_by_version[item.version] = table.moves
        self.counted += added
        assert table.moves == self.counted, f"{self.counted} moves were written, and the table holds {table.moves}"
        self.has_moved = bool(added)
        if added:
            sent.counted += added
            assert sent.counted == 1, f"{sent.sender.name}'s {sent.words!r} counted {sent.counted} times"
            self._check_meaning(sent)
        for at, seat in enumerate(table.seats):
            if seat.status != "active" or seat.unconfirmed or not table.is_moving:
                self._unsteady.add((table.step, at))
            if at >= len(before.seats) or before.ask(at) != table.ask(at):
                self._asked_at[at] = self.world.began
        if table.kind == "worst" and before.game:
            self._follow_rankings(before, table, sent if added else None)

    def acknowledged(self, sent, popup):
        table, seat = self.record.table, self.seat_of(sent.sender)
        if not sent.step or sent.counted or seat is None:
            return
        spoken = (self.language(sent.sender), self.language(None), language())
        is_saved = any(popup == Formatter(one).say(SAVED) for one in spoken)
        assert not is_saved, f"{sent.sender.name} was told that {sent.words!r} was saved, and it was not"
        is_asked = table.may_move(seat) if table.by_day else seat in table.awaited()
        if sent.step == _step_of(table, seat) and is_asked and (table.step, seat) not in self._unsteady:
            legal = table.game.legal(seat, table.context(Cards()))
            assert move_in(read_text(sent.words).command) not in legal, f"{sent.sender.name}'s {sent.words!r} was lost"

    def memory(self):
        return self.counted, dict(self._rankings)

    def restored(self, memory):
        self.counted, self._rankings = memory

    def rewind(self, record, version):
        self.record, self.before, self._moves_by_version[version] = record, record.table, record.table.moves

    def _check_meaning(self, sent):
        """A tap names its cards. Telegram dates what is typed, to the second, and a text has no date."""
        seat = self.seat_of(sent.sender)
        if sent.step and not sent.by_sms and not sent.words.startswith("/change"):
            is_meant = sent.step[1] == self.record.table.seats[seat].last.step
            is_in_doubt = "callback_query" not in sent.event["body"] and self._asked_at[seat] - sent.at < CLOCK_ERROR
            assert is_meant or is_in_doubt, f"{sent.sender.name}'s {sent.words!r} counted on other cards"

    def _follow_rankings(self, before, table, counted):
        if counted:
            seat = self.seat_of(counted.sender)
            is_ok = counted.words == "/ok"
            move = before.seats[seat].unconfirmed[1] if is_ok else move_in(read_text(counted.words).command)
            if isinstance(move, Rank):
                self._rankings[self._round_ranked(before, table, seat), table.seats[seat].id] = move.order
        leavers = {seat.id for seat in before.attending} - {seat.id for seat in table.attending}
        for gone in leavers if before.game.phase == "rank" else ():  # whose rankings go, unless a party is turning them
            self._rankings = {key: order for key, order in self._rankings.items() if key[1] != gone}
        for row in table.game.log[len(before.game.log) :]:
            for seat, order in zip(table.seats, row.rankings, strict=False):
                expected = self._rankings.get((row.number, seat.id), "")
                assert seat.computer or order == expected, f"round {row.number} revealed {order!r}, not {expected!r}"

    def _round_ranked(self, before, table, seat):
        if table.by_day:
            return table.seats[seat].last.step // STEPS_A_ROUND
        # A move that brings its player back can first restart the game, in a later round.
        return before.game.round if before.game.scenarios else table.game.round


def _step_of(table, seat):
    """Changes too when a pause or a wait for players restarts the step, which outdates a typed move."""
    return table.number, table.ask(seat).step, table.asked_at(seat)
