"""Checks that every reveal, and every prompt that is still current, has arrived."""

from handlers.tables.contexts import cards_of
from infra.twilio.gsm import to_gsm
from tests.kit import Phone
from tests.simulation.ledger import seat_of

ASKS_BY_TEXT = {"guess": "or PASS", "worse": "Red cards:", "rank": "mildest first"}


def cards_in(chat, table):
    return cards_of(chat.world.app, chat.record.group, table)


def prompt_for(chat, table, player):
    """The newest message from which the player can make the current move, if they have had one."""
    game = table.game
    if isinstance(player, Phone):
        card = cards_in(chat, table).main[game.scenarios[0] if table.kind == "worst" else game.card]
        texts = reversed(player.texts()[-30:])
        return next((text for text in texts if _asks_about(text, to_gsm(card.text), ASKS_BY_TEXT[game.phase])), None)
    by_turns = table.kind == "trail" and not table.options.together
    messages = [*(chat.messages()[-30:] if by_turns else ()), *player.messages()[-30:]]
    moment = f"|{table.number}|{table.step}|"
    return next((one for one in reversed(messages) if any(moment in data for data in buttons_of(one))), None)


def buttons_of(message):
    return [button["callback_data"] for row in message.buttons for button in row if "callback_data" in button]


def check_prompts(chat, table):
    for player in chat.members:
        is_held = isinstance(player, Phone) and table.settings.hours.quiet_until(chat.world.clock.now())
        if seat_of(table, player) in table.awaited() and not is_held:
            assert prompt_for(chat, table, player), f"{player.name} is awaited at step {table.step}, and was not asked"


def check_reveals(chat, history):
    """Returns how many there were. A phone must have those that it played in."""
    heard = {player: "\n".join(player.texts()) for player in chat.members if isinstance(player, Phone)}
    said = chat.text() if chat.record.chat else None
    games = [table for table in history if table.game]
    reveals = (_rounds if games[-1].kind == "worst" else _cards)(chat, games)
    for in_group, by_text, table, seats in reveals:
        assert said is None or in_group in said, f"the group never got {in_group!r}"
        for phone, texts in heard.items():
            seat = seat_of(table, phone)
            if seat in seats and table.seats[seat].status == "active":
                assert by_text in texts, f"{phone.name} never got {by_text!r}"
    return len(reveals)


def _asks_about(text, card, ask):
    return card in text and ask in text.partition(card)[2]


def _rounds(chat, tables):
    first = {row.number: (row, table) for table in reversed(tables) for row in table.game.log}
    return [
        (f"Round {number}: how", f" ranked {row.rankings[row.victim]}.", table, range(len(row.rankings)))
        for number, (row, table) in first.items()
    ]


def _cards(chat, tables):
    deck, first = cards_in(chat, tables[-1]).main, {}
    for table in tables:
        for number, seat, card, *_ in table.game.log[-len(table.seats) * 2 :]:
            if first.setdefault(number, (deck[card], table, []))[1] is table:
                first[number][2].append(seat)
    together = tables[-1].options.together
    return [
        (f"{card.text}: {card.rating:.1f}", f'{to_gsm(card.text)}" is {card.rating:.1f}', table, seats * together)
        for card, table, seats in first.values()
    ]
