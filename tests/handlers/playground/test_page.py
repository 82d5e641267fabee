"""What the page makes of each kind of message, in Chromium, with the fake bot behind it."""

import pytest
from playwright.sync_api import expect

from tests.handlers.cli.browsing import ADA, BO, CY, GROUP, PHONE, PHONE_SCREEN, visit

pytestmark = pytest.mark.browser


@pytest.fixture
def screen(browser, page):
    with visit(browser, page.url, *PHONE_SCREEN, permissions=["clipboard-read", "clipboard-write"]) as opened:
        yield opened


def button(screen, data, chat=GROUP):
    return screen.chat(chat).locator(f"[data-callback={data}]").last


def test_each_player_sees_and_taps_only_their_own_ephemeral_message(screen):
    screen.say(GROUP, "/menu")
    screen.click(button(screen, "whisper"))
    screen.say(GROUP, "/later")
    secret = screen.chat(GROUP).locator("[data-only-for]")
    expect(secret.get_by_test_id("only-for")).to_contain_text("Ada")
    screen.play_as(BO)
    expect(secret).to_have_count(0)
    screen.play_as(ADA)
    expect(screen.messages(GROUP).nth(-2)).to_have_attribute("data-only-for", ADA)
    screen.click(button(screen, "hush"))
    expect(secret).to_have_count(0)


def test_a_server_without_ephemeral_messages_posts_them_to_everyone(screen):
    screen.control("ephemeral").uncheck()
    screen.say(GROUP, "/menu")
    screen.click(button(screen, "whisper"))
    screen.play_as(BO)
    expect(screen.messages(GROUP).last).to_contain_text("Psst")


def test_a_silent_message_says_so_and_a_deleted_one_goes(screen):
    screen.say(GROUP, "/menu")
    expect(screen.messages(GROUP).last.get_by_test_id("silent")).to_be_visible()
    screen.click(button(screen, "remove"))
    expect(screen.messages(GROUP)).to_have_count(1)
    expect(screen.part("silent")).to_have_count(0)


def test_a_photo_is_uncovered_before_it_is_enlarged_and_its_buttons_work(screen):
    screen.say(GROUP, "/reveal")
    frame = screen.part("photo-frame")
    expect(frame).to_have_attribute("data-revealed", "false")
    frame.click()
    expect(frame).to_have_attribute("data-revealed", "true")
    expect(screen.part("photo-viewer")).to_be_hidden()
    screen.page.locator("[data-copy]").click()
    expect(screen.part("toast")).to_contain_text("<b>I won</b>")
    assert screen.page.evaluate("() => navigator.clipboard.readText()") == "<b>I won</b>"
    screen.click(button(screen, "next"))
    expect(screen.messages(GROUP).last).to_contain_text("Your turn")


def test_a_long_quote_fits_one_screen_only_while_it_is_folded(screen):
    screen.say(GROUP, "/html <blockquote expandable>{}</blockquote>".format("\n".join(map(str, range(40)))))
    message = screen.messages(GROUP).last
    assert screen.chat(GROUP).get_by_test_id("log").bounding_box()["height"] == 560
    assert message.locator("blockquote > div").bounding_box()["height"] == 3 * 19
    assert screen.overflow(GROUP, message) == 0
    message.get_by_test_id("quote-toggle").click()
    assert screen.overflow(GROUP, message) > 200


def test_a_label_that_telegram_would_cut_short_is_found(screen, page, bot):
    screen.say(GROUP, "/menu")
    row = [{"text": text, "callback_data": "x"} for text in ("Short", "Far too long for half a row")]
    bot.send(bot.updates[-1]["message"]["chat"]["id"], "Labels", reply_markup={"inline_keyboard": [row]})
    expect(screen.messages(GROUP).last).to_contain_text("Labels")
    assert screen.long_labels(screen.messages(GROUP).last) == ["Far too long for half a row"]


def test_each_line_takes_its_own_direction(screen):
    screen.say(GROUP, "/html <b>علي</b> فاز\n<i>Ada</i> came second, a long way behind\n<u>שרה</u>")
    message = screen.messages(GROUP).last
    arabic, english, hebrew = (message.locator(tag).bounding_box()["x"] for tag in "biu")
    assert english == message.get_by_test_id("text").bounding_box()["x"]
    assert min(arabic, hebrew) > english + 150


def test_a_players_language_goes_with_their_next_message(browser, page, bot, monkeypatch):
    for module in ("actions", "snapshot"):
        monkeypatch.setattr(f"handlers.cli.playground.{module}.shipped", lambda: {"en": "English", "es": "Español"})
    with visit(browser, page.url, *PHONE_SCREEN) as screen:
        screen.set_language(BO, "es")
        for player, code in ((BO, "es"), (CY, "en")):
            screen.play_as(player)
            expect(screen.part("language")).to_have_value(code)
            screen.say(GROUP, "/hello")
            assert bot.updates[-1]["message"]["from"]["language_code"] == code


def test_the_yellow_buttons_act_for_whoever_is_in_front(browser, page):
    with visit(browser, page.url) as screen:
        screen.click(screen.chat(CY).get_by_test_id("start"))
        screen.click(screen.control("starter-solo"))
        screen.control("add-player").click()
        screen.part("player-name").fill("Di")
        screen.click(screen.part("player-confirm"))
        screen.click(screen.control("starter-trail"))
        screen.click(screen.control("add-phone"))
        screen.click(screen.control("starter-worst"))
    said = [page.lines(chat)[-2:-1] for chat in (ADA, CY, "player-4", PHONE)]
    assert said == [[], ["/solo"], ["/new trail"], ["NEW WORST BOTS"]]


def test_focus_follows_play_and_old_buttons_are_reached_only_by_arrow(screen):
    keys = screen.page.keyboard
    screen.say(GROUP, "/menu")
    button(screen, "next").focus()
    for count in (3, 4, 5):
        keys.press("Enter")
        expect(screen.messages(GROUP)).to_have_count(count)
        expect(button(screen, "next")).to_be_focused()
    screen.chat(GROUP).get_by_test_id("log").focus()
    keys.press("Tab")
    expect(button(screen, "next")).to_be_focused()
    keys.press("ArrowUp")
    keys.press("Tab")
    expect(screen.messages(GROUP).nth(-2).locator("[data-callback=wave]")).to_be_focused()
    keys.press("Enter")  # which takes that message's buttons away
    screen.part("alert-ok").click()
    expect(button(screen, "next")).to_be_focused()


@pytest.mark.parametrize("size", [(320, 568), (390, 664), (568, 320), (664, 390), (844, 390), (800, 900)])
def test_no_control_is_cut_off_and_the_chat_keeps_most_of_a_phones_screen(browser, page, size):
    with visit(browser, page.url, *size) as screen:
        for control in screen.page.locator(".top :is(button, label, time), .bar button").filter(visible=True).all():
            expect(control).to_be_in_viewport(ratio=0.99)
            assert control.evaluate("node => node.scrollWidth <= node.clientWidth")
        screen.say(GROUP, "/menu")
        assert screen.chat(GROUP).get_by_test_id("log").bounding_box()["height"] > size[1] / 2


def test_turning_the_phone_keeps_the_newest_buttons_in_view(screen):
    screen.say(GROUP, "word " * 300)
    screen.say(GROUP, "/menu")
    for width, height in ((664, 340), PHONE_SCREEN):
        screen.page.set_viewport_size({"width": width, "height": height})
        expect(button(screen, "next")).to_be_in_viewport(ratio=0.99)
