"""On a phone, the last result, the thing to decide and all its buttons show at once, with the longest cards."""

import random
from dataclasses import replace

import pytest

from domain.trail.gaps import gap_label
from handlers.cli.demo import connect
from handlers.cli.playground.server import Playground
from handlers.ports.app import App
from handlers.wording.widths import width
from infra.decks.builtin import RED_DECK, builtin_deck
from infra.languages import language
from tests.handlers.cli.browsing import ADA, BO, CY, GROUP, PHONE_SCREEN, visit
from tests.handlers.playground.kit import Page, chat_in
from tests.handlers.playground.playing import gap_number

pytestmark = [pytest.mark.browser, pytest.mark.parametrize("code", ["en", "de", "ru"])]

LONGEST = {"everyday": 30, "scenarios": 10, RED_DECK: 16}  # just enough for the games below
LIMITS = {"everyday": 80, "scenarios": 60, RED_DECK: 60}  # of an English card, in characters
FILLER = " and then some more" * 4
NEWCOMERS = ("Maximilian", "Konstantina", "Bartholomew")
LATECOMERS = ("Alexandra", "Francisco", "Gwendolyn", "Katarzyna", "Dimitrios", "Jonathan")


@pytest.fixture
def page(code, monkeypatch, request):
    def longest_of(name):
        deck = builtin_deck(name)
        by_length = sorted(deck.cards, key=lambda card: width(language(code).card(card)))
        cards = by_length[-LONGEST[name] * (3 if is_over_days else 1) :]
        if is_over_days and code == "en":
            cards = [replace(card, text=(card.text + FILLER)[: LIMITS[name]].strip()) for card in cards]
        return replace(deck, cards=tuple(cards))

    luck, is_over_days = random.Random(13), "players" in request.fixturenames
    monkeypatch.setattr(App, "token", lambda self, bits=64: f"{luck.getrandbits(bits):0{bits // 4}x}")
    monkeypatch.setattr("infra.decks.repository.builtin_deck", longest_of)
    monkeypatch.setattr("tests.handlers.playground.playing.builtin_deck", longest_of)
    with Playground(connect) as playground:
        page = Page(playground.url)
        for player in (ADA, BO, CY, *(page.do("add-player", name=name)["chat"] for name in NEWCOMERS)):
            page.do("set-language", player=player, language=code)
            page.say(player, "/start")
        yield page
        assert page.state()["problems"] == []


@pytest.fixture
def table(browser, page, code):
    with visit(browser, page.url, *PHONE_SCREEN) as screen:
        screen.part("controls").click()  # they fold away, as at a first tap
        yield Table(page, screen, code)


class Table:
    """Moves go over HTTP, which is quicker than clicking. The browser only measures."""

    def __init__(self, page, screen, code):
        self.page, self.screen, self.code = page, screen, code

    def say(self, player, text, chat=None):
        self.page.say(player, text, chat)
        self.page.state()

    def begin(self, command, *others):
        for player, text in ((ADA, command), *((other, "/join") for other in others), (ADA, "/begin")):
            self.say(player, text, GROUP)

    def offer(self, player, chat, verb):
        """The newest message with such buttons, and their data."""
        state = self.page.state()
        for message in reversed(chat_in(state, chat)["messages"]):
            datas = [button.get("callback_data", "") for row in message["buttons"] for button in row]
            datas = [data for data in datas if data.startswith(f"{verb}|")]
            if datas and message["only_for"] in (None, chat_in(state, player)["user"]):
                return message, datas
        raise AssertionError(f"no button does {verb}")

    def tap(self, player, chat, verb, args=""):
        message, datas = self.offer(player, chat, verb)
        data = next(data for data in datas if data.endswith(f"|{args}"))
        self.page.do("tap", player=player, chat=chat, position=message["position"], data=data)
        self.page.state()

    def guess(self, player, chat, right=True, read_in=None):
        nodes = self.offer(player, read_in or chat, "guess")[0]["nodes"]
        at = gap_number(bold_in(nodes[0]["children"]), bold_in(nodes), self.code)
        self.tap(player, chat, "guess", gap_label(at if right else 2 if at == 1 else 1))

    def fits(self, player, chat, verb, result=""):
        """Returns what shows below the folded quotes, where the `result` sign must be."""
        screen = self.screen
        screen.catch_up()
        screen.play_as(player) if chat == GROUP else screen.open(chat)
        prompt = screen.offering(chat, verb)
        text, quotes = prompt.text_content(), prompt.get_by_test_id("quote").all_text_contents()
        shown = text.rpartition(quotes[-1])[2] if quotes else text
        assert result in shown
        assert screen.overflow_of_play(chat, prompt) == 0, shown
        assert screen.long_labels(prompt) == []
        return shown


def bold_in(nodes):
    return [node["children"][0] for node in nodes if isinstance(node, dict) and node["tag"] == "b"]


def test_a_solo_run_of_25(table):
    table.say(ADA, "/solo")
    for cards in range(4, 25):
        table.guess(ADA, ADA)
        if cards in (7, 16, 24):  # the most in two, three and four columns
            table.fits(ADA, ADA, "guess", "✅")
    table.guess(ADA, ADA, right=False)
    table.fits(ADA, ADA, "guess", "❌")
    assert len(table.offer(ADA, ADA, "guess")[1]) == 25


def test_a_trail_in_turns_and_a_first_steal(table):
    table.begin("/new trail live", BO)
    table.fits(ADA, GROUP, "guess")
    for turn in range(12):  # to nine cards each
        table.page.do("advance", seconds=5)  # a turn and its shrinking must fit the group's allowance
        table.guess((ADA, BO)[turn % 2], GROUP)
        if turn in (7, 11):
            table.fits(ADA, GROUP, "guess", "✅")
    table.guess(ADA, GROUP, right=False)
    for chat in (GROUP, BO):
        table.fits(BO, chat, "guess", "❌")


def test_a_trail_of_10(table):
    table.begin("/new trail together live", BO)
    for _ in range(6):
        table.guess(ADA, ADA)
        table.guess(BO, BO)
    table.guess(ADA, ADA)
    table.tap(BO, GROUP, "move")
    table.guess(BO, GROUP, read_in=BO)  # into a tie-break. An aside has no room for so long a trail
    table.tap(BO, GROUP, "move")
    for player, chat in ((ADA, ADA), (BO, GROUP)):
        table.fits(player, chat, "guess", "✅")
        assert len(table.offer(player, chat, "guess")[1]) == 11


@pytest.mark.parametrize(("where", "reds"), [("private", 5), ("aside", 5), ("aside", 0)])
def test_red_cards_and_rankings_for_first_timers(table, where, reds):
    def opened(player):
        if where == "aside":
            table.tap(player, GROUP, "move")
        return player, player if where == "private" else GROUP

    def rank(seat):
        for picked in ("A", "AB", "ABC"):
            table.tap(*seat, "pick", picked)

    others = (CY, "player-4", "player-5", "player-6")
    table.begin("/new worst live", BO, *others)
    table.tap(*opened(BO), "pass")
    for player in others:
        table.say(player, "/pass")
    for player in (ADA, BO):
        rank(seat := opened(player))
        table.tap(*seat, "rank", "ABCDE")
    for player in others:
        table.say(player, "/rank ABCDE")

    # Ada, who was the Victim, meets her first red card and her first guess. Bo is the Victim for the first time.
    ada = opened(ADA)
    table.fits(*ada, "pass", "🎭")
    for player, letter in zip(others, "BCDE", strict=True):
        table.say(player, f"/worse 1 {letter}" if reds else "/pass")
    table.tap(*ada, "pick", "1")
    table.fits(*ada, "worse")
    table.tap(*ada, *(("worse", "1 A") if reds else ("pick",)))
    if not reds:
        table.tap(*ada, "pass")
    assert table.fits(*ada, "pick").count("🟥") == reds
    bo = opened(BO)
    assert table.fits(*bo, "pick", "🎭").count("🟥") == reds
    rank(bo)
    table.fits(*bo, "rank")


@pytest.mark.parametrize("pace", ["live", "party"])
def test_a_reveal_a_party_s_cards_and_an_ending(table, pace):
    def newest(verb):
        table.screen.catch_up()
        table.screen.play_as(ADA)
        return table.screen.offering(GROUP, verb)

    others = (BO, CY, "player-4")
    table.begin(f"/new worst {pace}", *others)
    if pace == "party":
        table.tap(ADA, GROUP, "next")
    for player, letter in zip(others, "CDE", strict=True):
        table.say(player, f"/worse 1 {letter}")
    for player, order in zip((ADA, *others), ("ABCDE", "ABCED", "BACDE", "EDCBA"), strict=True):
        table.say(player, f"/rank {order}")
    for card in range(5 * (pace == "party")):
        table.page.do("advance", seconds=20)
        if card == 4:
            assert table.screen.overflow(GROUP, newest("next")) == 0
        table.tap(ADA, GROUP, "next")

    # The next board follows at once. With the longest cards, it may cost the picture its top.
    reveal, window = newest("chips"), table.screen.chat(GROUP).get_by_test_id("log").bounding_box()
    picture = reveal.get_by_test_id("photo").bounding_box()
    assert reveal.bounding_box()["height"] <= window["height"]
    assert window["y"] - picture["y"] <= picture["height"] / 3

    table.page.do("advance", seconds=61)
    table.say(ADA, "/finish", GROUP)
    assert table.screen.overflow(GROUP, newest("rematch")) == 0


@pytest.mark.parametrize("players", [2, 12])
def test_over_days(table, players):
    def fits(chat, verb):
        """Every screen is measured, so that one run names all that are too tall."""
        screen = table.screen
        screen.catch_up()
        screen.open(chat)
        message = screen.offering(chat, verb)
        if (over := screen.overflow_of_play(chat, message)) or screen.long_labels(message):
            too_tall.append((over, screen.long_labels(message), message.inner_text()))

    def is_offered(verb):
        newest = [one for one in table.page.chat(ADA)["messages"] if one["buttons"]][-1]
        return any(one.get("callback_data", "").startswith(f"{verb}|") for row in newest["buttons"] for one in row)

    def rank_the_day(player):
        for order in ("ABCDE", "BADCE", "EDCBA")[:players]:
            table.say(player, f"/rank {order}")

    too_tall = []
    for name in LATECOMERS[: max(0, players - 6)]:
        player = table.page.do("add-player", name=name)["chat"]
        table.page.do("set-language", player=player, language=table.code)
        table.say(player, "/start")
    others = [f"player-{number}" for number in range(2, players + 1)]

    table.begin("/new worst anytime" + " duo" * (players == 2), *others)
    fits(ADA, "pick")
    for _ in range(min(3, players)):
        for picked in ("A", "AB", "ABC"):
            table.tap(ADA, ADA, "pick", picked)
        table.tap(ADA, ADA, "rank", "ABCDE")
    fits(ADA, "pass")
    table.tap(ADA, ADA, "pass")
    fits(ADA, "change")
    for player in others:
        table.page.do("advance", seconds=20)
        if player == others[-1]:
            fits(GROUP, "move")
        rank_the_day(player)
        if player != others[-1]:
            table.say(player, f"/worse 1 {'ABCDE'[others.index(player) // 3]}")
    fits(ADA, "pick")  # with yesterday's result, and red cards
    table.page.do("advance", seconds=61)
    fits(GROUP, "move")
    table.say(ADA, "/finish", GROUP)
    table.page.do("advance", seconds=61)

    table.begin("/new trail anytime", *others)
    fits(ADA, "guess")
    for _ in range(3):
        table.guess(ADA, ADA)
        if is_offered("guess"):
            fits(ADA, "guess")
    table.guess(others[-1], others[-1], right=False)
    fits(ADA, "guess")  # a steal
    table.page.do("advance", seconds=2 * 24 * 3600)
    fits(ADA, "guess")
    fits(GROUP, "move")
    assert not too_tall, "\n\n".join(map(str, too_tall))
