import json
import os
import time

import botocore.session
import pytest

from handlers.hosting.wiring import wired
from handlers.ports.app import App
from infra.config import load_config
from infra.records.keys import HEARTBEAT
from infra.records.uptime import Heartbeat
from infra.standins.server import LoopbackServer
from infra.stores.base import Item
from infra.twilio.retries import RETRY_SETTINGS
from tests.dynamo import REGION, TABLE_NAME, moto_table
from tests.handlers.cli.kit import AUTH_TOKEN, BOT, NUMBER, TOKEN
from tests.standins.twilio import MessagingService

HOOK = "https://user:hunter2@bot.example/hook"


def clock_ran(seconds_ago=0):
    app = wired(App(load_config(os.environ)))
    app.repository.overwrite(HEARTBEAT, Heartbeat(int(time.time()) - seconds_ago))
    return app


@pytest.fixture
def problems(cli):
    """Each problem's line, with the next one, which says how to mend it."""

    def run():
        code, report, errors = cli("doctor")
        assert not errors
        assert not [secret for secret in (TOKEN, AUTH_TOKEN, NUMBER, "hunter2") if secret in report]
        lines = report.splitlines()
        found = [f"{line} {lines[at + 1].strip()}" for at, line in enumerate(lines) if line.startswith("PROBLEM")]
        assert code == bool(found)
        return found

    return run


@pytest.fixture
def deployed(telegram, twilio, monkeypatch):
    """A healthy deployment, whose secrets are only in SSM."""
    with moto_table():
        ssm = botocore.session.get_session().create_client("ssm", REGION)
        secrets = {"TELEGRAM_BOT_TOKEN": TOKEN, "TELEGRAM_WEBHOOK_SECRET": "hunter2", "TWILIO_AUTH_TOKEN": AUTH_TOKEN}
        for name, value in secrets.items():
            ssm.put_parameter(Name=f"/games/{name}", Value=value, Type="SecureString")
            monkeypatch.delenv(name, raising=False)
        for name, value in {"TABLE_NAME": TABLE_NAME, "SSM_PREFIX": "/games", "TELEGRAM_BOT_USERNAME": BOT}.items():
            monkeypatch.setenv(name, value)
        app = clock_ran()
        app.telegram.set_webhook(HOOK, "hunter2")
        twilio.sms_url = HOOK + RETRY_SETTINGS
        yield app


def test_a_healthy_deployment_has_every_part_checked(cli, deployed, problems):
    assert problems() == []
    subjects = [line[2:].split(":")[0].strip() for line in cli("doctor").out.splitlines() if line.startswith("ok")]
    assert subjects == [
        *("Token", "Webhook", "Webhook's last error", "Table", "Clock"),
        *("Twilio account", "Twilio number", "Twilio webhook"),
    ]


def test_a_deployment_needs_its_webhook_with_every_kind_of_update(deployed, telegram, problems):
    telegram.webhook["allowed_updates"] = ["message"]
    [problem] = problems()
    assert "not for edited_message or callback_query" in problem
    telegram.webhook = None
    [problem] = problems()
    assert "none is registered" in problem
    assert "make deploy" in problem


@pytest.mark.parametrize(
    ("error", "age", "waiting", "mend"),
    [("403 Forbidden", 60, 0, "secret"), ("502 Bad Gateway", 7200, 4, "CloudWatch"), ("502 Bad Gateway", 7200, 0, "")],
)
def test_the_webhooks_last_error_counts_until_it_has_passed(deployed, problems, monkeypatch, error, age, waiting, mend):
    class Troubled:
        def request(self, method, url, headers, body):
            info = {"url": HOOK, "pending_update_count": waiting, "last_error_date": int(time.time()) - age}
            result = {"username": BOT} if url.endswith("getMe") else info | {"last_error_message": error}
            return 200, json.dumps({"ok": True, "result": result}).encode()

    with LoopbackServer(Troubled()) as server:
        monkeypatch.setenv("TELEGRAM_API_URL", server.url)
        assert [error in problem and mend in problem for problem in problems()] == ([True] if mend else [])


def test_a_missing_table_or_secret_is_named(deployed, problems, monkeypatch):
    monkeypatch.setenv("TABLE_NAME", "another")
    monkeypatch.setenv("SSM_PREFIX", "/another")
    settings, table = problems()
    assert "/another/TELEGRAM_BOT_TOKEN" in settings
    assert "Check TABLE_NAME and AWS_REGION" in table


def test_a_clock_that_has_stopped_or_fallen_behind(deployed, problems):
    deployed.store.restore(Item("table/stuck", 1, b"", due=int(time.time()) - 3600))
    [problem] = problems()
    assert "late for 1 table" in problem
    clock_ran(seconds_ago=3 * 3600)
    [problem] = problems()
    assert "3 hours ago" in problem
    assert "make deploy" in problem


def test_serve_needs_no_webhook_and_a_running_clock(telegram, problems, sqlite_path):
    [problem] = problems()
    assert "Start `couldbeworse serve`" in problem
    assert not sqlite_path.exists()
    app = clock_ran()
    assert problems() == []
    app.telegram.set_webhook(HOOK, "hunter2")
    [problem] = problems()
    assert "--take-over" in problem


@pytest.mark.parametrize(
    ("name", "value", "said"),
    [
        ("TELEGRAM_BOT_TOKEN", "1:revoked", "@BotFather"),
        ("TELEGRAM_BOT_USERNAME", "OtherBot", f"Set TELEGRAM_BOT_USERNAME to {BOT}"),
        ("TWILIO_AUTH_TOKEN", "revoked", "Twilio rejected the account"),
        ("TWILIO_NUMBER", "+15555550199", "not one of this Twilio account's numbers"),
        ("TWILIO_WEBHOOK_URL", "https://elsewhere.example/", "signatures are refused"),
    ],
)
def test_one_wrong_setting_is_one_problem(telegram, twilio, problems, monkeypatch, name, value, said):
    clock_ran()
    twilio.sms_url = f"{HOOK}#rc=3&rt=5000&rp=all"
    monkeypatch.setenv(name, value)
    [problem] = problems()
    assert said in problem


@pytest.mark.parametrize("url", ["", HOOK, f"{HOOK}#rc=3&rp=ct", f"{HOOK}#rc=0&rt=5000&rp=all", f"{HOOK}#rc=3&rp=all"])
def test_twilio_must_have_a_webhook_that_retries(twilio, problems, url):
    clock_ran()
    twilio.sms_url = url
    [problem] = problems()
    assert RETRY_SETTINGS in problem


@pytest.mark.parametrize(
    ("service", "said"),
    [
        (MessagingService(), "nowhere"),
        (MessagingService("https://other.example/" + RETRY_SETTINGS), "defer"),
        (MessagingService(HOOK), RETRY_SETTINGS),
        (MessagingService(HOOK + RETRY_SETTINGS), None),
        (MessagingService(defers_to_number=True), None),
        (MessagingService(has_number=False), None),
    ],
)
def test_a_messaging_service_must_not_keep_texts_from_the_bot(twilio, problems, service, said):
    clock_ran()
    twilio.sms_url, twilio.service = HOOK + RETRY_SETTINGS, service
    assert [said in problem for problem in problems()] == ([True] if said else [])


def test_a_twiml_app_must_not_keep_texts_from_the_bot(twilio, problems):
    clock_ran()
    twilio.sms_url = HOOK + RETRY_SETTINGS
    twilio.use_application("https://other.example/")
    [problem] = problems()
    assert "TwiML App" in problem


def test_no_channel_at_all_is_a_problem(problems):
    clock_ran()
    [problem] = problems()
    assert "TELEGRAM_BOT_TOKEN" in problem
