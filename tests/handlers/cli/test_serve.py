"""`serve` in real processes, against the stand-ins."""

import json
import os
import pty
import signal
from urllib.parse import urlsplit

import pytest
import urllib3

from handlers.cli.serve.sms_listener import MAX_BODY_BYTES
from handlers.dispatch.menus import menus
from infra.languages import language, shipped
from infra.standins.events import body_of
from tests.handlers.cli.kit import AUTH_TOKEN, BOT, COMMAND, TOKEN, Process, eventually

READY = "Ctrl-C stops"
PHONE = "+15555550101"
WEBHOOK = {"url": "https://deployed.example/private-path"}


def serving(*arguments, **options):
    return Process(*COMMAND, "serve", "--sms-port", "0", *arguments, **options)


def post(url, body=b"", headers=None, method="POST"):
    return urllib3.request(method, url, body=body, headers=headers, retries=False)


def text(twilio, url, words, public_url=None):
    event = twilio.text(PHONE, words, url=public_url or url)
    headers = {name: event["headers"][name] for name in ("content-type", "x-twilio-signature")}
    reply = post(url, body_of(event), headers)
    headers = {"content-type": reply.headers["content-type"]}
    twilio.finish(event, {"statusCode": reply.status, "headers": headers, "body": reply.data.decode()})
    return reply.status


def heard(twilio):
    return " ".join(one.body for one in twilio.texts(PHONE) if one.outbound)


def test_a_game_survives_a_kill_and_a_stop_and_is_played_to_its_end(cli, telegram):
    ada, bo = telegram.add_user("Ada"), telegram.add_user("Bo")
    group = telegram.add_group("Game night", [ada, bo])

    def shown():
        return json.loads(cli("show", group.id).out or "{}")

    def say(user, words):
        telegram.queue(telegram.say(user, words, group))

    def up():
        return {"Ada": ada, "Bo": bo}[shown()["waiting_for"][0]]

    for user, words in ((ada, "/new trail turns"), (bo, "/join"), (ada, "/begin")):
        say(user, words)
    with serving() as bot:
        eventually(lambda: shown().get("phase") == "guess")
        assert bot.stop(signal.SIGKILL) == -signal.SIGKILL

    first = up()
    say(first, "/pass")  # while nothing is running
    with serving() as bot:
        eventually(lambda: up() is not first)
        assert bot.stop(signal.SIGTERM) == 0
        assert bot.output.endswith("Stopped.\n")
        assert TOKEN not in bot.output

    assert up() is not first
    say(ada, "/finish")
    with serving() as bot:
        eventually(lambda: shown()["phase"] == "over")
    assert [player["name"] for player in shown()["players"]] == ["Ada", "Bo"]


def test_it_finds_its_name_sets_its_menus_answers_taps_and_runs_the_clock(cli, telegram):
    ada, onlooker = telegram.add_user("Ada"), telegram.add_user("Bo")
    group = telegram.add_group("Game night", [ada, onlooker])
    with serving() as bot:
        bot.says(f"https://t.me/{BOT}")
        telegram.queue(telegram.say(ada, f"/new@{BOT} worst", group))
        lobby = eventually(lambda: [message for message in telegram.messages(group.id) if message.buttons])[0]
        leave = next(
            button for row in lobby.buttons for button in row if button.get("callback_data", "").startswith("leave|")
        )
        telegram.queue(telegram.tap(onlooker, lobby, leave["callback_data"]))
        assert eventually(lambda: telegram.answers)[0]["text"]
        eventually(lambda: cli("doctor").code == 0)
        assert bot.stop(signal.SIGINT) == 0
    assert len(telegram.commands["all_group_chats"]) == len(menus(language()).group)
    assert telegram.commands["all_private_chats"]


def test_twilio_alone_works_and_the_listener_refuses_what_is_not_a_text(twilio):
    with serving() as bot:
        url = bot.url()
        assert text(twilio, f"{url}sms?key=a%20b", "NEW TRAIL Ada") == 200
        eventually(lambda: "JOIN" in heard(twilio))
        assert post(url, b"Body=hi", {"x-twilio-signature": "forged"}).status == 403
        assert post(url, headers={"content-length": str(MAX_BODY_BYTES + 1)}).status == 413
        assert post(url, headers={"content-length": "-1"}).status == 400
        assert post(url, method="GET").status == 405
        assert bot.stop(signal.SIGTERM) == 0
        assert not [secret for secret in (PHONE, AUTH_TOKEN, "Traceback") if secret in bot.output]
    with serving("--sms-port", str(urlsplit(url).port), env={"TWILIO_WEBHOOK_URL": "https://tunnel.example/"}) as bot:
        assert text(twilio, bot.url(), "STATUS", "https://tunnel.example/") == 200
        eventually(lambda: "Ada" in twilio.texts(PHONE)[-1].body)


def test_a_dropped_prompt_is_reported_to_the_listener_and_doctor_names_the_cause(cli, twilio):
    with serving() as bot:
        text(twilio, f"{bot.url()}sms?key=a%20b", "SOLO")
        prompt = eventually(lambda: [one for one in twilio.texts(PHONE) if one.status_callback])[0]
        event = twilio.status_callback(prompt, "undelivered", 30034)
        headers = {name: event["headers"][name] for name in ("content-type", "x-twilio-signature")}

        assert prompt.status_callback.startswith(bot.url())
        assert post(prompt.status_callback.partition("#")[0], body_of(event), headers).status == 200
        assert "10DLC" in cli("doctor").out
        assert bot.stop(signal.SIGTERM) == 0
    assert PHONE not in bot.output


def test_it_warns_of_what_would_leave_texts_unanswered(twilio):
    with serving(env={"TWILIO_AUTH_TOKEN": "revoked"}) as bot:
        bot.says("Warning: Twilio account: .*TWILIO_AUTH_TOKEN")
        assert [text(twilio, bot.url(), "MENU") for _ in range(2)] == [403, 403]
        assert bot.stop(signal.SIGTERM) == 0
    assert bot.output.count("TWILIO_WEBHOOK_URL") == 1


def test_a_webhook_is_taken_over_only_on_request(telegram):
    telegram.webhook = WEBHOOK
    with serving() as bot:
        assert bot.wait() == 1
    [line] = bot.output.splitlines()
    assert all(words in line for words in ("deployed.example", "--take-over", "make deploy"))
    assert "private-path" not in line
    assert telegram.webhook == WEBHOOK

    with serving("--take-over") as bot:
        bot.says(READY)
    assert "make deploy" in bot.output
    assert telegram.webhook is None


@pytest.mark.parametrize(("answer", "then", "webhook"), [(b"y\n", READY, None), (b"\n", "left as it is", WEBHOOK)])
def test_on_a_terminal_it_asks(telegram, answer, then, webhook):
    telegram.webhook = WEBHOOK
    keyboard, terminal = pty.openpty()
    with serving(stdin=terminal) as bot:
        bot.says(r"Take over\?")
        os.write(keyboard, answer)
        bot.says(then)
    os.close(keyboard)
    os.close(terminal)
    assert telegram.webhook == webhook


def refusal(code, *arguments, **env):
    with serving(*arguments, env=env) as bot:
        assert bot.wait() == code
    [line] = bot.output.splitlines()
    assert TOKEN not in line
    return line


def test_a_missing_setting_is_named():
    assert "TELEGRAM_BOT_TOKEN is not set" in refusal(2)
    assert "TWILIO_AUTH_TOKEN and TWILIO_NUMBER" in refusal(2, TWILIO_ACCOUNT_SID="AC1")


def test_a_start_that_fails_leaves_a_deployed_webhook_alone(telegram, twilio, taken_port, dead_url, tmp_path):
    telegram.webhook = WEBHOOK
    assert "check TELEGRAM_BOT_TOKEN" in refusal(1, "--take-over", TELEGRAM_BOT_TOKEN="1:revoked")
    assert "Telegram did not answer" in refusal(1, "--take-over", TELEGRAM_API_URL=dead_url)
    assert "SQLite file" in refusal(1, "--take-over", SQLITE_PATH=str(tmp_path))
    assert f"port {taken_port}" in refusal(1, "--take-over", "--sms-port", str(taken_port))
    assert telegram.webhook == WEBHOOK


def test_a_limit_on_the_menus_stops_no_start_and_a_restart_sets_none_again(telegram):
    def changes():
        return sum(call.method.startswith("setMy") and call.status == 200 for call in telegram.calls)

    telegram.fail("setMyDescription", 429, "Too Many Requests: retry after 1", retry_after=1)
    for _ in range(2):
        with serving() as bot:
            bot.says(READY)
            eventually(lambda: changes() >= 4 * len(shipped()))
    assert changes() == 4 * len(shipped())
