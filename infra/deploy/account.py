"""What a deployment reads and writes in the AWS account itself. osls does the rest."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

import boto3
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError, NoCredentialsError

from infra.deploy import DeployError
from infra.deploy.settings import SECRETS, SETTINGS
from infra.environment import Environment
from infra.stores.dynamo import TIMER_INDEX

SERVICE = "couldbeworse"
NEW_ACCOUNT_CONCURRENCY = 10

_LIMITS = Config(connect_timeout=10, read_timeout=30, retries={"mode": "standard", "total_max_attempts": 5})


@dataclass(frozen=True, slots=True)
class Stack:
    webhooks: Mapping[str, str]  # URLs, by the function's name
    owns_table: bool


class Account:
    def __init__(self, env: Environment) -> None:
        self.stage = env.text("STAGE", r"[a-z][a-z0-9]{0,15}", "up to 16 small letters and digits") or "prod"
        self.name = f"{SERVICE}-{self.stage}"  # of both the stack and the table
        self.prefix = f"/{SERVICE}/{self.stage}"
        with _doing("read its settings"):
            session = boto3.Session(region_name=env.get("AWS_REGION") or env.get("AWS_DEFAULT_REGION") or None)
            if not session.region_name:
                raise DeployError("AWS_REGION is not set: choose a region, such as AWS_REGION=eu-west-1")
            self.region = session.region_name
            self._sts = session.client("sts", config=_LIMITS)
            self._ssm = session.client("ssm", config=_LIMITS)
            self._dynamodb = session.client("dynamodb", config=_LIMITS)
            self._lambda = session.client("lambda", config=_LIMITS)
            self._cloudformation = session.client("cloudformation", config=_LIMITS)

    def number(self) -> str:
        with _doing("check the credentials"):
            return self._sts.get_caller_identity()["Account"]

    def concurrency(self) -> int:
        """How many functions may run at once. If AWS will not say, as few as in a new account."""
        try:
            return int(self._lambda.get_account_settings()["AccountLimit"]["UnreservedConcurrentExecutions"])
        except (BotoCoreError, ClientError, KeyError):
            return NEW_ACCOUNT_CONCURRENCY

    def settings(self) -> dict[str, str]:
        return {name: value for name, (value, _) in self._parameters().items()}

    def secrets_version(self) -> str:
        """Changes whenever a secret does, and tells nothing about one."""
        parameters = self._parameters()
        return ".".join(str(parameters[name][1] if name in parameters else 0) for name in SECRETS)

    def store(self, values: Mapping[str, str]) -> None:
        for name, value in values.items():
            with _doing(f"store {name}"):
                self._ssm.put_parameter(
                    Name=f"{self.prefix}/{name}",
                    Value=value,
                    Type="SecureString" if name in SECRETS else "String",
                    Overwrite=True,
                )

    def forget(self, names: Iterable[str]) -> None:
        if paths := [f"{self.prefix}/{name}" for name in names]:
            with _doing("delete the unset settings"):
                self._ssm.delete_parameters(Names=paths)

    def stack(self) -> Stack | None:
        with _doing("read the stack"):
            try:
                stack = self._cloudformation.describe_stacks(StackName=self.name)["Stacks"][0]
            except ClientError as error:
                if "does not exist" in str(error):
                    return None
                raise
            resources = self._cloudformation.describe_stack_resources(StackName=self.name)["StackResources"]
        # Who owns the table cannot be told halfway through a change. A stack in review has had none yet.
        if stack["StackStatus"].endswith("_IN_PROGRESS") and stack["StackStatus"] != "REVIEW_IN_PROGRESS":
            raise DeployError(f"the stack {self.name} is {stack['StackStatus']}: wait for that to end, and run again")
        outputs = {output["OutputKey"]: output["OutputValue"] for output in stack.get("Outputs", ())}
        suffix = "LambdaFunctionUrl"
        return Stack(
            webhooks={key.removesuffix(suffix).lower(): url for key, url in outputs.items() if key.endswith(suffix)},
            owns_table=any(
                resource["LogicalResourceId"] == "Table"
                and not resource["ResourceStatus"].startswith(("DELETE_", "CREATE_FAILED"))
                for resource in resources
            ),
        )

    def adopt_table(self) -> bool:
        """Readies a table that outlived its stack, or was restored from a backup. False if there is none."""
        with _doing("check the table"):
            try:
                table = self._dynamodb.describe_table(TableName=self.name)["Table"]
            except self._dynamodb.exceptions.ResourceNotFoundException:
                return False
            keys = [key["AttributeName"] for key in table["KeySchema"]]
            indexes = [index["IndexName"] for index in table.get("GlobalSecondaryIndexes", ())]
            if keys != ["pk"] or TIMER_INDEX not in indexes:
                raise DeployError(f"the table {self.name} exists, and is not this bot's: choose another STAGE")
            if table["TableStatus"] not in ("ACTIVE", "UPDATING"):
                raise DeployError(f"the table {self.name} is {table['TableStatus']}: wait, and run again")
            expiry = self._dynamodb.describe_time_to_live(TableName=self.name)["TimeToLiveDescription"]
            if expiry["TimeToLiveStatus"] == "DISABLED":
                self._dynamodb.update_time_to_live(
                    TableName=self.name, TimeToLiveSpecification={"AttributeName": "expires", "Enabled": True}
                )
            self._dynamodb.update_continuous_backups(
                TableName=self.name, PointInTimeRecoverySpecification={"PointInTimeRecoveryEnabled": True}
            )
        return True

    def _parameters(self) -> dict[str, tuple[str, int]]:
        with _doing("read the stored settings"):
            pages = self._ssm.get_paginator("get_parameters_by_path").paginate(Path=self.prefix, WithDecryption=True)
            return {
                name: (parameter["Value"], parameter["Version"])
                for page in pages
                for parameter in page["Parameters"]
                if (name := parameter["Name"].rpartition("/")[2]) in SETTINGS
            }


@contextmanager
def _doing(task: str) -> Iterator[None]:
    """Gives only the error's code, because AWS's message can quote a value."""
    try:
        yield
    except NoCredentialsError:
        raise DeployError("no AWS credentials were found: run `aws configure`, or set AWS_PROFILE") from None
    except ClientError as error:
        code = error.response.get("Error", {}).get("Code", "an unreadable answer")
        hint = "docs/deploy.md lists the permissions" if "AccessDenied" in code else "check AWS_PROFILE and AWS_REGION"
        raise DeployError(f"AWS refused {error.operation_name} ({code}), needed to {task}: {hint}") from None
    except BotoCoreError as error:
        reason = type(error).__name__
        raise DeployError(f"the AWS client could not {task} ({reason}): check AWS_PROFILE and AWS_REGION") from None
