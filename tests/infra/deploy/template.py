"""The CloudFormation template that the pinned osls makes of serverless.yml."""

import json
import os
import re
from pathlib import Path

from infra.deploy.osls import run_osls
from infra.deploy.settings import SECRETS
from tests.conftest import DUMMY_AWS
from tests.dynamo import REGION
from tests.infra.deploy.aws import ACCOUNT, moto_server
from tests.kit import ENV

FUNCTIONS = ("Telegram", "Sms", "Clock")
SECRET_VALUES = {name: ENV.get(name, f"dummy-{name.lower()}") for name in SECRETS}
# `make deploy` keeps the secrets from osls. Here it has them, to show that the template would not take them.
VARIABLES = {name: ENV[name] for name in ("TELEGRAM_BOT_USERNAME", "TWILIO_ACCOUNT_SID", "TWILIO_NUMBER")} | {
    **SECRET_VALUES,
    "SMS_HOSTS": "anyone",
    "SMS_COUNTRY_CODES": "+1,+44",
    "SMS_DAILY_CAP": "900",
    "SMS_DAILY_CAP_PER_NUMBER": "300",
    "SSM_HAS_SHARED_KEY": "yes",
    "AFTER_DARK": "off",
    "ALARM_EMAIL": "host@example.com",
}
_PSEUDO_PARAMETERS = {"AWS::Partition": "aws", "AWS::Region": REGION, "AWS::AccountId": ACCOUNT}


def osls_environment(aws, home):
    guard = Path(__file__).with_name("loopback_only.js")
    places = {"PATH": os.environ["PATH"], "HOME": str(home), "AWS_ENDPOINT_URL": aws.url}
    return DUMMY_AWS | places | {"NODE_OPTIONS": f'--require "{guard}"'}


class Template:
    def __init__(self, path):
        self.path = path
        self.json = json.loads(path.read_text())
        self.resources = self.json["Resources"]

    @classmethod
    def packaged_in(cls, service, variables=VARIABLES, name="packaged"):
        with moto_server() as aws:
            run_osls(["package", "--package", name], osls_environment(aws, service) | variables, service)
        assert aws.requests == 0, "packaging must need no account"
        return cls(service / name / "cloudformation-template-update-stack.json")

    def properties(self, name):
        return self.resources[name]["Properties"]

    def each(self, kind):
        return [resource.get("Properties", {}) for resource in self.resources.values() if resource["Type"] == kind]

    def function(self, name):
        return self.properties(f"{name}LambdaFunction")

    def permissions(self):
        """Each (action, resource) that the functions' role allows."""
        [role] = self.each("AWS::IAM::Role")
        assert not role.get("ManagedPolicyArns")
        statements = [one for policy in role["Policies"] for one in policy["PolicyDocument"]["Statement"]]
        assert all(one.keys() == {"Effect", "Action", "Resource"} and one["Effect"] == "Allow" for one in statements)
        return {
            (action, _substituted(resource))
            for one in statements
            for action in _listed(one["Action"])
            for resource in _listed(one["Resource"])
        }

    def alarms_set_off(self, function, log):
        """The metrics, of those with an alarm, that these lines in the function's log would count towards."""
        watched = {(alarm["Namespace"], alarm["MetricName"]) for alarm in self.each("AWS::CloudWatch::Alarm")}
        return {
            metric["MetricName"]
            for one in self.each("AWS::Logs::MetricFilter")
            if one["LogGroupName"] == {"Ref": f"{function}LogGroup"}
            and any(_matches(one["FilterPattern"], line) for line in log)
            for metric in one["MetricTransformations"]
            if (metric["MetricNamespace"], metric["MetricName"]) in watched
        }


def _listed(value):
    return value if isinstance(value, list) else [value]


def _substituted(value):
    text = value["Fn::Sub"] if isinstance(value, dict) else value
    return re.sub(r"\$\{(.*?)\}", lambda name: _PSEUDO_PARAMETERS[name[1]], text)


def _matches(pattern, line):
    """Knows only the one form of CloudWatch's patterns that the template uses."""
    field, value = re.fullmatch(r'\{ \$\.(\w+) = "(\w+)" \}', pattern).groups()
    return json.loads(line).get(field) == value
