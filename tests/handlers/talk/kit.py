"""Ada, Bo and Cy on Telegram, and Sam by SMS. Ada hosts, and is the first Victim. Zed and Yan only watch."""

import pytest

from domain.trail.gaps import gap_label
from handlers.outbox.contexts import cards_of
from handlers.outbox.votes import voters_of
from infra.records.keys import chat_table_id
from tests.handlers.channels.sms.kit import NO_CAPS
from tests.handlers.games.kit import heard_by
from tests.kit import Phone, World, actions_in

LINE = "I have been there. They still write"
each_schedule = pytest.mark.parametrize("schedule", ["anytime", "turns", "party"])
each_trail_schedule = pytest.mark.parametrize("schedule", ["anytime", "turns", "together"])


class Table:
    def __init__(self, command, world=None, phone_first=False):
        self.world = world = world or World(**NO_CAPS)
        world.pause = 15  # so that the group's allowance holds nothing back
        self.chat = chat = world.group(world.friends(3))
        self.ada, self.bo, self.cy = chat.members
        chat.open(command)
        self.sam = chat.invite(world.phone("Sam"))
        self.players = tuple(chat.members)
        self.zed, self.yan, self.admin = (chat.add(world.friend(name)) for name in ("Zed", "Yan", "Max"))
        world.telegram.set_admin(chat.group, self.admin.user)
        if phone_first:
            self.sam.text("OLDEST")
        self.ada.say("/begin", chat)

    @property
    def state(self):
        return self.chat.record.table

    def asked(self, player):
        """The kind of decision that is in front of them, if any."""
        state, seat = self.state, self.seat(player)
        if state.by_day:
            return state.ask(seat).phase.removesuffix("done") if state.is_open else ""
        return state.game.phase if seat in state.awaited() else ""

    def seat(self, player):
        return next(at for at, one in enumerate(self.state.seats) if one.name == player.name)

    def move(self, player):
        """The plainest: it writes nothing, plays no red card, and guesses right."""
        phase = self.asked(player)
        if phase == "guess":
            is_out_of_the_race = self.state.options.together and player is not self.bo  # or they would tie for ever
            return player.whisper("/pass") if is_out_of_the_race else self.guess(player, right=True)
        return player.whisper({"rank": "/rank ABCDE", "worse": "/pass"}.get(phase, "/next"))

    def until(self, condition, but=(), first=()):
        for _ in range(400):
            if condition():
                return
            self.move(next(one for one in (*first, *self.players) if one not in but and self.asked(one)))
        raise AssertionError("it never happened")

    def until_asked(self, player, phase):
        self.until(lambda: self.asked(player) == phase, first=[player])

    def rank_own_hand(self, victim):
        """As the first round's Victim, and before anyone else."""
        self.until_asked(victim, "rank")
        return victim.whisper("/rank ABCDE")

    def reveal(self, round=1):
        self.until(lambda: any(one.number == round for one in self.state.game.log))

    def write(self, player, words):
        """Returns the round and seat that name the card."""
        self.until_asked(player, "worse")
        self.answer = player.whisper(f"/worse C {words}")
        return next((f"{one.round}-{one.seat}" for one in self.writings() if one.seat == self.seat(player)), None)

    def with_a_line(self, line=LINE):
        self.rank_own_hand(self.ada)
        self.ada.whisper(f"/why {line}")
        self.reveal()
        return self

    def with_a_card(self, words, author=None):
        name = self.write(author or self.bo, words)
        self.reveal(int(name.partition("-")[0]))
        return name

    def finish(self):
        self.ada.say("/finish", self.chat)
        if self.state.is_open:
            self.ada.press("yes", self.chat)

    def writings(self):
        return self.state.game.writings()

    def reveal_of(self, round=1):
        return self.chat.find_action(f"chips {round}")[0]

    def popup(self, friend, action):
        return friend.press(action, self.chat).get("text", "")

    def tap_on(self, friend, message, action):
        """Also a button that the message has since lost."""
        return self.retap(friend, message, self.data_of(message, action))

    def data_of(self, message, action):
        buttons = [button for row in message.buttons for button in row if "callback_data" in button]
        return buttons[actions_in(message).index(action)]["callback_data"]

    def retap(self, friend, message, data):
        return self.world.deliver(self.world.telegram.tap(friend.user, message, data))["body"]

    def voters(self):
        return voters_of(self.world.app.repository, chat_table_id(self.chat.id), self.chat.record)

    def everything_shown(self, but=()):
        return "\n".join((self.chat.text(), *(heard_by(one) for one in self.players if one not in but)))

    def trail(self, player):
        return self.state.game.trails[self.seat(player)]

    def score(self, player):
        return self.state.game.scores[self.seat(player)]

    def gap(self, player, right):
        """Peeks at the hidden rating."""
        cards = cards_of(self.world.app, self.chat.record.group, self.state).main
        hidden, trail = cards[self.state.game._card_before(self.seat(player))].rating, self.trail(player)
        ratings = [cards[card].rating for card in trail]
        gap = sum(rating < hidden for rating in ratings)
        return gap_label(gap if right else 0 if gap > len(trail) / 2 else len(trail))

    def guess(self, player, right):
        return player.whisper(f"/guess {self.gap(player, right)}")

    def miss(self, player):
        """And plays on until its rating is shown."""
        self.until_asked(player, "guess")
        earlier = self.state.game.last_miss(self.seat(player))
        self.guess(player, right=False)
        self.until(lambda: self.state.game.last_miss(self.seat(player)) != earlier, but=[player])

    def vote(self, voter, choice):
        if isinstance(voter, Phone):
            return voter.text(f"VOTE {choice}")
        return self.popup(voter, f"vote {choice} {len(self.state.objectors)}")


def worst(schedule, options="quick", **how):
    return Table(f"/new worst {schedule} {options}", **how)


def trail(schedule, **how):
    return Table(f"/new trail {schedule}", **how)
