"""A world whose three functions run from the unpacked package, each in its own Python 3.13, set as in the template."""

import json
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

from infra.deploy.interpreter import find_lambda_python
from infra.standins.server import LoopbackServer
from infra.stores.dynamo import DynamoStore
from tests.conftest import DUMMY_AWS
from tests.dynamo import REGION, TABLE_SHAPE, dynamo_client
from tests.infra.deploy.aws import FUNCTIONS_KEY
from tests.infra.deploy.template import FUNCTIONS, SECRET_VALUES
from tests.kit import World

RUNTIME = Path(__file__).with_name("lambda_runtime.py")


class Function:
    def __init__(self, process, log_file):
        self.compiled = []  # the sources for which it found no valid bytecode
        self._process, self._log_file = process, log_file

    def invoke(self, event, clock):
        self._process.stdin.write(json.dumps([clock.now(), event]) + "\n")
        self._process.stdin.flush()
        answer = self._process.stdout.readline()
        assert answer, self._log_file.read_text()
        answer = json.loads(answer)
        clock.time, self.compiled = answer["now"], answer["compiled"]
        return answer["response"]

    def log(self):
        return self._log_file.read_text().splitlines()


class Deployed(World):
    def __init__(self, store):
        super().__init__(store)
        self.functions = {}
        self.twilio.shared_key = SECRET_VALUES["TWILIO_SHARED_KEY"]

    def call_telegram(self, event):
        return self.functions["Telegram"].invoke(event, self.clock)

    def call_sms(self, event):
        return self.functions["Sms"].invoke(event, self.clock)

    def call_clock(self, event):
        return self.functions["Clock"].invoke(event, self.clock)


@contextmanager
def deployed(template, code, logs, aws, dynamodb=None):
    """`dynamodb` is another server's endpoint. The secrets are only in moto's SSM."""
    dynamodb, table = dynamodb or aws.url, template.properties("Table")
    tables = dynamo_client(dynamodb)
    tables.create_table(**{name: table[name] for name in ("TableName", *TABLE_SHAPE)})
    tables.get_waiter("table_exists").wait(TableName=table["TableName"], WaiterConfig={"Delay": 0.05})
    prefix = template.function("Telegram")["Environment"]["Variables"]["SSM_PREFIX"]
    for name, value in SECRET_VALUES.items():
        aws.client("ssm").put_parameter(Name=f"{prefix}/{name}", Value=value, Type="SecureString")

    world, python = Deployed(DynamoStore(table["TableName"], dynamodb, REGION)), find_lambda_python()
    with ExitStack() as stack:
        local = DUMMY_AWS | {
            "AWS_ACCESS_KEY_ID": FUNCTIONS_KEY,
            "AWS_REGION": REGION,
            "AWS_ENDPOINT_URL": aws.url,
            "AWS_ENDPOINT_URL_DYNAMODB": dynamodb,
            "TELEGRAM_API_URL": stack.enter_context(LoopbackServer(world.telegram)).url,
            "TWILIO_API_URL": stack.enter_context(LoopbackServer(world.twilio)).url,
            "PYTHONTZPATH": "",  # the time zones must come from the package too
        }
        for name in FUNCTIONS:
            function, log_file = template.function(name), logs / f"{name}.log"
            process = subprocess.Popen(
                [python, "-I", "-S", "-B", RUNTIME, code, function["Handler"]],
                cwd=code,
                env=function["Environment"]["Variables"] | local,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=stack.enter_context(log_file.open("w")),
                text=True,
            )
            world.functions[name] = Function(stack.enter_context(process), log_file)
        yield world
