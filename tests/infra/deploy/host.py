"""A host who runs `make deploy`, with moto for AWS, the stand-ins on loopback, and a fake osls."""

import json

import boto3

from handlers.cli.deploy import Tools, main
from infra.deploy import DeployError
from tests.dynamo import REGION, TABLE_SHAPE

TOKEN = "4242:deploy-test-token"
USERNAME = "worse_bot"
SID, AUTH_TOKEN, NUMBER = "AC" + "7" * 32, "deploy-test-auth-token", "+15005550006"
TELEGRAM = {"TELEGRAM_BOT_TOKEN": TOKEN}
TWILIO = {"TWILIO_ACCOUNT_SID": SID, "TWILIO_AUTH_TOKEN": AUTH_TOKEN, "TWILIO_NUMBER": NUMBER}

NAME = "couldbeworse-prod"
TELEGRAM_URL, SMS_URL = "https://telegram.example.com/", "https://sms.example.com/"


class FakeOsls:
    """Makes a small stack on moto. Like CloudFormation, it fails to create a table that exists, and retains one."""

    def __init__(self):
        self.runs = []
        self.broken = False
        self._stacks = boto3.client("cloudformation", REGION)
        self._tables = boto3.client("dynamodb", REGION)

    @property
    def env(self):
        return self.runs[-1][1]

    def __call__(self, arguments, env):
        self.runs.append((list(arguments), dict(env)))
        name = f"couldbeworse-{arguments[arguments.index('--stage') + 1]}"
        if self.broken:
            raise DeployError("osls deploy failed")
        if arguments[0] == "remove":
            self._stacks.delete_stack(StackName=name)
        elif name not in [stack["StackName"] for stack in self._stacks.describe_stacks()["Stacks"]]:
            self._create(name, with_table=not env["KEPT_TABLE"])

    def _create(self, name, with_table):
        resources = {"AlarmTopic": {"Type": "AWS::SNS::Topic", "Properties": {"TopicName": name}}}
        if with_table:
            assert name not in self._tables.list_tables()["TableNames"]
            properties = {"TableName": name, **TABLE_SHAPE}
            resources["Table"] = {"Type": "AWS::DynamoDB::Table", "DeletionPolicy": "Retain", "Properties": properties}
        outputs = {"TelegramLambdaFunctionUrl": {"Value": TELEGRAM_URL}, "SmsLambdaFunctionUrl": {"Value": SMS_URL}}
        self._stacks.create_stack(StackName=name, TemplateBody=json.dumps({"Resources": resources, "Outputs": outputs}))


class Host:
    def __init__(self, telegram, twilio, servers, capsys):
        self.telegram, self.twilio = telegram, twilio
        self.osls = FakeOsls()
        self.packages = 0
        self.out = self.err = ""
        self._base = {"AWS_REGION": REGION, **servers}
        self._capsys = capsys

    def run(self, *arguments, **env):
        status = main(arguments, self._base | env, Tools(check=lambda: None, package=self._package, osls=self.osls))
        self.out, self.err = self._capsys.readouterr()
        return status

    def deploys(self, **env):
        assert self.run(**env) == 0, self.err

    def parameters(self, field="Value"):
        pages = boto3.client("ssm", REGION).get_paginator("get_parameters_by_path")
        found = pages.paginate(Path="/couldbeworse/prod", WithDecryption=True).build_full_result()["Parameters"]
        return {parameter["Name"].rpartition("/")[2]: parameter[field] for parameter in found}

    def _package(self):
        self.packages += 1
