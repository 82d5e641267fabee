"""Drives `couldbeworse demo` in Chromium. Buttons are found by what they do, since their labels are only wording."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from tests.handlers.cli.kit import COMMAND, Process

ADA, BO, CY, GROUP, PHONE = "player-1", "player-2", "player-3", "group", "phone-1"
BROWSERS = ("chromium", "chromium-browser", "google-chrome")
FLAGS = [
    *("--disable-gpu", "--disable-quic", "--no-first-run"),
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
]
PATIENCE_MS = 10_000
PHONE_SCREEN = 390, 664


def doing(verb, args=""):
    return f'[data-callback^="{verb}|"]' + (f'[data-callback$="|{args}"]' if args else "")


class Screen:
    def __init__(self, page):
        self.page = page

    def part(self, name):
        return self.page.get_by_test_id(name)

    def control(self, name):
        """On a phone, the controls fold away once play begins."""
        if not self.part(name).is_visible():
            self.part("controls").click()
        return self.part(name)

    def set_language(self, key, code):
        self.play_as(key)
        self.control("language").select_option(code)
        self.settle()

    def chat(self, key):
        return self.page.locator(f"[data-testid=chat][data-chat={key}]")

    def messages(self, key):
        return self.chat(key).locator("[data-testid=message][data-from=bot]")

    def click(self, control):
        control.click()
        self.settle()

    def settle(self):
        # Unlike a locator's wait, this looks on every frame.
        self.page.wait_for_function("() => document.body.dataset.busy === 'false'")

    def catch_up(self):
        """With what was done over HTTP. Any action makes the page look at once."""
        self.page.evaluate("import('/connection.js').then(({ post }) => post('advance', { seconds: 1 }))")
        self.settle()

    def open(self, key):
        self.page.locator(f"[data-testid=tab][data-chat={key}]").click()

    def play_as(self, key):
        self.open(GROUP)
        self.page.locator(f"[data-testid=playing-as][data-chat={key}]").click()

    def say(self, key, text):
        self.chat(key).get_by_test_id("input").fill(text)
        self.page.keyboard.press("Enter")
        self.settle()

    def buttons(self, key, verb, args=""):
        return self.chat(key).locator(doing(verb, args))

    def press(self, key, verb, args=""):
        self.click(self.buttons(key, verb, args).last)

    def offering(self, key, verb):
        """The newest message with such a button."""
        return self.messages(key).filter(has=self.page.locator(doing(verb))).last

    def overflow(self, key, message):
        """By how many pixels the message and all that follows it are too tall for the chat's window."""
        measure = "(log, message) => log.scrollHeight - message.offsetTop - log.clientHeight"
        return max(0, self.chat(key).get_by_test_id("log").evaluate(measure, message.element_handle()))

    def overflow_of_play(self, key, message):
        """The same, from below the folded quotes at the message's top, which are only for reference."""
        measure = """message => {
            const quote = [...message.querySelectorAll(".expandable")].at(-1);
            return quote ? quote.getBoundingClientRect().bottom - message.getBoundingClientRect().top : 0;
        }"""
        return max(0, self.overflow(key, message) - message.evaluate(measure))

    def long_labels(self, message):
        """Those that take a second line here, and that Telegram would cut short."""
        wrapped = """labels => labels
            .filter(label => label.offsetHeight > 1.5 * parseFloat(getComputedStyle(label).lineHeight))
            .map(label => label.textContent)"""
        return message.get_by_test_id("label").evaluate_all(wrapped)

    def is_over(self, key=GROUP):
        return self.buttons(key, "rematch").count() > 0


@contextmanager
def chromium():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    assert path, "Chromium is not on the PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


@contextmanager
def demo(browser, width=1400, height=860, **options):
    """Fails afterwards if the bot complained of anything."""
    with (
        Process(*COMMAND, "demo", "--port", "0") as process,
        visit(browser, process.url(), width, height, **options) as screen,
    ):
        yield screen
        assert process.output.splitlines()[2:] == []


@contextmanager
def visit(browser, url, width=1400, height=860, **options):
    """Fails afterwards if the page complained of anything, or if anything sticks out sideways."""
    viewport = {"width": width, "height": height}
    with browser.new_context(viewport=viewport, reduced_motion="reduce", **options) as context:
        page, complaints = context.new_page(), []
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: complaints.append(error.message))
        page.on("console", lambda line: line.type == "error" and complaints.append(line.text))
        page.on("dialog", lambda dialog: (complaints.append(dialog.message), dialog.dismiss()))
        page.goto(url)
        (screen := Screen(page)).settle()
        yield screen
        boxes = page.locator("body, [data-testid=log]")
        assert not any(boxes.evaluate_all("boxes => boxes.map(box => box.scrollWidth > box.clientWidth)"))
        assert not complaints
