"""/fears, from the Victim's ranking to the computers."""

import re
from dataclasses import replace

from domain.cards import THEMES
from domain.fears.taste import Taste
from handlers.messages.fears import THEME_NAMES
from handlers.outbox.contexts import cards_of
from handlers.outbox.statistics import stats_of
from infra.decks.builtin import builtin_deck
from infra.records.codec import decode
from tests.domain.kit import Play
from tests.handlers.kit import MINUTE, rank_all
from tests.transcripts import acting

DUOS = 4  # enough for a verdict


def by_taste(chat):
    """As someone would rank who dreads creatures above all."""
    table = chat.record.table
    cards = cards_of(chat.world.app, chat.record.group, table).main
    hand = dict(zip("ABCDE", (cards[card] for card in table.game.scenarios), strict=True))
    return "".join(sorted(hand, key=lambda letter: hand[letter].rating + 40 * ("creatures" in hand[letter].themes)))


def after_duos(world):
    chat, ada, bo = world.game("/new worst duo live nored", 2)
    for game in range(DUOS):
        for command in ("/rematch", "/begin") if game else ():
            world.wait(2 * MINUTE)
            ada.say(command, chat)
        while chat.record.table.is_open:
            rank_all([ada, bo], by_taste(chat))
    world.wait(2 * MINUTE)
    return chat, ada, bo


def taste_of(chat, seat):
    tally = stats_of(chat.world.app.repository, chat.record).tallies.get(chat.record.table.seats[seat].id)
    return tally and tally.taste


def names_a_fear(text):
    return THEME_NAMES["creatures"] in text


def test_a_fear_is_told_in_private_and_in_the_group_that_saw_it_and_in_no_other(world):
    chat, ada, bo = after_duos(world)
    other = world.group([ada, bo])
    other.open("/new worst duo")

    assert any("Ada" in line and names_a_fear(line) for line in bo.say("/fears", chat).splitlines())
    assert names_a_fear(ada.whisper("/fears"))
    assert not any(word in bo.say("/fears", other) for word in ("Ada", *THEME_NAMES.values()))


def test_only_a_victim_s_revealed_ranking_teaches_anything(world):
    chat, ada, bo, cy = world.game("/new worst nored")
    rank_all([ada, bo, cy], by_taste(chat))
    rank_all([ada, bo], by_taste(chat))  # Bo is the Victim, and this is never revealed
    ada.say("/finish", chat)

    assert [taste_of(chat, seat).rounds for seat in range(3)] == [1, 0, 0]
    assert not re.search("Ada|Bo", ada.say("/fears", chat))  # one ranking is no evidence


def test_hard_computers_begin_with_what_this_group_has_seen(world):
    chat, ada, bo = after_duos(world)
    learnt, other = taste_of(chat, 0), world.group([ada, bo])
    for table in (chat, other):
        table.open("/new worst nored")
        ada.say("/addbot hard", table)
        ada.say("/begin", table)

    assert learnt.rounds == 3 * DUOS
    assert [table.record.table.seats[0].taste for table in (chat, other)] == [learnt, None]


def test_forget_erases_it_everywhere(world):
    chat, ada, bo = after_duos(world)
    learnt = taste_of(chat, 0)
    chat.open("/new worst nored")
    ada.say("/addbot hard", chat)
    ada.say("/begin", chat)
    assert any(repr(learnt) in repr(decode(item.body)) for item in world.store.scan())
    ada.whisper("/forget")
    acting.press(ada, "forget me.*")
    world.wait(5 * MINUTE)

    assert [item.key for item in world.store.scan() if repr(learnt) in repr(decode(item.body))] == []
    assert not names_a_fear(ada.whisper("/fears"))
    told = bo.say("/fears", chat)
    assert ("Ada" in told, "Bo" in told) == (False, True)


def test_a_hard_computer_predicts_with_what_it_has_studied():
    def predictions(taste):
        play = Play().open("worst", 2, ["hard"], nored=True)
        play.table = replace(play.table, seats=(replace(play.seat("ann"), taste=taste), *play.table.seats[1:]))
        game = play.begin((builtin_deck("scenarios"),)).game
        return [play.cards.main[game.scenarios["ABCDE".index(letter)]] for letter in game.rankings[2]]

    theme = predictions(None)[0].themes[0]
    dread = Taste(tuple(900 * (one == theme) for one in (*THEMES, "red")))
    assert theme in predictions(dread)[-1].themes
    assert predictions(dread) != predictions(None)
