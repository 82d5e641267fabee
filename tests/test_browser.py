"""Whole games in `couldbeworse demo`, by clicking in Chromium."""

import re
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from infra.decks.builtin import builtin_deck
from tests.cli.kit import COMMAND, Process

pytestmark = pytest.mark.browser

ADA, BO, CY, GROUP, PHONE = "player-1", "player-2", "player-3", "group", "phone-1"
BROWSERS = ("chromium", "chromium-browser", "google-chrome")
FLAGS = [
    *("--disable-gpu", "--disable-quic", "--no-first-run"),
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
]
PATIENCE_MS = 15_000
MOST_TURNS = 40


class Screen:
    def __init__(self, page):
        self.page = page

    def chat(self, key):
        return self.page.locator(f"[data-testid=chat][data-chat={key}]")

    def click(self, control):
        control.click()
        self.settle()

    def settle(self):
        self.page.locator("body[data-busy=false]").wait_for()

    def open(self, key):
        self.page.locator(f"[data-testid=tab][data-chat={key}]").click()

    def play_as(self, key):
        self.open(GROUP)
        self.page.locator(f"[data-testid=playing-as][data-chat={key}]").click()

    def say(self, key, text):
        self.chat(key).get_by_test_id("input").fill(text)
        self.click(self.chat(key).get_by_test_id("send"))

    def buttons(self, key, label):
        return self.chat(key).get_by_test_id("button").filter(has_text=label)

    def press(self, key, label):
        self.click(self.buttons(key, label).last)

    def offering(self, key, label):
        """The newest message with such a button."""
        button = self.page.get_by_test_id("button").filter(has_text=label)
        return self.chat(key).get_by_test_id("message").filter(has=button).last

    def is_over(self):
        return self.buttons(GROUP, "Rematch").count() > 0


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    assert path, "Chromium is not on the PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


@contextmanager
def demo(browser, width=1400):
    """Fails afterwards if the page or the bot complained of anything."""
    with (
        Process(*COMMAND, "demo", "--port", "0") as process,
        browser.new_context(viewport={"width": width, "height": 860}, reduced_motion="reduce") as context,
    ):
        page, complaints = context.new_page(), []
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: complaints.append(error.message))
        page.on("console", lambda line: line.type == "error" and complaints.append(line.text))
        page.on("dialog", lambda dialog: (complaints.append(dialog.message), dialog.dismiss()))
        page.goto(process.url())
        (screen := Screen(page)).settle()
        yield screen
        assert page.evaluate("document.documentElement.scrollWidth") == width
        assert not complaints
        assert process.output.splitlines()[2:] == []


def right_gap(prompt):
    """The test knows the deck, which the players don't."""
    question, trail = prompt.get_by_test_id("text").inner_text().split("Where does it go")
    card = next(card for card in builtin_deck("everyday").cards if card.text in question.rpartition("Ada,")[2])
    ratings = [float(rating) for rating in prompt.locator("code").all_inner_texts()]
    assert ratings, trail
    return prompt.get_by_test_id("button").nth(sum(rating < card.rating for rating in ratings))


def test_pain_trail_from_the_menu_to_the_winner_on_a_phones_screen(browser):
    with demo(browser, width=390) as screen:
        screen.press(GROUP, "New game")
        screen.press(GROUP, "Pain Trail now")
        screen.play_as(BO)
        screen.press(GROUP, "Join")
        screen.play_as(ADA)
        screen.press(GROUP, "Begin")
        for _ in range(MOST_TURNS):
            if screen.is_over():
                break
            prompt = screen.offering(GROUP, "Pass")
            up = prompt.get_by_test_id("mention").last
            is_adas = up.inner_text() == "Ada"
            up.click()
            screen.click(right_gap(prompt) if is_adas else prompt.get_by_test_id("button").last)
        expect(screen.chat(GROUP)).to_contain_text("Ada wins Pain Trail!")
        expect(screen.chat(GROUP).get_by_test_id("photo").last).to_be_visible()


def rank(screen, player, order):
    for letter in order[:-1]:  # the last one follows
        screen.press(player, re.compile(rf"^{letter}\b"))
    screen.press(player, "Confirm")


def test_worst_case_with_red_cards_from_the_lobby_to_the_winner(browser):
    with demo(browser) as screen:
        screen.say(GROUP, "/new worst quick")
        for player in (BO, CY):
            screen.play_as(player)
            screen.press(GROUP, "Join")
            expect(screen.chat(player).get_by_test_id("start")).to_be_hidden()
        screen.play_as(ADA)
        screen.press(GROUP, "Open the private chat")
        screen.press(GROUP, "Begin")
        for _ in range(MOST_TURNS):
            if screen.is_over():
                break
            for player in (ADA, BO, CY):
                newest = screen.chat(player).get_by_test_id("message").last
                if (red := newest.get_by_test_id("button").filter(has_text="1→")).count():
                    screen.click(red.last)
            for player in (ADA, BO, CY):
                rank(screen, player, "ABCDE")
        winner = screen.offering(GROUP, "Rematch").get_by_test_id("spoiler").first
        winner.click()
        expect(winner).to_have_attribute("data-revealed", "true")
        expect(winner).to_contain_text(re.compile("wins?( in)? Worst Case!"))
        expect(screen.chat(GROUP)).to_contain_text("🟥")


def test_one_click_starts_a_game_against_computers(browser):
    with demo(browser) as screen:
        screen.click(screen.page.get_by_test_id("starter-trail"))
        expect(screen.chat(ADA)).to_contain_text("🤖")
        screen.press(ADA, "Pass")
        expect(screen.chat(ADA)).to_contain_text("You passed")


def test_a_phone_joins_and_a_name_that_looks_like_markup_stays_text(browser):
    name = "<img src=x onerror=alert(1)>"
    with demo(browser) as screen:
        screen.page.get_by_test_id("add-player").click()
        screen.page.get_by_test_id("player-name").fill(name)
        screen.click(screen.page.get_by_test_id("player-confirm"))
        screen.play_as("player-4")
        screen.say(GROUP, "/new trail")
        screen.say(GROUP, "/invite")
        code = re.search(r"JOIN (\w+) their name", screen.chat(GROUP).inner_text())[1]

        screen.click(screen.page.get_by_test_id("add-phone"))
        screen.say(PHONE, f"join {code} Dee")
        expect(screen.chat(PHONE)).to_contain_text("Pain Trail")
        lobby = screen.offering(GROUP, "Begin")
        expect(lobby).to_contain_text("Dee (by SMS)")
        expect(lobby).to_contain_text(name[:16])
        expect(screen.chat(GROUP).get_by_test_id("sender").last).to_have_text(name)
        expect(screen.page.locator("img[src=x]")).to_have_count(0)
