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


def step_of(table):
    """Changes too when a pause or a wait for players restarts the step, which outdates a typed move."""
    return table.number, table.step, table.clock.began


def seat_of(table, player):
    return next((at for at, seat in enumerate(table.seats) if seat.name == player.name), None)


class Ledger:
    def __init__(self, world):
        self.world, self.key, self.record, self.cards = world, None, TableRecord(), Cards()
        self.counted = 0
        self._moves_by_version = {0: 0}
        self._rankings = {}  # the last that counted, by round and seat
        self._unsteady = set()  # steps and seats at which a move may rightly have been refused
        self._ranked_at = {}  # each round's step for rankings

    def id_of(self, player):
        return self.record.table.seats[seat_of(self.record.table, player)].id

    def language(self, reader):
        """Anyone without a name is the group."""
        return language_of(self.record, self.id_of(reader) if hasattr(reader, "name") else GROUP)

    def table_written(self, record, sent, item):
        before, table = self.record.table, record.table
        assert self.key in (None, item.key), "a second table was opened"
        self.key, self.record = item.key, record
        if table.game and not before.game:
            self.cards = cards_of(self.world.app, record.group, table)
        added = table.moves - self._moves_by_version[item.version - 1]
        self._moves_by_version[item.version] = table.moves
        self.counted += added
        assert table.moves == self.counted, f"{self.counted} moves were written, and the table holds {table.moves}"
        if added:
            sent.counted += added
            assert sent.counted == 1, f"{sent.sender.name}'s {sent.words!r} counted {sent.counted} times"
        for at, seat in enumerate(table.seats):
            if seat.status != "active" or seat.unconfirmed or not table.is_moving:
                self._unsteady.add((table.step, at))
        if table.kind == "worst" and before.game:
            self._follow_rankings(before, table, sent if added else None)

    def acknowledged(self, sent, popup):
        table, seat = self.record.table, seat_of(self.record.table, sent.sender)
        if not sent.step or sent.counted:
            return
        spoken = (self.language(sent.sender), self.language(None), language())
        is_saved = any(popup == Formatter(one).say(SAVED) for one in spoken)
        assert not is_saved, f"{sent.sender.name} was told that {sent.words!r} was saved, and it was not"
        if sent.step == step_of(table) and seat in table.awaited() and (table.step, seat) not in self._unsteady:
            legal = table.game.legal(seat, table.context(Cards()))
            assert move_in(read_text(sent.words).command) not in legal, f"{sent.sender.name}'s {sent.words!r} was lost"

    def _follow_rankings(self, before, table, counted):
        game = before.game
        if game.phase == "rank" and game.scenarios:
            self._ranked_at[game.round] = game.step
        if counted and game.phase == "rank":
            seat = seat_of(before, counted.sender)
            is_ok = counted.words == "/ok"
            move = before.seats[seat].unconfirmed[1] if is_ok else move_in(read_text(counted.words).command)
            if isinstance(move, Rank):  # a late red card counts too, by waking its player
                # A move that brings its player back can first restart the game, in a later round.
                self._rankings[game.round if game.scenarios else table.game.round, seat] = move.order
        for row in table.game.log:
            if row not in game.log:
                for seat, order in enumerate(row.rankings):
                    step = self._ranked_at.get(row.number, game.step)
                    if table.seats[seat].computer is None and (step, seat) not in self._unsteady:
                        expected = self._rankings.get((row.number, seat), "")
                        assert order == expected, f"round {row.number} revealed {order!r}, not {expected!r}"
