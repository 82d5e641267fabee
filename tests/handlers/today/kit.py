"""Plays the day's puzzle, knowing its answers."""

from dataclasses import replace

from domain.dates import day_at
from domain.today.puzzle import puzzle_for
from domain.today.run import Run, right_gap
from domain.trail.gaps import gap_label
from handlers.outbox.storage import load_table
from handlers.today import runs
from handlers.today.deals import deal_of
from infra.decks.builtin import builtin_deck
from infra.records.address import Address, phone_address
from infra.records.items import Person
from infra.records.keys import chat_table_id, person_key, table_key
from infra.records.table import TableRecord
from tests.kit import Phone


def puzzle(world, day=None):
    return puzzle_for(day or day_at(world.clock.now()), builtin_deck("everyday").cards)


def person_of(player):
    address = phone_address(player.number) if isinstance(player, Phone) else Address("telegram", str(player.id))
    return player.world.app.repository.find(person_key(address.person), Person) or Person("")


def stored(player):
    return runs.up_to_date(player.world.app.repository, person_of(player)).today


def run_of(player):
    """The one on their table."""
    record = load_table(player.world.app.repository, runs.table_id_of(person_of(player).player)).record
    return record.table.game.run if record and record.table.game else Run()


def streak(player):
    own = stored(player)
    return own.streak_until(own.latest)


def letter(player, right=True):
    run = run_of(player)
    gap = right_gap(len(run.tries), deal_of(player.world.app, run.day)[1])
    return gap_label(gap if right else int(not gap))


def link(chat):
    return f"/start {chat.last.buttons[0][0]['url'].partition('=')[2]}"


def play(player, marks="OOOOOO", start="/today"):
    """Returns the last reply."""
    reply = player.whisper(start) if start else ""
    for mark in marks:
        reply = player.whisper(letter(player, mark == "O"))
    return reply


def live(friend):
    """The messages that offer a guess at the puzzle."""
    return [one for one in friend.messages() if any(data.startswith("guess||") for data in datas(one))]


def datas(message):
    return [button.get("callback_data", "") for row in message.buttons for button in row]


def tap_on(friend, message, gap):
    """Not yet delivered."""
    return friend.world.telegram.tap(friend.user, message, datas(message)[gap])


def turn_up(chat, card):
    """Makes `card` the one that a Pain Trail table is guessing at."""

    def turned(record):
        game = replace(record.table.game, card=builtin_deck("everyday").cards.index(card))
        return replace(record, table=replace(record.table, game=game))

    chat.world.app.repository.update(table_key(chat_table_id(chat.id)), TableRecord(), turned)
