"""Checks each message, as it goes out, against what the stored table still keeps secret."""

import re

from domain.worst.scoring import LETTERS
from handlers.games.standings import SCORE_PAD
from tests.domain.kit import logged_cards
from tests.kit import Phone
from tests.simulation.plans import OWN_REDS
from tests.simulation.reading import (
    SHORTEST_CUT,
    buttons_of,
    opening,
    plain,
    private_link,
    ratings_in,
    verbs_of,
    written,
)

SECRET_VERBS = {"guess", "pass", "pick", "redo", "rank", "worse", "ok"}
EXAMPLE = "CAEBD"
_CHIP = "\ufe0f\u20e3"
_CHIP_ON_A_CARD = re.compile(rf"^(\d){_CHIP} (.*)", re.MULTILINE)
_CHIP_BESIDE_A_NAME = re.compile(rf"[^\n]\d{_CHIP}")
_ORDER = re.compile(r"\b[A-E]{5}\b")


class Leaks:
    def __init__(self, world, ledger, plan, players):
        self.world, self.ledger, self.plan, self.players = world, ledger, plan, players
        self.rankings = {player: set() for player in players}  # all that each has sent
        self._friends = {one.id: one for one in players if not isinstance(one, Phone)}
        self._phones = {one.number: one for one in players if isinstance(one, Phone)}
        self._shown, self._rated, self._played, self._held = set(), set(), set(), {}
        self._ahead = {}  # the Victim of each card, from when it is dealt for a later day
        self._openings = {}

    def table_written(self, record, sent, item):
        table = record.table
        game = table.game
        if not game:
            return
        if table.kind == "worst":
            rounds = [*(() if game.phase == "spin" else game.open_rounds()), *game.log]
            self._shown.update(card for one in rounds if one.number <= game.round for card in one.scenarios)
            self._ahead.update({card: one.victim for one in rounds for card in one.scenarios})
            self._played.update(card for one in rounds for _, _, card in one.reds if isinstance(card, int))
            for seat, hand in enumerate(game.hands):
                self._held.setdefault(seat, set()).update(hand)
        else:
            # Computers can settle a card within one write, so what has left the pile is the only full record.
            dealt = int(game.pile.dealt, 16)
            self._shown.update(card for card in range(dealt.bit_length()) if dealt >> card & 1)
            self._rated = self._rated | (self._shown - set(game.undecided()))

    def called(self, call):
        tap = self.world.taps.get(call.params.get("callback_query_id"))
        if call.method == "answerCallbackQuery" and tap and tap.words.startswith("/crowd"):
            return  # it names the voter's own choice, to them alone
        params = call.params
        text = plain(params.get("text") or params.get("caption") or "")
        keyboard = (params.get("reply_markup") or {}).get("inline_keyboard", [])
        is_ephemeral_edit = "Ephemeral" in call.method
        if is_ephemeral_edit:
            assert self.plan.asides == "supported", f"{call.method} was called with ephemeral moves {self.plan.asides}"
        if "ephemeral_message_parameters" in params:
            assert self.plan.asides != "off", "an ephemeral message was sent with ephemeral moves off"
            is_bare = len(text.splitlines()) == 1 and not re.search(r"\d", text) and not buttons_of(keyboard)
            assert is_bare, f"an ephemeral message's first send is not bare: {text!r}"
        if "ephemeral_message_parameters" in params or "move" in verbs_of(keyboard):
            assert private_link(keyboard), f"the private chat is not one tap away: {text!r}"
        self._check(
            self._friends.get(params.get("receiver_user_id" if is_ephemeral_edit else "chat_id")), text, keyboard
        )

    def texted(self, text):
        self._check(self._phones[text.number], text.body, [])

    def _check(self, reader, text, keyboard):
        """The reader of None is the group."""
        table, cards = self.ledger.record.table, self.ledger.cards
        whole = "\n".join((text, *(button["text"] for row in keyboard for button in row)))
        assert not any(number[-7:] in whole for number in self._phones), "a number leaked"
        if table.game is None or not whole:
            return
        if not reader and table.secret_moves:
            assert not verbs_of(keyboard) & SECRET_VERBS, f"the group was shown a secret move's buttons: {text!r}"
        seat = self.ledger.seat_of(reader) if reader else None
        own = self._held.get(seat, set())
        shown = self._shown | {card for card, victim in self._ahead.items() if seat not in (None, victim)}
        known = [*(cards.main[at] for at in shown), *(cards.reds[at] for at in self._played | own)]
        self._check_cards(reader, "main", shown, known, whole, "from the pile")
        if table.kind == "trail":
            self._check_ratings(reader, text, whole, known)
        else:
            self._check_cards(reader, "reds", self._played | own, known, whole, "from another's hand")
            self._check_rankings(reader, text, keyboard)

    def _check_cards(self, reader, deck, allowed, known, text, whence):
        language, cards = self.ledger.language(reader), getattr(self.ledger.cards, deck)
        key = (deck, language, isinstance(reader, Phone))
        if key not in self._openings:
            self._openings[key] = [opening(language, reader, card) for card in cards]
        for found in filter(text.__contains__, self._openings[key]):
            at = self._openings[key].index(found)
            if at in allowed:
                is_unfit = "family" in self.plan.options and not cards[at].family
                is_unfit = is_unfit and self._openings[key].count(found) == 1 and cards[at].text not in OWN_REDS
                assert not is_unfit, f"{cards[at].text!r} is no family card"
                continue
            is_part_of_another = any(found in written(language, key[2], card) for card in known)
            assert is_part_of_another, f"{cards[at].text!r} leaked {whence}: {text!r}"

    def _check_ratings(self, reader, text, whole, known):
        table, deck, language = self.ledger.record.table, self.ledger.cards.main, self.ledger.language(reader)
        if hidden := ratings_in(whole) - {deck[card].rating for card in self._rated}:
            assert hidden <= ratings_in(" ".join(map(language.card, known))), f"a hidden rating is in {whole!r}"
        if not reader and table.options.together and table.game.card is not None:
            beside = text.partition(language.card(deck[table.game.card])[:SHORTEST_CUT])[2].partition("\n\n")[0]
            assert not ratings_in(beside.partition("\n")[2]), f"the group was shown a secret guess: {text!r}"

    def _check_rankings(self, reader, text, keyboard):
        game, own = self.ledger.record.table.game, self.rankings.get(reader, ())
        rounds = {int(one.command.args) for one in buttons_of(keyboard).values() if one.command.verb == "chips"}
        assert rounds <= {SCORE_PAD, *(row.number for row in game.log)}, f"an early reveal: {text!r}"
        revealed = [row.rankings[row.victim] for row in game.log] if isinstance(reader, Phone) else ()
        assert all(order in (EXAMPLE, *own, *revealed) for order in _ORDER.findall(text)), (
            f"another's ranking: {text!r}"
        )
        for current in game.open_rounds():
            if hand := self._hand_in(text, reader, current):
                self._check_hand(reader, text, hand, own)

    def _hand_in(self, text, reader, current):
        """Those of an open round's cards that it names, and that can't be taken for a revealed round's."""
        deck, language = self.ledger.cards.main, self.ledger.language(reader)
        openings = zip(LETTERS, (opening(language, reader, deck[card]) for card in current.scenarios), strict=True)
        if not (hand := {letter: card for letter, card in openings if card in text}):
            return hand
        game = self.ledger.record.table.game
        others = {*logged_cards(game), *game.undecided()} - (set(current.scenarios) - logged_cards(game))
        before = [written(language, isinstance(reader, Phone), deck[card]) for card in others]
        return {letter: card for letter, card in hand.items() if not any(card in old for old in before)}

    def _check_hand(self, reader, text, hand, own):
        table = self.ledger.record.table
        for line in text.splitlines():
            assert sum(card in line for card in hand.values()) < len(LETTERS) - 1, f"an early reveal: {text!r}"
        chips = [
            (int(chip) - 1, [letter for letter, card in hand.items() if card in line])
            for chip, line in _CHIP_ON_A_CARD.findall(text)
        ]
        if chips := [(place, letters) for place, letters in chips if letters]:
            assert reader, f"the group was shown a ranking: {text!r}"
            assert _are_all_from(own, chips), f"another's ranking: {text!r}"
        elif table.by_day:
            _check_what_is_singled_out(text, hand, own)
        elif unturned := [card for letter, card in hand.items() if letter not in LETTERS[: table.game.turned]]:
            shown = [card for letter, card in hand.items() if letter in LETTERS[: table.game.turned]]
            turned = any(card in one for card in unturned for one in shown)
            after = text[min(map(text.index, unturned)) :]
            assert turned or not _CHIP_BESIDE_A_NAME.search(after), f"an unturned card's chips were told: {text!r}"


def _check_what_is_singled_out(text, hand, own):
    """A day's texts and last screen give a ranking's worst card, or a list. Both must be the reader's own."""
    for line in text.splitlines():
        letters = [letter for letter, card in hand.items() if card in line]  # two cards can begin alike
        if letters and not any(line.startswith(f"{letter} ") for letter in letters):
            place = int(line[0]) - 1 if re.match("[1-5] ", line) else len(LETTERS) - 1
            assert any(order[place : place + 1] in letters for order in own), f"another's ranking: {text!r}"


def _are_all_from(orders, chips):
    """Several receipts can share a message, and in each a place comes once."""
    lists = [{}]
    for place, letters in chips:
        lists += [{}] * (place in lists[-1])
        lists[-1][place] = letters
    return all(any(all(order[at : at + 1] in one[at] for at in one) for order in orders) for one in lists)
