"""People who move only when asked, and who go silent, leave and come back."""

from domain.days import DONE
from domain.table.playing import REPEAT_SECONDS
from tests.kit import Phone
from tests.simulation.reading import buttons_of, private_link

MOST_IN_FLIGHT = 2  # for each player
FALLS_SILENT, LEAVES, RETURNS, CHANGES_MIND, FIDGETS = 0.03, 0.008, 0.1, 0.03, 0.02
TAKES_AN_OFFER, WRITES = 0.5, 0.7
TAPS, KEEPS_TAPPING, STAYS_IN_THE_GROUP, TYPES_IN_THE_ASIDE = 0.4, 0.9, 0.4, 0.7
SECOND_THOUGHTS = 8  # in a game of `anytime`, where a day's rankings could otherwise be changed without end
MOVE_VERBS = ("guess", "pass", "pick", "redo", "rank", "worse", "next", "change")
HALF_MOVES = ("pick", "redo")
IDLE_COMMANDS = ("/status", "/status", "/nudge", "/skip", "/pause", "/games")


class Players:
    def __init__(self, arrivals, leaks, phones):
        self.phones = phones
        self.arrivals, self.leaks, self.ledger, self.people = arrivals, leaks, arrivals.ledger, arrivals.people
        self.chat, self.world, self.dice = arrivals.chat, arrivals.world, arrivals.world.dice
        self.leaves_at = arrivals.plan.leaves_at
        self.second_thoughts = SECOND_THOUGHTS
        self.silent = {}  # how many more lulls each sits out
        self.picking = {}  # the step at which each has a move half made

    @property
    def table(self):
        return self.ledger.record.table

    def act(self):
        """False when nobody had anything to do."""
        for player in self.dice.sample(self.people, len(self.people)):
            if self.ledger.seat_of(player) is None or self.phones.is_out_of_reach(player):
                continue
            in_flight = len({sent for sent in self.world.in_flight if sent.sender is player})
            if not self.silent.get(player) and in_flight < MOST_IN_FLIGHT and self._act(player, in_flight):
                return True
        return False

    def rest(self, wake):
        self.silent = {player: lulls - 1 for player, lulls in self.silent.items() if lulls > 1 and not wake}

    def command(self, player, words):
        in_group = not isinstance(player, Phone) and self.dice.random() < 0.5
        self.world.post(player, words, chat=self.chat if in_group else None)

    def _act(self, player, in_flight):
        table, roll, counts = self.table, self.dice.random, self.world.weather.counts
        seat = self.ledger.seat_of(player)
        if table.seats[seat].status != "active":
            if is_back := not in_flight and roll() < (0.9 if table.stalled else RETURNS):
                counts["returns"] += 1
                self.command(player, "/join")
            return is_back
        if table.paused and table.host == table.seats[seat].id and not in_flight:
            self.command(player, "/resume")
            return True
        is_offered = table.by_day and table.may_move(seat) and table.ask(seat).phase != DONE
        is_due = not in_flight and (seat in table.awaited() or (is_offered and roll() < TAKES_AN_OFFER))
        wants_to = is_due or (table.may_move(seat) and roll() < CHANGES_MIND)
        is_done = table.by_day and table.ask(seat).phase == DONE
        if not wants_to or (is_done and not self.second_thoughts):
            return False
        prompt = self.arrivals.prompt_for(player)
        self.second_thoughts -= is_done
        if is_done and not prompt:
            prompt = isinstance(player, Phone)  # who knows the word for a change of mind
        is_midway = self.picking.get(player) == table.ask(seat).step
        looks_at_the_group = not prompt or (not is_midway and roll() < STAYS_IN_THE_GROUP)
        board = self.arrivals.board_for() if looks_at_the_group and not isinstance(player, Phone) else None
        if not prompt and not board:
            return False
        if roll() < FALLS_SILENT:
            counts["silences"] += 1
            self.silent[player] = self.dice.choice([1, 2, 4, 8])
        elif roll() < LEAVES or (self.leaves_at is not None and table.moves >= self.leaves_at):
            self.leaves_at = None
            counts["departures"] += 1
            self.command(player, "/leave")
        elif roll() < FIDGETS:
            self.command(player, self.dice.choice(IDLE_COMMANDS))
        elif table.seats[seat].unconfirmed and roll() < 0.7:
            self.world.post(player, "/ok")
        elif board:
            self._open_my_move(player, board)
        else:
            self._move(player, seat, prompt)
        return True

    def _open_my_move(self, player, board):
        """In the group if it is offered. An aside may never come, so the second try is often by the link."""
        data = next((data for data, one in buttons_of(board.buttons).items() if one.command.verb == "move"), None)
        step = self.ledger.moment_for(player)[1]
        has_tried, self.picking[player] = self.picking.get(player) == step, step
        if data and not (has_tried and self.dice.random() < 0.5):
            self.world.weather.counts["asides asked for"] += 1
            self.world.post(player, "/move", self.world.telegram.tap(player.user, board, data))
        else:
            self.world.weather.counts["private links followed"] += 1
            self.world.post(player, f"/start {private_link(board.buttons).partition('?start=')[2]}")

    def _move(self, player, seat, prompt):
        """A move by taps takes as many turns as it has taps, each on a button that the bot has really sent."""
        table, step = self.table, self.ledger.step_of(player)
        is_midway = self.picking.pop(player, None) == step[1]
        self._count(seat)
        taps = not isinstance(player, Phone) and self.dice.random() < (KEEPS_TAPPING if is_midway else TAPS)
        if taps and (data := self._choose_button(prompt)):
            command = buttons_of(prompt.buttons)[data].command
            words, tap = f"/{command.verb} {command.args}".strip(), self.world.telegram.tap(player.user, prompt, data)
            self.leaks.rankings[player].add(command.args)
            if is_half := command.verb in HALF_MOVES:
                self.picking[player] = step[1]
            self.world.weather.counts["picks" if is_half else "moves tapped"] += 1
            self.world.weather.counts["taps in an aside"] += bool(prompt.only_for)
            self.world.post(player, words, tap, None if is_half else step)
            return
        if last := table.seats[seat].last:  # any sooner, and the same move would be taken for a repeat
            self.world.clock.advance(max(0, last.made + 2 * REPEAT_SECONDS - self.world.clock.now()))
        words = self._choose(seat)
        self.leaks.rankings[player].add(words.split()[-1])
        if getattr(prompt, "only_for", None) and self.dice.random() < TYPES_IN_THE_ASIDE:
            self.world.weather.counts["moves typed in an aside"] += 1
            self.world.post(player, words, player.update(words, self.chat, reply_to=prompt), step)
            return
        is_public = table.step_traits.ceremony or not table.secret_moves
        in_group = is_public and not isinstance(player, Phone) and self.dice.random() < 0.5
        self.world.post(player, words, step=step, chat=self.chat if in_group else None)

    def _count(self, seat):
        """The decisions that only `anytime` has."""
        table, counts = self.table, self.world.weather.counts
        if not table.by_day:
            return
        phase, view = table.ask(seat).phase, table.game.view(seat, table.context(self.ledger.cards))
        counts["turns at a steal"] += table.kind == "trail" and bool(view.failed)
        counts["turns at a red offer"] += phase == "worse"
        counts["turns at a changed ranking"] += phase == "rank" and bool(view.ranking)
        counts["turns of a late Victim"] += phase == "rank" and view.round < view.first

    def _choose_button(self, prompt):
        """Mostly one that goes forward, which has the longest arguments, and now and then an undo or a pass."""
        tapped = buttons_of(prompt.buttons)
        moves = {data: len(one.command.args) for data, one in tapped.items() if one and one.command.verb in MOVE_VERBS}
        forward = [data for data, length in moves.items() if length == max(moves.values())]
        return moves and self.dice.choice(forward if self.dice.random() < 0.85 else list(moves))

    def _choose(self, seat):
        game, phase, dice = self.table.game, self.table.ask(seat).phase, self.dice
        if self.table.step_traits.ceremony:
            return "/next"
        if phase == DONE:
            return f"/change {dice.choice('123')}"
        if phase == "rank":
            return "/rank " + "".join(dice.sample("ABCDE", 5))
        if dice.random() < (0.4 if phase == "worse" else 0.05):
            return "/pass"
        if phase == "worse" and self.arrivals.plan.talks and dice.random() < WRITES:
            return f"/worse {dice.choice('ABCDE')} and then it all happens twice"
        if phase == "worse":
            return f"/worse {dice.choice('12')} {dice.choice('ABCDE')}"
        return f"/guess {chr(ord('A') + dice.randrange(len(game.trails[seat]) + 1))}"
