"""People who move only when asked, and who go silent, leave and come back."""

from handlers.parsing.button_data import read_data
from tests.kit import Phone
from tests.simulation.arrivals import buttons_of, prompt_for
from tests.simulation.ledger import seat_of, step_of

MOST_IN_FLIGHT = 2  # for each player
FALLS_SILENT, LEAVES, RETURNS, CHANGES_MIND, FIDGETS = 0.03, 0.008, 0.1, 0.03, 0.02
TAPS, KEEPS_TAPPING = 0.4, 0.9
MOVE_VERBS = ("guess", "pass", "pick", "rank", "worse")
IDLE_COMMANDS = ("/status", "/status", "/nudge", "/skip", "/pause", "/games")


class Players:
    def __init__(self, chat, ledger, leaks):
        self.chat, self.world, self.dice, self.ledger, self.leaks = chat, chat.world, chat.world.dice, ledger, leaks
        self.silent = {}  # how many more lulls each sits out
        self.picking = {}  # the step at which each has a move half made

    @property
    def table(self):
        return self.ledger.record.table

    def act(self):
        """False when nobody had anything to do."""
        for player in self.dice.sample(self.chat.members, len(self.chat.members)):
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
        seat = seat_of(table, player)
        if table.seats[seat].status != "active":
            if is_back := not in_flight and roll() < (0.9 if table.stalled else RETURNS):
                counts["returns"] += 1
                self.command(player, "/join")
            return is_back
        if table.paused and table.host == table.seats[seat].id and not in_flight:
            self.command(player, "/resume")
            return True
        is_due = seat in table.awaited() and not in_flight
        wants_to = is_due or (table.may_move(seat) and roll() < CHANGES_MIND)
        prompt = prompt_for(self.chat, table, player) if wants_to else None
        if prompt is None:
            return False
        if roll() < FALLS_SILENT:
            counts["silences"] += 1
            self.silent[player] = self.dice.choice([1, 2, 4, 8])
        elif roll() < LEAVES:
            counts["departures"] += 1
            self.command(player, "/leave")
        elif roll() < FIDGETS:
            self.command(player, self.dice.choice(IDLE_COMMANDS))
        elif table.seats[seat].unconfirmed and roll() < 0.7:
            self.world.post(player, "/ok")
        else:
            self._move(player, seat, prompt)
        return True

    def _move(self, player, seat, prompt):
        """A move by taps takes as many turns as it has taps, each on a button that the bot has really sent."""
        table = self.table
        is_midway = self.picking.pop(player, None) == table.step
        taps = not isinstance(player, Phone) and self.dice.random() < (KEEPS_TAPPING if is_midway else TAPS)
        if taps and (data := self._choose_button(prompt)):
            command = read_data(data).command
            words, tap = f"/{command.verb} {command.args}".strip(), self.world.telegram.tap(player.user, prompt, data)
            self.leaks.rankings[player].add(command.args)
            if command.verb == "pick":
                self.picking[player] = table.step
            self.world.weather.counts["picks" if command.verb == "pick" else "moves tapped"] += 1
            self.world.post(player, words, tap, None if command.verb == "pick" else step_of(table))
            return
        words = self._choose(seat)
        self.leaks.rankings[player].add(words.split()[-1])
        by_turns = table.kind == "trail" and not table.options.together
        in_group = by_turns and not isinstance(player, Phone) and self.dice.random() < 0.5
        self.world.post(player, words, step=step_of(table), chat=self.chat if in_group else None)

    def _choose_button(self, prompt):
        """Mostly one that goes forward, which has the longest arguments, and now and then an undo or a pass."""
        tapped = {data: read_data(data) for data in buttons_of(prompt)}
        moves = {data: len(one.command.args) for data, one in tapped.items() if one and one.command.verb in MOVE_VERBS}
        forward = [data for data, length in moves.items() if length == max(moves.values())]
        return moves and self.dice.choice(forward if self.dice.random() < 0.85 else list(moves))

    def _choose(self, seat):
        game, dice = self.table.game, self.dice
        if game.phase == "rank":
            return "/rank " + "".join(dice.sample("ABCDE", 5))
        if dice.random() < (0.4 if game.phase == "worse" else 0.05):
            return "/pass"
        if game.phase == "worse":
            return f"/worse {dice.choice('12')} {dice.choice('ABCDE')}"
        return f"/guess {chr(ord('A') + dice.randrange(len(game.trails[seat]) + 1))}"
