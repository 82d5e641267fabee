"""Whole games in `couldbeworse demo`, by clicking in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from infra.decks.builtin import builtin_deck
from tests.handlers.cli.browsing import ADA, BO, CY, GROUP, PATIENCE_MS, PHONE, demo, doing

pytestmark = pytest.mark.browser
expect.set_options(timeout=PATIENCE_MS)

NAMES = {ADA: "Ada", BO: "Bo", CY: "Cy"}
PHONE_WIDTH = 390
MOST_TURNS = 40
HOUR = 3600


def right_gap(prompt):
    """The test knows the deck, which the players don't."""
    bold = "\n".join(prompt.locator("b").all_inner_texts())
    card = max((card for card in builtin_deck("everyday").cards if card.text in bold), key=lambda card: len(card.text))
    gaps = prompt.locator(doing("guess"))
    ratings = {float(number) for number in re.findall(r"\d+(?:\.\d+)?", " ".join(gaps.all_inner_texts()))}
    return gaps.nth(sum(rating < card.rating for rating in ratings))


def expect_picture(screen, chat):
    picture = screen.chat(chat).get_by_test_id("photo").last
    expect(picture).to_be_visible()
    expect(picture).not_to_have_js_property("naturalWidth", 0)


def test_pain_trail_from_the_menu_to_the_winner_on_a_phones_screen(browser):
    with demo(browser, PHONE_WIDTH) as screen:
        screen.press(GROUP, "new")
        screen.press(GROUP, "new", "trail live")
        screen.play_as(BO)
        screen.press(GROUP, "join")
        screen.play_as(ADA)
        screen.press(GROUP, "begin")
        for _ in range(MOST_TURNS):
            if screen.is_over():
                break
            prompt = screen.offering(GROUP, "guess")
            up = prompt.get_by_test_id("mention").last
            is_adas = up.inner_text() == "Ada"
            up.click()  # to play as them
            screen.click(right_gap(prompt) if is_adas else prompt.locator(doing("pass")))
        expect(screen.offering(GROUP, "rematch")).to_contain_text("Ada wins")
        expect_picture(screen, GROUP)


def rank_by_tapping(screen, player, order):
    for picked in range(1, len(order)):  # the last one follows
        screen.press(player, "pick", order[:picked])
    screen.press(player, "rank", order)


def test_worst_case_with_red_cards_from_the_lobby_to_the_winner(browser):
    with demo(browser) as screen:
        screen.say(GROUP, "/new worst quick")
        for player in (BO, CY):
            screen.play_as(player)
            screen.press(GROUP, "join")
            expect(screen.chat(player).get_by_test_id("start")).to_be_hidden()
        screen.click(screen.chat(ADA).get_by_test_id("start"))
        screen.press(GROUP, "begin")
        for victim in (ADA, BO, CY) * 3:
            first, second = (player for player in NAMES if player != victim)
            screen.press(first, "worse", "1 A")
            screen.press(second, "pass")
            # Only Ada reads the Victim right, so she wins with no tie to play off.
            rank_by_tapping(screen, ADA, "CAEBD")
            for player in (BO, CY):
                screen.say(player, "/rank C A E B D" if player == victim else "/rank A E B D C")
        winner = screen.offering(GROUP, "rematch").get_by_test_id("spoiler").nth(-3)  # then standings, highlight
        assert not winner.inner_text().strip()
        winner.click()
        assert "Ada wins" in winner.inner_text()
        expect(screen.chat(GROUP)).to_contain_text("🟥")
        expect_picture(screen, GROUP)


def test_one_click_starts_each_game_against_computers(browser):
    with demo(browser, PHONE_WIDTH) as screen:
        screen.click(screen.control("starter-worst"))
        expect(screen.messages(ADA).last).to_be_visible()
        rank_by_tapping(screen, ADA, "ABCDE")
        expect(screen.chat(ADA)).to_contain_text(re.compile("round 2", re.IGNORECASE))
        expect(screen.chat(ADA)).to_contain_text("🤖")

        screen.open(BO)
        screen.click(screen.control("starter-trail"))
        for _ in range(MOST_TURNS):
            if not screen.is_over(BO):
                screen.click(right_gap(screen.offering(BO, "guess")))
        expect(screen.offering(BO, "rematch")).to_contain_text(re.compile("🏆.*🤖", re.DOTALL))
        expect_picture(screen, BO)


def test_moving_time_forward_passes_a_silent_players_turn_on(browser):
    with demo(browser) as screen:
        screen.say(GROUP, "/new trail daily")
        screen.play_as(BO)
        screen.press(GROUP, "join")
        screen.play_as(ADA)
        screen.press(GROUP, "begin")
        up = screen.offering(GROUP, "guess").get_by_test_id("mention").last
        silent, began = up.inner_text(), int(screen.part("clock").get_attribute("data-unix"))
        screen.click(screen.control("advance-1h"))
        expect(up).to_have_text(silent)
        screen.click(screen.control("advance-1d"))
        expect(up).to_have_text({"Ada": "Bo", "Bo": "Ada"}[silent])
        assert int(screen.part("clock").get_attribute("data-unix")) >= began + 25 * HOUR


def test_a_phone_joins_by_sms_and_moves(browser):
    with demo(browser) as screen:
        screen.say(GROUP, "/new trail together")
        screen.click(screen.chat(ADA).get_by_test_id("start"))
        screen.say(GROUP, "/invite")
        code = re.search(r"JOIN ([A-Z0-9]+)", screen.messages(GROUP).last.inner_text())[1]
        screen.click(screen.control("add-phone"))
        screen.say(PHONE, f"join {code} Dee")
        expect(screen.offering(GROUP, "begin")).to_contain_text("Dee")
        screen.press(GROUP, "begin")
        screen.say(PHONE, "b")
        screen.press(ADA, "pass")
        expect(screen.chat(GROUP)).to_contain_text(re.compile(r"Dee said between \d"))
        expect(screen.messages(PHONE).last.get_by_test_id("segments")).to_contain_text("segment")


def test_a_name_that_looks_like_markup_stays_text(browser):
    name = "<img src=x onerror=alert(1)><b>&amp;"
    with demo(browser, PHONE_WIDTH) as screen:
        screen.control("add-player").click()
        screen.part("player-name").fill(name)
        screen.click(screen.part("player-confirm"))
        screen.play_as("player-4")
        screen.say(GROUP, "/new trail")
        expect(screen.offering(GROUP, "begin")).to_contain_text(name[:16])
        expect(screen.chat(GROUP).get_by_test_id("sender").last).to_have_text(name)
        expect(screen.page.locator("[data-testid=tab][data-chat=player-4]")).to_contain_text(name)
        expect(screen.page.locator("img[src=x]")).to_have_count(0)
