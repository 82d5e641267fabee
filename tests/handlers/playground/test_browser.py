"""Whole games in `couldbeworse demo`, by clicking in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.handlers.cli.browsing import ADA, BO, CY, GROUP, PATIENCE_MS, PHONE, demo, doing
from tests.handlers.playground.kit import Page
from tests.handlers.playground.playing import begin, gap, rank

pytestmark = pytest.mark.browser
expect.set_options(timeout=PATIENCE_MS)

PHONE_WIDTH = 390
MOST_TURNS = 40
HOUR = 3600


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
            screen.click(gap(prompt) if is_adas else prompt.locator(doing("pass")))
        expect(screen.offering(GROUP, "rematch")).to_contain_text("Ada wins")
        expect_picture(screen, GROUP)


def test_worst_case_with_red_cards_from_the_lobby_to_the_winner(browser):
    with demo(browser) as screen:
        for player in (ADA, BO, CY):
            screen.click(screen.chat(player).get_by_test_id("start"))
        begin(screen, "/new worst quick turns", BO, CY)
        screen.press(BO, "pick", "1")
        screen.press(BO, "worse", "1 A")
        screen.press(CY, "pass")
        expect(screen.offering(GROUP, "move")).to_contain_text(re.compile(r"🟥 .*\(Bo\)"))
        rank(screen, ADA, "CAEBD")
        # Only Ada reads the Victim right, so she wins with no tie to play off.
        page = Page(screen.page.url)
        for round, victim in enumerate((ADA, BO, CY) * 3):
            moves = [(player, "/pass") for player in (ADA, BO, CY) if round and player != victim]
            moves += [(player, "/rank CAEBD") for player in {ADA, victim} if round]
            moves += [(player, "/rank AEBDC") for player in (BO, CY) if player != victim]
            for player, text in moves:
                page.say(player, text)
                page.state()
        expect(screen.offering(GROUP, "rematch")).to_contain_text(re.compile("🏆 Ada"))
        expect(screen.chat(GROUP).get_by_test_id("photo")).to_have_count(10)
        expect_picture(screen, GROUP)


def test_one_click_starts_each_game_against_computers(browser):
    with demo(browser, PHONE_WIDTH) as screen:
        screen.click(screen.control("starter-worst"))
        expect(screen.messages(ADA).last).to_be_visible()
        rank(screen, ADA)
        expect(screen.chat(ADA)).to_contain_text(re.compile("round 2", re.IGNORECASE))
        expect(screen.chat(ADA)).to_contain_text("🤖")

        screen.open(BO)
        screen.click(screen.control("starter-trail"))
        for _ in range(MOST_TURNS):
            if not screen.is_over(BO):
                screen.click(gap(screen.offering(BO, "guess")))
        expect(screen.offering(BO, "rematch")).to_contain_text(re.compile("🏆.*🤖", re.DOTALL))
        expect_picture(screen, BO)


def test_one_click_starts_a_duo_that_is_played_without_leaving_the_group(browser):
    with demo(browser, PHONE_WIDTH) as screen:
        screen.click(screen.control("starter-duo"))
        screen.play_as(BO)
        screen.press(GROUP, "move")
        screen.press(GROUP, "pass")
        rank(screen, GROUP)
        screen.play_as(ADA)
        screen.press(GROUP, "move")
        rank(screen, GROUP)
        expect(screen.offering(GROUP, "chips")).to_contain_text(re.compile(r"💞\D+5\D+5"))


def test_one_click_starts_a_game_over_days_and_another_passes_a_day(browser):
    with demo(browser, PHONE_WIDTH) as screen:
        screen.click(screen.control("starter-worst-days"))
        screen.play_as("player-4")  # a bystander
        screen.press(GROUP, "crowd", "1 E")
        screen.open(ADA)
        for _ in range(3):
            rank(screen, ADA)
        screen.press(ADA, "pass")
        expect(screen.offering(ADA, "change")).to_be_visible()
        screen.click(screen.control("advance-1d"))
        expect(screen.chat(GROUP)).to_contain_text("Day 2")
        expect(screen.offering(ADA, "pick")).to_be_visible()


def test_a_quick_start_during_a_game_seats_nobody_in_it(browser):
    with demo(browser, PHONE_WIDTH) as screen:
        begin(screen, "/new trail live", CY)
        screen.click(screen.control("starter-duo"))
        expect(screen.chat(GROUP)).to_contain_text("/new worst duo")
        said = [one for one in Page(screen.page.url).chat(GROUP)["messages"] if not one["from_bot"]]
        assert len(said) == 2  # each /new, and no /join


def test_one_click_starts_a_party_whose_victim_spins_and_turns_the_cards(browser):
    with demo(browser, PHONE_WIDTH) as screen:
        screen.click(screen.control("starter-party"))
        screen.press(GROUP, "next")
        for player in (BO, CY):
            screen.play_as(player)
            screen.press(GROUP, "move")
            screen.press(GROUP, "pass")
        for player in (CY, BO, ADA):
            screen.play_as(player)
            screen.press(GROUP, "move")
            rank(screen, GROUP)
        for _ in "ABCDE":
            screen.press(GROUP, "next")
        expect_picture(screen, GROUP)


def test_one_click_starts_a_family_game_the_days_puzzle_or_an_invitation(browser):
    with demo(browser, PHONE_WIDTH) as screen:
        screen.click(screen.control("starter-family"))
        screen.click(gap(screen.offering(GROUP, "guess")))
        expect(screen.offering(GROUP, "guess").get_by_test_id("mention")).to_have_text("Bo")
        screen.say(GROUP, "/settings")
        expect(screen.messages(GROUP).last).to_contain_text("🧸")

        screen.click(screen.control("starter-today"))
        screen.click(screen.messages(ADA).last.locator("[data-callback]").first)
        expect(screen.chat(ADA)).to_contain_text(re.compile("[✅❌]"))

        screen.click(screen.control("starter-invite"))
        for friend in (BO, CY):
            screen.open(ADA)
            screen.click(screen.chat(ADA).locator("[data-url*='start=j_']").last)
            expect(screen.chat(friend)).to_be_visible()
        screen.open(ADA)
        expect(screen.offering(ADA, "begin")).to_contain_text(re.compile("Bo.*Cy", re.DOTALL))
        screen.press(ADA, "begin")
        expect(screen.offering(ADA, "guess")).to_be_visible()


def test_moving_time_forward_passes_a_silent_players_turn_on(browser):
    with demo(browser) as screen:
        screen.say(GROUP, "/new trail daily turns")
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
        expect(screen.chat(GROUP)).to_contain_text(re.compile(r"Dee (said|keeps)"))
        expect(screen.messages(PHONE).last.get_by_test_id("segments")).to_contain_text("segment")


def test_a_name_that_looks_like_markup_stays_text(browser):
    name = "<img src=x onerror=alert(1)><b>&amp;"
    with demo(browser, PHONE_WIDTH) as screen:
        screen.control("add-player").click()
        screen.part("player-name").fill(name)
        screen.click(screen.part("player-confirm"))
        screen.play_as("player-4")
        screen.say(GROUP, "/new trail")
        expect(screen.offering(GROUP, "join")).to_contain_text(name[:16])
        expect(screen.chat(GROUP).get_by_test_id("sender").last).to_have_text(name)
        expect(screen.page.locator("[data-testid=tab][data-chat=player-4]")).to_contain_text(name)
        expect(screen.page.locator("img[src=x]")).to_have_count(0)
