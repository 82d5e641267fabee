"""Checks each message, as it goes out, against what the stored table still keeps secret."""

import html
import re

from handlers.tables.contexts import cards_of
from infra.twilio.gsm import to_gsm
from tests.kit import Phone
from tests.simulation.ledger import seat_of

_RATING = re.compile(r"(?<![\d.])\d+\.\d(?!\d)")
_REVEAL = re.compile(r"Round (\d+): .*?ranked")
_ECHO = re.compile("\ufe0f\u20e3 <b>([A-E])</b>")


class Leaks:
    def __init__(self, world, ledger, players):
        self.world, self.ledger, self.players = world, ledger, players
        self.rankings = {player: set() for player in players}  # all that each has sent
        self._calls, self._texts = 0, dict.fromkeys(players, 0)
        self._shown, self._rated, self._played, self._held = set(), set(), set(), {}

    def written(self, item, sent):
        table = self.ledger.record.table
        game = table.game
        if game and table.kind == "worst":
            rounds = [game, *game.log[-3:]]
            self._shown.update(card for one in rounds for card in one.scenarios)
            self._played.update(card for one in rounds for _, _, card in one.reds)
            for seat, hand in enumerate(game.hands):
                self._held.setdefault(seat, set()).update(hand)
        elif game:
            # Computers can settle a card within one write, so what has left the pile is the only full record.
            dealt = int(game.pile.dealt, 16)
            self._shown.update(card for card in range(dealt.bit_length()) if dealt >> card & 1)
            self._rated |= self._shown - {game.card}

    def sent(self):
        calls = self.world.telegram.calls
        for call in calls[self._calls :]:
            reader = next((one for one in self.players if getattr(one, "id", 0) == call.params.get("chat_id")), None)
            self._check(reader, str(call.params.get("text", "")), str(call.params.get("reply_markup", "")))
        self._calls = len(calls)
        for phone in self.players:
            if isinstance(phone, Phone):
                texts = phone.texts()
                for text in texts[self._texts[phone] :]:
                    self._check(phone, text, "")
                self._texts[phone] = len(texts)

    def _check(self, reader, text, buttons):
        """The reader of None is the group."""
        record = self.ledger.record
        table, plain = record.table, html.unescape(text).replace("’", "'")
        assert not any(one.number[-7:] in text for one in self.players if isinstance(one, Phone)), "a number leaked"
        if table.game is None:
            return
        cards = cards_of(self.world.app, record.group, table)
        self._check_cards(cards.main, self._shown, plain, "from the pile")
        if table.kind == "trail":
            known = {f"{cards.main[card].rating:.1f}" for card in self._rated}
            assert set(_RATING.findall(text + buttons)) <= known, f"a hidden rating is in {text!r}"
            assert reader or not re.search("Saved(:| so far)", text), f"the group was shown a secret guess: {text!r}"
            return
        own = self._held.get(seat_of(table, reader), set()) if reader else set()
        self._check_cards(cards.reds, self._played | own, plain, "from another's hand")
        assert all(int(number) <= table.game.log[-1].number for number in _REVEAL.findall(text)), "an early reveal"
        if echoed := "".join(_ECHO.findall(text)):
            assert reader, f"the group was shown a ranking: {text!r}"
            assert any(order.startswith(echoed[:4]) for order in self.rankings[reader]), f"another's ranking: {text!r}"

    def _check_cards(self, deck, known, text, whence):
        for at in [at for at, card in enumerate(deck) if at not in known and card.text in text]:
            is_part_of_another = any(to_gsm(deck[at].text) in deck[other].text for other in known)
            assert is_part_of_another, f"{deck[at].text!r} leaked {whence}: {text!r}"
