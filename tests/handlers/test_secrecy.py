"""Changes a secret between two otherwise equal games, and requires the same messages for everyone but its owner."""

import json
import logging
import re
from dataclasses import replace

import pytest

from domain.chance import Pile
from domain.game import with_item
from domain.worst.moves import Rank
from handlers.core.button_data import write_data
from handlers.outbox.storage import load_table
from infra.decks.repository import DeckRepository
from infra.logs import LOGGER
from infra.records.keys import chat_table_id, table_key
from tests.handlers.channels.sms.kit import PhoneTable, code_in
from tests.handlers.kit import HOUR, rank_all
from tests.kit import ENV, Chat, Phone, World, play_out, play_until
from tests.simulation.reading import buttons_of, private_link

PLACES = ("asides", "no support", "asides off", "no group")
LOOKS = ("/status", "/games", "/stats", "/fears", "/nudge", "/rules worst", "/deck", "/me", "/start", "nonsense")
RANKINGS, GUESSES = ("ABCDE", "EDCBA"), ("A", "PASS")


def begun(command, place="asides", lobby=()):
    """Ada, Bo and Cy on Telegram, Sam by SMS, and a computer. A duo is Ada and Sam."""
    world, is_duo = World(EPHEMERAL_MOVES="off" if place == "asides off" else None), "duo" in command
    world.telegram.supports_ephemeral, world.pause = place != "no support", 3
    ada, *others = friends = world.friends(1 if is_duo else 3)
    sam = world.phone("Sam")
    command += "" if re.search("anytime|together|party", command) else " turns"
    if place == "no group":
        code = code_in(ada.whisper(command.replace("/new", "/invite")))
        for friend in others:
            friend.whisper(f"/start j_{code}")
        sam.text(f"JOIN {code} Sam")
        chat = PhoneTable(sam)
        chat.members[:0] = friends
    else:
        chat = world.group(friends)
        chat.open(command)
        chat.invite(sam)
    for name, words in (*lobby, *(() if is_duo else [("Ada", "/addbot")]), ("Ada", "/begin")):
        chat.named(name).whisper(words)
    assert chat.record.table.game
    return chat


def id_of(chat):
    return chat_table_id(chat.id) if isinstance(chat, Chat) else chat.id


def tamper(chat, **changes):
    stored = load_table(chat.world.app.repository, id_of(chat))
    record = replace(
        stored.record, table=replace(stored.record.table, game=replace(stored.record.table.game, **changes))
    )
    chat.world.app.repository.save(table_key(stored.id), record, stored.version, stored.due)


def tap(friend, message, data):
    friend.world.clock.advance(friend.world.pause)
    return json.loads(friend.world.deliver(friend.world.telegram.tap(friend.user, message, data))["body"] or "{}")


def ask_to_move(friend, chat):
    """Whether or not the board offers it."""
    return tap(friend, chat.last, write_data("move", "", id_of(chat), chat.record.table.number))


def looks(chat):
    """All that each can get out of the bot from now on without ending the step, and then by ending the game."""
    group, table = chat if isinstance(chat, Chat) else None, chat.record.table
    seen = {member.name: [] for member in chat.members} | {"group": [], "show": []}

    def shown(messages):
        return [(one.html, one.buttons, one.file, one.silent) for one in messages]

    def look():
        seen["show"].append(chat.show())
        seen["group"] += shown(group.messages()) if group else []
        for member in chat.members:
            if isinstance(member, Phone):
                seen[member.name] += member.texts()
            else:
                asides = [one for one in group.seen_by(member).messages() if one.only_for] if group else []
                seen[member.name] += shown([*member.messages(), *asides])

    for member in chat.members:
        for command in LOOKS:
            member.whisper(command)
        if not isinstance(member, Phone):
            this_round = write_data("chips", str(table.game.round), id_of(chat), table.number)
            seen[member.name].append(tap(member, member.last, this_round))
            if group:
                member.say("/status", group)
                seen[member.name].append(ask_to_move(member, group))
    if table.settings.pace != "live":
        chat.world.wait(5 * HOUR if table.game.phase == "worse" else 19 * HOUR)
    look()
    assert chat.record.table.step == table.step
    chat.members[0].whisper("/finish")
    if chat.record.table.is_open:
        chat.members[0].whisper("/yes")
    chat.world.wait(120)
    assert not chat.record.table.is_open
    look()
    return seen


def who_can_tell(command, before, one_way, another, **how):
    def run(change):
        chat = begun(command, **how)
        before(chat)
        change(chat)
        return looks(chat)

    first, second = run(one_way), run(another)
    return [name for name in first if first[name] != second[name]]


def nothing(chat):
    pass


def typing(owner, moves):
    return [lambda chat, move=move: chat.named(owner).whisper(move) for move in moves]


def reverse_the_computer_s_ranking(chat):
    rankings = chat.record.table.game.rankings
    assert rankings[4]
    tamper(chat, rankings=with_item(rankings, 4, rankings[4][::-1]))


def swap_hand(seat):
    def swap(chat):
        hands = chat.record.table.game.hands
        spare = tuple(card for card in range(20) if all(card not in hand for hand in hands))
        tamper(chat, hands=with_item(hands, seat, spare[:2]))

    return swap


def reshuffle(chat):
    tamper(chat, pile=Pile("another seed"))


@pytest.mark.parametrize(
    ("owner", "place"), [("Ada", "asides"), ("Sam", "asides"), ("Sam", "no group"), *(("Bo", one) for one in PLACES)]
)
@pytest.mark.parametrize(("command", "moves"), [("/new worst nored", RANKINGS), ("/new trail together", GUESSES)])
def test_only_its_owner_can_tell_a_secret_move(owner, place, command, moves):
    assert who_can_tell(command, nothing, *typing(owner, moves), place=place) == [owner]


@pytest.mark.parametrize(
    ("options", "owner", "lobby"),
    [
        ("duo", "Ada", ()),
        ("duo", "Sam", ()),
        ("wild", "Bo", ()),
        ("family", "Bo", ()),
        ("", "Bo", [("Bo", "/me language de"), ("Sam", "/me language ru"), ("Ada", "/settings language es")]),
        ("", "Bo", [("Bo", "/me quiet 9-15"), ("Sam", "/me zone Singapore"), ("Sam", "/me quiet 22-8")]),
    ],
)
def test_a_ranking_is_as_secret_in_every_mode(options, owner, lobby):
    assert who_can_tell(f"/new worst nored {options}", nothing, *typing(owner, RANKINGS), lobby=lobby) == [owner]


@pytest.mark.parametrize("command", ["/new worst nored", "/new trail together"])
def test_only_its_owner_can_tell_a_move_made_inside_the_group(command):
    def tapping(place):
        def move(chat):
            bo = chat.named("Bo")
            ask_to_move(bo, chat)
            aside = chat.seen_by(bo).last
            assert aside.only_for == bo.id
            for taps in range(4):
                if "Bo" in chat.show()["waiting_for"]:
                    tap(bo, aside, aside_buttons(aside)[place if not taps else 1 + taps])
            assert "Bo" not in chat.show()["waiting_for"]

        return move

    def aside_buttons(aside):
        return [button["callback_data"] for row in aside.buttons for button in row if "callback_data" in button]

    assert who_can_tell(command, nothing, tapping(0), tapping(1)) == ["Bo"]


@pytest.mark.parametrize("place", ["asides", "no support"])
def test_an_aside_s_first_send_holds_no_secret_and_no_move(place):
    def first_send(change):
        chat = begun("/new worst", place)
        change(chat)
        ask_to_move(chat.named("Bo"), chat)
        (call,) = (one for one in chat.world.telegram.calls if "ephemeral_message_parameters" in one.params)
        return call.params

    sent = first_send(nothing)

    assert sent == first_send(swap_hand(1))
    assert buttons_of(sent["reply_markup"]["inline_keyboard"]) == {}
    assert private_link(sent["reply_markup"]["inline_keyboard"])


def test_an_aside_is_filled_in_only_by_ephemeral_edits():
    chat = begun("/new worst")
    bo, calls = chat.named("Bo"), chat.world.telegram.calls
    assert private_link(chat.last.buttons)
    before = len(calls)

    ask_to_move(bo, chat)
    aside = chat.seen_by(bo).last
    tap(bo, aside, aside.buttons[0][0]["callback_data"])

    methods = [one.method for one in calls[before:] if one.method not in ("answerCallbackQuery", "getChatMember")]
    assert methods == ["sendMessage", "editEphemeralMessageText", "editEphemeralMessageText"]


@pytest.mark.parametrize(("place", "tries"), [("no support", 1), ("asides off", 0)])
def test_without_asides_the_link_is_given_and_nothing_is_left_in_the_group(place, tries):
    chat = begun("/new worst", place)
    before = chat.messages()

    answers = [ask_to_move(chat.named("Bo"), chat)]
    chat.world.restart()
    answers.append(ask_to_move(chat.named("Cy"), chat))
    chat.world.wait(120)

    assert [answer["url"] for answer in answers] == [private_link(chat.last.buttons)] * 2
    assert chat.messages() == before
    assert {one.command.verb for one in buttons_of(chat.last.buttons).values()} == {"crowd"}
    calls = chat.world.telegram.calls
    assert sum("ephemeral_message_parameters" in one.params for one in calls) == tries
    assert [one for one in calls if "Ephemeral" in one.method] == []


def turning_two_cards(owner, order):
    def play(chat):
        play_until(chat, lambda state: state["phase"] == "rank")
        rank_all([chat.named(owner)], order)
        rank_all(one for one in chat.members if one.name != owner)
        for _ in range(2):
            chat.awaited()[0].whisper("/next")
        assert chat.record.table.game.turned == 2

    return play


@pytest.mark.parametrize(
    ("owner", "place"), [("Ada", "asides"), ("Bo", "asides"), ("Sam", "asides"), ("Ada", "no group")]
)
def test_only_its_owner_can_tell_a_chip_on_an_unturned_card(owner, place):
    ways = [turning_two_cards(owner, order) for order in ("ABCDE", "ABECD")]

    assert who_can_tell("/new worst party nored", nothing, *ways, place=place) == [owner]


def test_the_group_can_tell_a_chip_on_a_turned_card():
    ways = [turning_two_cards("Ada", order) for order in ("ABCDE", "BACDE")]

    assert "group" in who_can_tell("/new worst party nored", nothing, *ways)


def test_nobody_can_tell_a_party_s_cards_or_wheel_before_the_spin():
    def redeal(chat):
        game = chat.record.table.game
        wheel = "double_up" if game.wheel != "double_up" else "triple_up"
        tamper(chat, scenarios=tuple(card + 1 for card in game.scenarios), wheel=wheel)

    assert who_can_tell("/new worst party", nothing, nothing, redeal) == []


def test_nobody_can_tell_a_computer_s_ranking():
    assert who_can_tell("/new worst nored", nothing, nothing, reverse_the_computer_s_ranking) == []


def test_whoever_ends_a_round_is_not_told_a_computer_s_next_ranking(monkeypatch):
    def play(second):
        def choose(view, *_):
            return Rank(second if view.round == 2 else "ABCDE")

        def rank(chat):
            monkeypatch.setattr("domain.worst.computer.choose", choose)
            rank_all(chat.members)
            monkeypatch.undo()
            assert chat.record.table.game.rankings[4] == second

        return rank

    assert who_can_tell("/new worst nored", nothing, *map(play, RANKINGS)) == []


@pytest.mark.parametrize(
    ("seat", "place", "owners"), [(3, "asides", ["Sam"]), (4, "asides", []), *((1, one, ["Bo"]) for one in PLACES)]
)
def test_only_its_owner_can_tell_a_red_hand(seat, place, owners):
    assert who_can_tell("/new worst", nothing, nothing, swap_hand(seat), place=place) == owners


def test_only_its_owner_can_tell_a_hand_of_the_group_s_own_red_cards():
    cards = "\n".join(f"...and so does cousin {number}" for number in range(20))
    lobby = [("Ada", f"/addcard {cards}"), ("Ada", "/deck red reds")]

    def check(chat):
        assert [deck.name for deck in chat.record.table.red_decks] == ["reds"]

    assert who_can_tell("/new worst", check, nothing, swap_hand(1), lobby=lobby) == ["Bo"]


@pytest.mark.parametrize(
    "command", ["/new trail", "/new trail together", "/new worst", "/new worst wild family", "/new trail anytime"]
)
def test_nobody_can_tell_the_pile_s_order(command):
    assert who_can_tell(command, nothing, nothing, reshuffle) == []


@pytest.fixture
def rerate(monkeypatch):
    real = DeckRepository.deck

    def change(chat):
        hidden = chat.record.table.game.undecided()

        def deck(self, *which):
            found = real(self, *which)
            cards = (replace(one, rating=50.05) if at in hidden else one for at, one in enumerate(found.cards))
            return replace(found, cards=tuple(cards))

        monkeypatch.setattr(DeckRepository, "deck", deck)

    return change


@pytest.mark.parametrize(
    "command", ["/new trail", "/new trail together", "/new worst nored", "/new worst duo", "/new worst anytime"]
)
def test_nobody_can_tell_a_hidden_rating(command, rerate):
    assert who_can_tell(command, nothing, nothing, rerate) == []


@pytest.mark.parametrize("command", ["/new trail together", "/new worst nored"])
def test_no_picture_depends_on_a_secret(command, rerate):
    """The reveal is held up, and the game is ended early, so both are drawn while the next round has secrets."""
    chats = []

    def play_a_round(chat):
        chats.append(chat)
        chat.world.telegram.fail("sendPhoto", 429, "Too Many Requests: retry after 40", retry_after=40)
        for member in chat.members:
            member.whisper("ABCDE" if "worst" in command else "A")
        assert chat.record.table.game.log
        assert not any(one.file for one in chat.messages())

    def way(move, *changes):
        return lambda chat: [change(chat) for change in (*changes, *typing("Bo", [move]))]

    moves, more = (RANKINGS, [reverse_the_computer_s_ranking]) if "worst" in command else (GUESSES, [])

    assert who_can_tell(command, play_a_round, way(moves[0]), way(moves[1], rerate, reshuffle, *more)) == ["Bo"]
    assert sum(bool(one.file) for one in chats[0].messages()) == 1 + ("worst" in command)


def change_round(number, change):
    def rig(chat):
        rounds = chat.record.table.game.open
        assert number in [one.number for one in rounds]
        tamper(chat, open=tuple(change(one) if one.number == number else one for one in rounds))

    return rig


def reverse_ranking(seat):
    def reverse(one):
        assert one.rankings[seat]
        return replace(one, rankings=with_item(one.rankings, seat, one.rankings[seat][::-1]))

    return reverse


def ranking_the_day(*names):
    return lambda chat: [chat.named(name).whisper("ABCDE") for name in names for _ in range(3)]


@pytest.mark.parametrize(("owner", "place"), [("Sam", "asides"), ("Sam", "no group"), *(("Bo", one) for one in PLACES)])
def test_only_its_owner_can_tell_a_ranking_of_the_day(owner, place):
    ways = [
        lambda chat, order=order: [chat.named(owner).whisper(move) for move in (order, "ABCDE", "ABCDE")]
        for order in RANKINGS
    ]

    assert who_can_tell("/new worst anytime nored", nothing, *ways, place=place) == [owner]


def test_nobody_can_tell_a_computer_s_ranking_of_the_day():
    assert who_can_tell("/new worst anytime", nothing, nothing, change_round(1, reverse_ranking(4))) == []


@pytest.mark.parametrize("place", ["asides", "no group"])
def test_nobody_can_tell_the_sealed_guesses_of_a_late_victim_s_round(place):
    def without_cy(order):
        def play(chat):
            ranking_the_day("Ada", "Sam")(chat)
            for move in ("ABCDE", "ABCDE", order):
                chat.named("Bo").whisper(move)
            chat.world.wait(24 * HOUR + 120)
            assert [one.number for one in chat.record.table.game.log] == [1, 2]

        return play

    assert set(who_can_tell("/new worst anytime nored", nothing, *map(without_cy, RANKINGS), place=place)) <= {"Bo"}


@pytest.mark.parametrize(("seat", "owners"), [(1, ["Bo"]), (3, ["Sam"]), (4, []), (2, [])])
def test_only_its_owner_can_tell_a_red_hand_and_only_once_it_is_offered(seat, owners):
    assert who_can_tell("/new worst anytime", ranking_the_day("Bo", "Sam"), nothing, swap_hand(seat)) == owners


@pytest.mark.parametrize(("ranked", "shown_to"), [((), []), (("Ada",), ["Ada"]), (("Sam",), [])])
def test_tomorrow_s_hand_is_shown_only_to_whoever_is_offered_it_and_never_to_its_victim(ranked, shown_to):
    sam_s = change_round(4, lambda one: replace(one, scenarios=one.scenarios[::-1]))

    assert who_can_tell("/new worst anytime", ranking_the_day(*ranked), nothing, sam_s) == shown_to


@pytest.mark.parametrize("place", ["asides", "no group"])
def test_nobody_can_tell_the_rating_of_a_card_that_waits_to_be_stolen(rerate, place):
    def pass_three(chat):
        for name in ("Ada", "Cy"):
            for _ in range(3):
                chat.named(name).whisper("/pass")
        assert sum(bool(offer.tries) for offer in chat.record.table.game.offers) >= 6

    assert who_can_tell("/new trail anytime", pass_three, nothing, rerate, place=place) == []


def test_a_computer_s_prediction_does_not_depend_on_the_victim_s_ranking():
    def prediction(order):
        chat = begun("/new worst nored")
        rank_all(chat.members, order)
        return chat.record.table.game.log[0].rankings[4]

    assert prediction("ABCDE") == prediction("EDCBA")


def test_no_token_name_number_or_move_reaches_a_log(caplog, monkeypatch):
    monkeypatch.setattr(logging.getLogger(LOGGER), "propagate", True)
    caplog.set_level(logging.DEBUG)
    chat = begun("/new worst quick nored")
    chat.world.telegram.fail("sendMessage", 502, "Bad Gateway", times=3)
    rank_all(chat.members, "CAEBD")
    play_out(chat)

    assert "send_put_off" in caplog.text
    secrets = [ENV[name] for name in ("TELEGRAM_BOT_TOKEN", "TELEGRAM_WEBHOOK_SECRET", "TWILIO_AUTH_TOKEN")]
    for secret in (*secrets, "CAEBD", "Ada", "Sam", chat.named("Sam").number[2:], chat.record.table.seed):
        assert secret not in caplog.text
