import json
from dataclasses import FrozenInstanceError
from pathlib import Path

import botocore.session
import pytest
from moto import mock_aws

from infra.config import Config, TelegramConfig, TwilioConfig, load_config
from infra.environment import ConfigError
from infra.http import Unreachable
from infra.standins.server import LoopbackServer
from infra.stores.base import StoreDown
from tests.infra.fakes import Scripted, modules_loaded_by

SECRETS = {
    "TELEGRAM_BOT_TOKEN": "123:hush-token",
    "TELEGRAM_WEBHOOK_SECRET": "hush-hook",
    "TWILIO_AUTH_TOKEN": "hush-auth",
}
PUBLIC = {"TELEGRAM_BOT_USERNAME": "@worse_bot", "TWILIO_ACCOUNT_SID": "AC123", "TWILIO_NUMBER": "+15005550006"}
BOTH = SECRETS | PUBLIC
DEPLOYED = PUBLIC | {"SSM_PREFIX": "/worse/prod", "AWS_REGION": "eu-west-1"}


def complaint(env):
    with pytest.raises(ConfigError) as caught:
        load_config(env)
    assert "\n" not in str(caught.value)
    assert "hush" not in str(caught.value)
    return str(caught.value)


def parameters(*names):
    return 200, {"Parameters": [{"Name": f"/worse/prod/{name}", "Value": SECRETS[name]} for name in names]}


@pytest.fixture
def ssm():
    with LoopbackServer(Scripted(parameters())) as server:
        server.transport.env = {"AWS_ENDPOINT_URL_SSM": server.url}
        yield server.transport


def test_nothing_set_gives_no_channel_and_a_local_file():
    expected = Config(
        None, None, None, None, None, Path("/home/ada/.local/share/couldbeworse.sqlite3"), frozenset(), True
    )
    assert load_config({"HOME": "/home/ada"}) == expected


def test_a_blank_variable_is_unset():
    names = [*BOTH, "TABLE_NAME", "SSM_PREFIX", "AFTER_DARK", "ALLOWED_CHATS", "SQLITE_PATH", "AWS_REGION"]
    assert load_config(dict.fromkeys(names, "")) == load_config(dict.fromkeys(names, " ")) == load_config({})


def test_both_channels_with_their_defaults():
    config = load_config(BOTH)
    assert config.telegram == TelegramConfig("123:hush-token", "worse_bot", "hush-hook", "https://api.telegram.org")
    assert config.twilio == TwilioConfig(
        "AC123", "hush-auth", "+15005550006", "https://api.twilio.com", "", 600, 3600, ("+1",)
    )


def test_everything_can_be_set():
    config = load_config(
        BOTH
        | {"TELEGRAM_API_URL": "http://127.0.0.1:8081/", "TWILIO_API_URL": "http://127.0.0.1:8082"}
        | {"TABLE_NAME": "games", "AWS_ENDPOINT_URL_DYNAMODB": "http://[::1]:8000", "AWS_DEFAULT_REGION": "eu-west-2"}
        | {
            "ALLOWED_CHATS": "-1002000000001, 42,",
            "AFTER_DARK": "Off",
            "TWILIO_WEBHOOK_URL": "https://a.example/sms/?x=1",
        }
        | {"SMS_DAILY_CAP_PER_NUMBER": "50", "SMS_DAILY_CAP": "0", "SMS_COUNTRY_CODES": "+1, 44,+44"}
    )
    sms = config.twilio
    assert (config.telegram.api_url, sms.api_url) == ("http://127.0.0.1:8081", "http://127.0.0.1:8082")
    assert (config.table_name, config.dynamodb_url, config.region) == ("games", "http://[::1]:8000", "eu-west-2")
    assert (config.allowed_chats, config.after_dark) == ({-1002000000001, 42}, False)
    assert (sms.number_cap, sms.daily_cap, sms.countries) == (50, 0, ("+1", "+44"))
    assert sms.webhook_url == "https://a.example/sms/?x=1"


def test_a_token_alone_is_enough_and_may_end_in_a_newline():
    assert load_config({"TELEGRAM_BOT_TOKEN": "123:abc\n"}).telegram == TelegramConfig("123:abc", "", "")


def test_settings_are_frozen_and_print_no_secret():
    config = load_config(BOTH)
    assert "hush" not in repr(config)
    assert "5005550006" not in repr(config)
    with pytest.raises(FrozenInstanceError):
        config.telegram.token = "other"


@pytest.mark.parametrize(
    ("env", "path"),
    [
        ({"XDG_DATA_HOME": "/data"}, "/data/couldbeworse.sqlite3"),
        ({"XDG_DATA_HOME": "not/absolute"}, "/home/ada/.local/share/couldbeworse.sqlite3"),
        ({"SQLITE_PATH": "games.db", "XDG_DATA_HOME": "/data"}, "games.db"),
        ({"SQLITE_PATH": "~/games.db"}, "/home/ada/games.db"),
    ],
)
def test_where_the_sqlite_file_goes(env, path):
    assert load_config({"HOME": "/home/ada", **env}).sqlite_path == Path(path)


@pytest.mark.parametrize("code", [1, 7, 20, 212, 27, 33, 353, 380, 41, 420, 44, 507, 55, 61, 679, 81, 852, 91, 971])
def test_the_default_country_is_that_of_the_bots_number(code):
    assert load_config(BOTH | {"TWILIO_NUMBER": f"+{code}55501234"}).twilio.countries == (f"+{code}",)


@pytest.mark.parametrize("name", ["TWILIO_ACCOUNT_SID", "TWILIO_AUTH_TOKEN", "TWILIO_NUMBER", "TELEGRAM_BOT_TOKEN"])
def test_a_half_set_channel_names_what_is_missing(name):
    assert complaint(BOTH | {name: ""}).startswith(f"{name} is not set")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("TELEGRAM_BOT_TOKEN", '"123:hush"'),
        ("TELEGRAM_BOT_TOKEN", "123:hush\nmore"),
        ("TELEGRAM_BOT_USERNAME", "123:hush"),
        ("TELEGRAM_WEBHOOK_SECRET", "hush+/="),
        ("TELEGRAM_API_URL", "127.0.0.1:8081"),
        ("TELEGRAM_API_URL", "http://127.0.0.1:hush"),
        ("TWILIO_ACCOUNT_SID", "AC/hush"),
        ("TWILIO_AUTH_TOKEN", "'hush'"),
        ("TWILIO_NUMBER", "500 555 0006"),
        ("TWILIO_API_URL", "http://127.0.0.1?hush"),
        ("TWILIO_WEBHOOK_URL", "https://"),
        ("SMS_DAILY_CAP", "-1"),
        ("SMS_DAILY_CAP_PER_NUMBER", "2.5"),
        ("SMS_COUNTRY_CODES", "US,GB"),
        ("ALLOWED_CHATS", "@friends"),
        ("ALLOWED_CHATS", ","),
        ("ALLOWED_CHATS", "+1 555 555 0101"),
        ("AFTER_DARK", "maybe"),
        ("TABLE_NAME", "my games"),
        ("AWS_ENDPOINT_URL_DYNAMODB", "http://[::1"),
        ("AWS_REGION", "EU West"),
        ("AWS_REGION", "eu-"),
    ],
)
def test_a_bad_value_is_named_and_not_quoted(name, value):
    assert complaint(BOTH | {name: value}).startswith(f"{name} must be ")


def test_deployed_secrets_are_decrypted_from_parameter_store():
    with mock_aws():
        client = botocore.session.get_session().create_client("ssm", "eu-west-1")
        for name, value in SECRETS.items():
            client.put_parameter(Name=f"/worse/prod/{name}", Value=value, Type="SecureString")
        config = load_config(DEPLOYED | {"SSM_PREFIX": "/worse/prod/"})
    assert (config.telegram, config.twilio) == (load_config(BOTH).telegram, load_config(BOTH).twilio)


@pytest.mark.parametrize(
    ("env", "asked"),
    [
        ({}, list(SECRETS)),
        ({"TELEGRAM_BOT_TOKEN": "9:mine"}, ["TELEGRAM_WEBHOOK_SECRET", "TWILIO_AUTH_TOKEN"]),
        ({"TELEGRAM_BOT_USERNAME": ""}, ["TWILIO_AUTH_TOKEN"]),
        ({"TWILIO_ACCOUNT_SID": "", "TWILIO_NUMBER": ""}, ["TELEGRAM_BOT_TOKEN", "TELEGRAM_WEBHOOK_SECRET"]),
    ],
)
def test_one_call_asks_for_what_is_needed_and_not_set(ssm, env, asked):
    ssm.answers = [parameters(*asked)]
    load_config(DEPLOYED | ssm.env | env)
    assert [json.loads(request.body)["Names"] for request in ssm.requests] == [[f"/worse/prod/{n}" for n in asked]]


def test_with_nothing_missing_botocore_is_not_even_imported(ssm):
    modules = modules_loaded_by(f"from infra.config import load_config; load_config({DEPLOYED | SECRETS | ssm.env})")
    assert "infra.config" in modules
    assert "botocore" not in modules
    assert ssm.requests == []


def test_a_missing_parameter_is_named(ssm):
    ssm.answers = [parameters("TELEGRAM_BOT_TOKEN", "TWILIO_AUTH_TOKEN")]
    assert complaint(DEPLOYED | ssm.env).endswith("has no /worse/prod/TELEGRAM_WEBHOOK_SECRET")


def test_a_prefix_that_is_malformed_or_forbidden_is_a_mistake_in_the_settings(ssm):
    ssm.answers = [(400, {"__type": "AccessDeniedException"})]
    assert "may not read" in complaint(DEPLOYED | ssm.env)
    assert complaint(DEPLOYED | ssm.env | {"SSM_PREFIX": "worse prod"}).startswith("SSM_PREFIX must be")


@pytest.mark.parametrize("answer", [(500, {"__type": "InternalServerError"}), Unreachable(), (200, b"<html>")])
def test_an_outage_is_a_passing_fault(ssm, answer):
    ssm.answers = [answer]
    with pytest.raises(StoreDown, match="SSM"):
        load_config(DEPLOYED | ssm.env)
    assert len(ssm.requests) <= 2


@pytest.mark.parametrize(("value", "wanted"), [("", True), ("on", True), ("off", False)])
def test_secret_moves_in_the_group_are_on_unless_turned_off(value, wanted):
    assert load_config({"EPHEMERAL_MOVES": value}).ephemeral_moves is wanted
