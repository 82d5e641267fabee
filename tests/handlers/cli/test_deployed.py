"""`--deployed` finds the table and the settings that `make deploy` left, with none of them in the environment."""

import json
import os

import pytest

from handlers.cli.store_advice import mend_store
from infra.config import load_config
from infra.deploy.account import Account, Stack
from infra.deploy.webhooks import TelegramHook
from infra.environment import Environment
from infra.stores.base import StoreDown
from tests.dynamo import TABLE_NAME, moto_table
from tests.handlers.cli.kit import ACCOUNT_SID, AUTH_TOKEN, BOT, NUMBER, TOKEN
from tests.handlers.cli.tables import Friends


@pytest.fixture
def account(monkeypatch):
    monkeypatch.setenv("STAGE", TABLE_NAME.removeprefix("couldbeworse-"))
    with moto_table():
        yield Account(Environment(os.environ))


def test_a_game_goes_up_is_shown_there_and_comes_down(cli, account, tmp_path):
    friends = Friends("Ada", "Bo")
    friends.begin("trail")
    assert "from the SQLite file" in cli("export", tmp_path / "up").out
    assert "no game" in cli("show", "--deployed", friends.group.id).complaint(1)
    assert f"into the DynamoDB table {TABLE_NAME}" in cli("import", "--deployed", tmp_path / "up").out
    assert json.loads(cli("show", "--deployed", friends.group.id).out) == friends.shown()
    assert "from the DynamoDB table" in cli("export", "--deployed", tmp_path / "down").out
    assert "0 new, 0 replaced" in cli("import", tmp_path / "down").out


def test_the_doctor_checks_the_deployed_settings_and_not_this_shells(cli, account, telegram, twilio, monkeypatch):
    sms = {"TWILIO_ACCOUNT_SID": ACCOUNT_SID, "TWILIO_AUTH_TOKEN": AUTH_TOKEN, "TWILIO_NUMBER": NUMBER}
    account.store({"TELEGRAM_BOT_TOKEN": TOKEN, **sms})
    monkeypatch.setenv("TELEGRAM_BOT_TOKEN", "1:another-bot")
    for name in sms:
        monkeypatch.delenv(name)
    report = cli("doctor", "--deployed").out
    for fact in (f"belongs to @{BOT}", f"{TABLE_NAME} answers", "Twilio account: active", "deployed bot hears nothing"):
        assert fact in report


def test_a_stage_that_was_never_deployed_is_named(cli, account, monkeypatch, tmp_path):
    monkeypatch.setenv("STAGE", "other")
    assert "couldbeworse-other is not deployed" in cli("doctor", "--deployed").complaint(1)
    assert "STAGE" in cli("export", "--deployed", tmp_path / "backup").complaint(1)
    monkeypatch.delenv("AWS_DEFAULT_REGION")
    assert "AWS_REGION is not set" in cli("show", "--deployed", -100).complaint(1)


@pytest.mark.parametrize(
    ("reason", "mend"),
    [("NoCredentialsError", "AWS_PROFILE"), ("ExpiredTokenException", "Sign in"), ("ReadTimeoutError", "network")],
)
def test_awss_name_for_a_fault_comes_with_what_to_do(reason, mend):
    assert mend in mend_store(StoreDown(f"DynamoDB Scan on NoRegion-games failed: {reason}"))


@pytest.mark.parametrize(
    ("registered", "is_astray"), [("https://ours.example/", False), ("https://old.example/", True)]
)
def test_the_doctor_notices_a_webhook_that_leads_elsewhere(cli, account, telegram, monkeypatch, registered, is_astray):
    account.store({"TELEGRAM_BOT_TOKEN": TOKEN})
    monkeypatch.setattr(Account, "stack", lambda _: Stack({"telegram": "https://ours.example/"}, owns_table=True))
    TelegramHook(load_config(os.environ).telegram).api.set_webhook(registered, "secret")
    assert ("old.example instead, so this bot hears nothing" in cli("doctor", "--deployed").out) == is_astray
