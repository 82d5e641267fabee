import boto3
import pytest
from moto import mock_aws

from handlers.dispatch.menus import menus
from infra.config import load_config
from infra.languages import ENGLISH, language, shipped
from infra.standins.server import LoopbackServer
from infra.twilio.retries import RETRY_SETTINGS
from tests.dynamo import KEEPS_ITS_SESSION, REGION, TIME_TO_LIVE, dynamo_client
from tests.infra.deploy.host import (
    AUTH_TOKEN,
    NAME,
    NUMBER,
    SID,
    SMS_URL,
    TELEGRAM,
    TELEGRAM_URL,
    TOKEN,
    TWILIO,
    USERNAME,
    Host,
)
from tests.infra.fakes import Scripted
from tests.standins.telegram import FullTelegram
from tests.standins.twilio import FullTwilio, MessagingService


@pytest.fixture
def lambda_api(monkeypatch):
    """moto does not know an account's limits."""
    with LoopbackServer(Scripted(concurrency_of(1000))) as server:
        monkeypatch.setenv("AWS_ENDPOINT_URL_LAMBDA", server.url)
        yield server.transport


def concurrency_of(limit):
    return 200, {"AccountLimit": {"ConcurrentExecutions": limit, "UnreservedConcurrentExecutions": limit}}


@pytest.fixture
def host(capsys, lambda_api):
    telegram, twilio = FullTelegram(TOKEN, USERNAME), FullTwilio(SID, AUTH_TOKEN, NUMBER)
    with mock_aws(config=KEEPS_ITS_SESSION), LoopbackServer(telegram) as bot_api, LoopbackServer(twilio) as twilio_api:
        yield Host(telegram, twilio, {"TELEGRAM_API_URL": bot_api.url, "TWILIO_API_URL": twilio_api.url}, capsys)


def test_it_reads_a_settings_file_and_says_what_strangers_could_cost(host, tmp_path):
    (path := tmp_path / "bot.env").write_text("".join(f"{name}={value}\n" for name, value in TWILIO.items()))
    host.deploys(SETTINGS_FILE=str(path))
    assert ("Set SMS_HOSTS" in host.out, "$44.28 a day" in host.out) == (True, True)


def test_a_token_is_all_that_a_first_deploy_needs(host):
    host.deploys(**TELEGRAM)

    assert host.packages == 1
    assert host.osls.runs[0][0] == ["deploy", "--stage", "prod", "--region", REGION]
    assert host.osls.env["TELEGRAM_BOT_USERNAME"] == USERNAME
    assert host.parameters("Type") == {"TELEGRAM_BOT_TOKEN": "SecureString", "TELEGRAM_WEBHOOK_SECRET": "SecureString"}
    assert host.telegram.webhook["url"] == TELEGRAM_URL
    assert host.telegram.profiles.keys() == {"", *shipped()} - {ENGLISH}
    for code, profile in host.telegram.profiles.items():
        group, private = (
            tuple((entry["command"], entry["description"]) for entry in profile.commands[scope])
            for scope in ("all_group_chats", "all_private_chats")
        )
        assert (group, private, profile.description, profile.short_description) == menus(language(code))
    assert host.twilio.calls == []
    assert all(f"[{step}/5]" in host.out for step in range(1, 6))
    assert host.out.endswith(f"https://t.me/{USERNAME}\n")


def test_the_functions_find_the_secrets_that_the_services_were_given(host):
    host.deploys(**TELEGRAM, **TWILIO)

    config = load_config(host.osls.env | {"SSM_PREFIX": "/couldbeworse/prod"})

    assert (config.telegram.token, config.twilio.auth_token) == (TOKEN, AUTH_TOKEN)
    assert config.telegram.webhook_secret == host.telegram.webhook["secret_token"]
    assert len(config.telegram.webhook_secret) >= 32


def test_sms_can_be_deployed_alone_and_twilio_is_told_to_retry(host):
    host.deploys(**TWILIO)

    assert host.twilio.sms_url == SMS_URL + RETRY_SETTINGS
    assert host.osls.env["TELEGRAM_BOT_USERNAME"] == ""
    assert host.parameters().keys() == TWILIO.keys()
    assert host.out.endswith(f"sms:{NUMBER}\n")


def test_no_secret_is_shown_or_handed_to_osls(host):
    host.deploys(**TELEGRAM, **TWILIO, TELEGRAM_WEBHOOK_SECRET="my-own-secret")

    assert host.telegram.webhook["secret_token"] == "my-own-secret"
    for secret in (TOKEN, AUTH_TOKEN, "my-own-secret"):
        assert secret not in host.out + host.err + repr(host.osls.runs)


def test_a_second_run_with_no_variables_changes_nothing(host):
    host.deploys(**TELEGRAM, **TWILIO, ALLOWED_CHATS="-100,7", AFTER_DARK="off", ALARM_EMAIL="host@example.com")
    values, versions, webhook = host.parameters(), host.parameters("Version"), host.telegram.webhook

    host.deploys()

    assert (host.parameters(), host.parameters("Version"), host.telegram.webhook) == (values, versions, webhook)
    assert host.osls.runs[1] == host.osls.runs[0]
    assert (host.osls.env["ALLOWED_CHATS"], host.osls.env["TWILIO_NUMBER"]) == ("-100,7", NUMBER)
    assert host.osls.env["KEPT_TABLE"] == ""
    assert "ALLOWED_CHATS" in host.out


def test_a_new_secret_changes_the_stack_so_that_warm_functions_let_go_of_the_old(host):
    host.deploys(**TELEGRAM)
    secret, version = host.telegram.webhook["secret_token"], host.osls.env["SECRETS_VERSION"]

    host.deploys(UNSET="TELEGRAM_WEBHOOK_SECRET")

    assert host.telegram.webhook["secret_token"] == host.parameters()["TELEGRAM_WEBHOOK_SECRET"] != secret
    assert host.osls.env["SECRETS_VERSION"] != version


def test_unset_opens_the_bot_to_all_and_turns_sms_off(host):
    host.deploys(**TELEGRAM, **TWILIO, ALLOWED_CHATS="-100")

    host.deploys(UNSET="ALLOWED_CHATS,TWILIO")

    assert host.parameters().keys() == {"TELEGRAM_BOT_TOKEN", "TELEGRAM_WEBHOOK_SECRET"}
    assert not host.osls.env.keys() & {"ALLOWED_CHATS", *TWILIO}
    assert host.twilio.sms_url == ""
    assert host.telegram.webhook["url"] == TELEGRAM_URL


def test_a_failed_deploy_registers_and_forgets_nothing_and_can_be_run_again(host):
    host.deploys(**TELEGRAM, ALLOWED_CHATS="-100")
    host.osls.broken = True

    assert host.run(**TWILIO, UNSET="ALLOWED_CHATS") == 1
    assert host.twilio.sms_url == ""
    assert host.parameters()["ALLOWED_CHATS"] == "-100"

    host.osls.broken = False
    host.deploys()
    assert host.twilio.sms_url.startswith(SMS_URL)


@pytest.mark.parametrize(
    ("env", "named"),
    [
        ({}, "TELEGRAM_BOT_TOKEN"),
        ({"TELEGRAM_BOT_TOKEN": "4242:revoked-token"}, "TELEGRAM_BOT_TOKEN"),
        (TWILIO | {"TWILIO_AUTH_TOKEN": "revoked-token"}, "TWILIO_AUTH_TOKEN"),
        (TWILIO | {"TWILIO_NUMBER": "+15005550007"}, "TWILIO_NUMBER"),
        (TELEGRAM | {"TWILIO_NUMBER": NUMBER}, "TWILIO_ACCOUNT_SID"),
        (TELEGRAM | {"ALLOWED_CHATS": "my friends"}, "ALLOWED_CHATS"),
        (TELEGRAM | {"ALARM_EMAIL": "me"}, "ALARM_EMAIL"),
        (TELEGRAM | {"STAGE": "My Stage"}, "STAGE"),
        (TELEGRAM | {"UNSET": "EVERYTHING"}, "UNSET"),
        (TELEGRAM | {"UNSET": "AFTER_DARK", "AFTER_DARK": "off"}, "AFTER_DARK"),
    ],
)
def test_a_wrong_setting_is_named_before_anything_changes(host, env, named):
    assert host.run(**env) == 1

    assert named in host.err
    assert host.err.count("\n") == 1
    assert "revoked-token" not in host.out + host.err
    assert (host.parameters(), host.osls.runs, host.packages) == ({}, [], 0)


def test_taking_over_from_another_server_is_said(host):
    host.telegram.webhook = {"url": "https://elsewhere.example.com/"}

    host.deploys(**TELEGRAM)

    assert "another server" in host.out
    assert host.telegram.webhook["url"] == TELEGRAM_URL


def test_a_deploy_after_removal_carries_on_with_the_same_table(host):
    host.deploys(**TELEGRAM, **TWILIO)
    tables, game = dynamo_client(), {"pk": {"S": "a game"}}
    tables.put_item(TableName=NAME, Item=game)

    assert host.run("remove") == 0
    assert (host.telegram.webhook, host.twilio.sms_url) == (None, "")
    assert boto3.client("cloudformation", REGION).describe_stacks()["Stacks"] == []

    for _ in range(2):
        host.deploys()
        assert host.osls.env["KEPT_TABLE"] == NAME
    assert tables.get_item(TableName=NAME, Key=game)["Item"] == game
    assert host.telegram.webhook["url"] == TELEGRAM_URL
    expiry = tables.describe_time_to_live(TableName=NAME)["TimeToLiveDescription"]
    assert expiry == {"TimeToLiveStatus": "ENABLED", "AttributeName": TIME_TO_LIVE["AttributeName"]}
    backups = tables.describe_continuous_backups(TableName=NAME)["ContinuousBackupsDescription"]
    assert backups["PointInTimeRecoveryDescription"]["PointInTimeRecoveryStatus"] == "ENABLED"


def test_removal_leaves_a_webhook_that_has_moved_elsewhere(host):
    host.deploys(**TELEGRAM)
    host.telegram.webhook = {"url": "https://elsewhere.example.com/"}

    assert host.run("remove") == 0

    assert host.telegram.webhook == {"url": "https://elsewhere.example.com/"}


def test_removal_goes_on_when_twilio_refuses(host):
    host.deploys(**TWILIO)
    host.twilio.fail(401, 20003)

    assert host.run("remove") == 0

    assert "Twilio webhook is still set" in host.out
    assert host.osls.runs[-1][0][0] == "remove"


def test_removing_what_was_never_deployed_says_so(host):
    assert host.run("remove") == 0

    assert f"no stack {NAME}" in host.out
    assert host.osls.runs == []


def test_a_stranger_s_table_of_the_same_name_is_left_alone(host):
    dynamo_client().create_table(
        TableName=NAME,
        BillingMode="PAY_PER_REQUEST",
        AttributeDefinitions=[{"AttributeName": "id", "AttributeType": "S"}],
        KeySchema=[{"AttributeName": "id", "KeyType": "HASH"}],
    )

    assert host.run(**TELEGRAM) == 1
    assert "STAGE" in host.err

    host.deploys(**TELEGRAM, STAGE="games")
    assert host.osls.env["KEPT_TABLE"] == ""
    assert host.parameters() == {}


@pytest.mark.parametrize(
    ("answer", "connections"), [(concurrency_of(1000), 40), (concurrency_of(10), 5), ((403, {"message": "no"}), 5)]
)
def test_telegram_gets_at_most_half_of_the_accounts_concurrency(host, lambda_api, answer, connections):
    lambda_api.answers = [answer]

    host.deploys(**TELEGRAM)

    assert host.telegram.webhook["max_connections"] == connections


def test_the_number_is_taken_from_a_twiml_app(host):
    host.twilio.use_application("https://old.example/")

    host.deploys(**TWILIO)

    assert host.twilio.inbound_url() == SMS_URL + RETRY_SETTINGS
    assert "takes over" in host.out


def test_a_messaging_service_that_would_keep_the_texts_stops_the_deploy_before_any_change(host):
    host.twilio.service = MessagingService()
    assert (host.run(**TWILIO), host.parameters(), host.osls.runs) == (1, {}, [])
    assert "Messaging Service" in host.err

    host.twilio.service.defers_to_number = True
    host.deploys(**TWILIO)
    assert host.twilio.inbound_url() == SMS_URL + RETRY_SETTINGS

    host.twilio.service = MessagingService(SMS_URL)
    host.deploys()


@pytest.mark.parametrize("unset", ["TWILIO_SHARED_KEY", "TWILIO"])
def test_a_shared_key_reaches_the_functions_as_a_secret_until_it_is_unset(host, unset):
    host.deploys(**TELEGRAM, **TWILIO, TWILIO_SHARED_KEY="signing-secret")
    assert load_config(host.osls.env | {"SSM_PREFIX": "/couldbeworse/prod"}).twilio.shared_key == "signing-secret"
    assert host.parameters("Type")["TWILIO_SHARED_KEY"] == "SecureString"
    assert "signing-secret" not in host.out + repr(host.osls.runs)

    host.deploys(UNSET=unset)
    assert ("TWILIO_SHARED_KEY" in host.parameters(), host.osls.env["SSM_HAS_SHARED_KEY"]) == (False, "")


def profile_changes(host):
    return sum(call.method.startswith("setMy") and call.status == 200 for call in host.telegram.calls)


def test_menus_are_set_only_where_they_differ(host):
    host.deploys(**TELEGRAM)
    first, host.telegram.profiles["de"].description = profile_changes(host), "Of an earlier release"
    host.deploys()
    assert profile_changes(host) == first + 1
    assert host.telegram.profiles["de"].description == menus(language("de")).description


def test_a_limit_on_the_menus_stops_no_deploy_and_the_next_sets_the_rest(host):
    host.telegram.fail("setMyDescription", 429, "Too Many Requests: retry after 490", retry_after=490)
    host.deploys(**TELEGRAM, **TWILIO)
    assert ("not all set" in host.out, host.telegram.webhook["url"], profile_changes(host)) == (True, TELEGRAM_URL, 2)
    assert host.twilio.sms_url.startswith(SMS_URL)
    host.deploys()
    assert profile_changes(host) == 4 * len(shipped())
