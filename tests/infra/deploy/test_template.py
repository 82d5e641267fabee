import json
import subprocess
import sys
from pathlib import Path

import pytest

from infra.config import load_config
from infra.deploy.interpreter import VERSION
from infra.deploy.settings import PLAIN, SECRETS
from infra.stores.dynamo import TIMER_INDEX
from tests.dynamo import TABLE_SHAPE, TIME_TO_LIVE
from tests.infra.deploy.host import NAME
from tests.infra.deploy.template import FUNCTIONS, SECRET_VALUES, VARIABLES, Template

pytestmark = pytest.mark.package


@pytest.fixture(scope="module")
def other_template(service):
    """With the settings that the usual one lacks, and without those that it has."""
    return Template.packaged_in(
        service, {"ALLOWED_CHATS": "-1001,42", "EPHEMERAL_MOVES": "off", "KEPT_TABLE": NAME}, "other"
    )


def test_cfn_lint_finds_nothing(template, other_template):
    first_stack = template.path.with_name("cloudformation-template-create-stack.json")
    command = [Path(sys.executable).with_name("cfn-lint"), first_stack, template.path, other_template.path]

    lint = subprocess.run(command, capture_output=True, text=True)

    assert lint.returncode == 0, lint.stdout + lint.stderr


def test_the_table_has_the_shape_that_the_tests_and_the_store_use(template):
    table = template.properties("Table")

    assert {name: table[name] for name in TABLE_SHAPE} == TABLE_SHAPE
    assert [index["IndexName"] for index in table["GlobalSecondaryIndexes"]] == [TIMER_INDEX]
    assert table["TimeToLiveSpecification"] == TIME_TO_LIVE
    assert table["TableName"] == NAME


def test_the_table_can_be_recovered_and_outlives_the_stack(template, other_template):
    table = template.resources["Table"]

    assert table["Properties"]["PointInTimeRecoverySpecification"] == {"PointInTimeRecoveryEnabled": True}
    assert (table["DeletionPolicy"], table["UpdateReplacePolicy"]) == ("Retain", "Retain")
    assert template.json["Conditions"][table["Condition"]] == {"Fn::Equals": [{"Ref": "KeptTable"}, ""]}
    assert [one.json["Parameters"]["KeptTable"]["Default"] for one in (template, other_template)] == ["", NAME]


@pytest.mark.parametrize("name", FUNCTIONS)
def test_each_function_runs_on_the_package_s_python_and_its_log_expires(template, name):
    function, log = template.function(name), template.properties(f"{name}LogGroup")

    assert function["Handler"] == f"handlers.{name.lower()}.handle"
    assert (function["Runtime"], function["Architectures"]) == (f"python{VERSION}", ["x86_64"])
    assert log == {"LogGroupName": f"/aws/lambda/{function['FunctionName']}", "RetentionInDays": 30}


def test_only_the_webhooks_are_public_with_both_permissions_that_a_url_needs(template):
    def function_of(arn):
        return arn["Fn::GetAtt"][0].removesuffix("LambdaFunction")

    urls = {function_of(url["TargetFunctionArn"]): url["AuthType"] for url in template.each("AWS::Lambda::Url")}
    public = [one for one in template.each("AWS::Lambda::Permission") if one["Principal"] == "*"]

    assert urls == {"Telegram": "NONE", "Sms": "NONE"}
    assert {(function_of(one["FunctionName"]), one["Action"]) for one in public} == {
        (name, action) for name in urls for action in ("lambda:InvokeFunctionUrl", "lambda:InvokeFunction")
    }
    assert all(one.get("InvokedViaFunctionUrl") or one["FunctionUrlAuthType"] == "NONE" for one in public)
    assert {f"{name}LambdaFunctionUrl" for name in urls} <= template.json["Outputs"].keys()


def schedule_of(template, name):
    arn = {"Fn::GetAtt": [f"{name}LambdaFunction", "Arn"]}
    [rule] = [rule for rule in template.each("AWS::Events::Rule") if rule["Targets"][0]["Arn"] == arn]
    permissions = template.each("AWS::Lambda::Permission")
    assert arn in [one["FunctionName"] for one in permissions if one["Principal"] == "events.amazonaws.com"]
    return rule


@pytest.mark.parametrize("name", ["Telegram", "Sms"])
def test_each_webhook_is_warmed_every_five_minutes(template, name):
    rule = schedule_of(template, name)

    assert (rule["ScheduleExpression"], rule["State"]) == ("rate(5 minutes)", "ENABLED")
    assert [json.loads(target["Input"]) for target in rule["Targets"]] == [{"warm": True}]


def test_the_clock_runs_every_minute_and_its_runs_cannot_overlap(template):
    rule = schedule_of(template, "Clock")

    assert (rule["ScheduleExpression"], rule["State"]) == ("rate(1 minute)", "ENABLED")
    assert [target["Arn"] for target in rule["Targets"]] == [{"Fn::GetAtt": ["ClockLambdaFunction", "Arn"]}]
    assert template.function("Clock")["Timeout"] < 60


@pytest.mark.parametrize("metric", ["Errors", "Throttles"])
def test_every_alarm_mails_the_host_and_every_function_s_crash_or_throttle_has_one(template, metric):
    alarms = template.each("AWS::CloudWatch::Alarm")
    crashes = [alarm for alarm in alarms if (alarm["Namespace"], alarm["MetricName"]) == ("AWS/Lambda", metric)]

    assert [alarm["Dimensions"][0]["Value"]["Ref"] for alarm in crashes] == [f"{f}LambdaFunction" for f in FUNCTIONS]
    assert all(alarm["AlarmActions"] == [template.properties("AlarmMail")["TopicArn"]] for alarm in alarms)
    assert all((alarm["ComparisonOperator"], alarm["Threshold"]) == ("GreaterThanThreshold", 0) for alarm in alarms)
    assert template.json["Parameters"]["AlarmEmail"]["Default"] == VARIABLES["ALARM_EMAIL"]


@pytest.mark.parametrize("name", FUNCTIONS)
def test_each_setting_reaches_the_functions_as_it_was_typed(template, other_template, name):
    variables, others = (one.function(name)["Environment"]["Variables"] for one in (template, other_template))

    for setting in set(PLAIN) - {"ALARM_EMAIL"}:
        assert variables[setting] == VARIABLES.get(setting, "")
    assert (variables["TABLE_NAME"], variables["SSM_PREFIX"]) == (NAME, "/couldbeworse/prod")
    config = load_config(others)
    assert (config.allowed_chats, config.twilio, config.after_dark) == ({-1001, 42}, None, True)
    assert not config.ephemeral_moves


def test_no_secret_is_in_anything_that_osls_uploads(template):
    uploaded = b"".join(path.read_bytes() for path in template.path.parent.glob("*.json"))

    assert VARIABLES["TELEGRAM_BOT_USERNAME"].encode() in uploaded
    assert [name for name, secret in SECRET_VALUES.items() if secret.encode() in uploaded] == []
    for name in FUNCTIONS:
        assert not template.function(name)["Environment"]["Variables"].keys() & set(SECRETS)
