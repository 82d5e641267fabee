"""The package and the baseline under Python 3.13, with dynalite and a Bot API stand-in that takes 50 ms."""

import json
import shutil
import subprocess
import time
from contextlib import ExitStack, contextmanager
from importlib.util import find_spec
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import ZipFile

from handlers.pictures.fonts import font_files
from infra.deploy.interpreter import find_lambda_python
from infra.deploy.package import build_package
from infra.standins.server import LoopbackServer
from infra.stores.dynamo import DynamoStore
from tests.conftest import DUMMY_AWS
from tests.dynalite import dynalite
from tests.dynamo import REGION, create_table
from tests.kit import ENV, World

HERE = Path(__file__).parent
DELAY = 0.05
HTTPX_PACKAGES = ("httpx", "httpcore", "h11", "anyio", "idna")
HANDLERS = {"telegram": "handlers.telegram.handle", "clock": "handlers.clock.handle", "baseline": "baseline.handle"}


class Run(NamedTuple):
    """One invocation. Times are in seconds, and include the process's start if it was new."""

    response: dict
    seconds: float
    cpu: float
    peak_megabytes: float
    calls: list  # to the Bot API: when each was answered, and its parameters


class Timed:
    """In front of the stand-in. While `replaying`, every send succeeds and changes nothing in the chats."""

    def __init__(self, telegram):
        self.telegram, self.answered, self.replaying = telegram, [], False

    def request(self, method, url, headers, body, timeout=5):
        if self.replaying and not url.endswith("getMe"):
            message = {"message_id": 1, "date": 1, "chat": {"id": 1, "type": "private"}}
            answer, params = (200, json.dumps({"ok": True, "result": message}).encode()), {"text": body}
        else:
            with self.telegram.lock:
                answer, params = self.telegram.request(method, url, headers, body), self.telegram.calls[-1].params
        self.answered.append((time.perf_counter() + DELAY, params))
        return answer


class Secrets:
    """Parameter Store, from which a deployed function fetches its secrets when it starts."""

    def request(self, method, url, headers, body, timeout=5):
        found = [{"Name": name, "Value": ENV[name.rpartition("/")[2]]} for name in json.loads(body)["Names"]]
        return 200, json.dumps({"Parameters": found}).encode()


class Function:
    """Starts on its first invocation."""

    def __init__(self, bench, name):
        self.bench, self.name, self.process = bench, name, None

    def invoke(self, event):
        bench = self.bench
        bench.timed.answered, bench.timed.replaying = [], self.name == "baseline"
        line = json.dumps([bench.clock.now(), event]) + "\n"
        started = time.perf_counter()
        self.process = self.process or self._start()
        self.process.stdin.write(line)
        self.process.stdin.flush()
        answer = self.process.stdout.readline()
        seconds = time.perf_counter() - started
        assert answer, bench.log.read_text()
        answer = json.loads(answer)
        bench.clock.time = answer["now"]
        calls = [(at - started, params) for at, params in bench.timed.answered]
        return Run(answer["response"], seconds, answer["cpu"], answer["peak"], calls)

    def stop(self):
        if self.process:
            self.process.communicate()
        self.process = None

    def _start(self):
        rig = self.bench.rig
        code = rig.folder / ("baseline" if self.name == "baseline" else "package")
        command = [rig.python, "-I", "-S", "-B", HERE / "lambda_runtime.py", code, HANDLERS[self.name]]
        with self.bench.log.open("a") as log:
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": log}
            return subprocess.Popen(command, env=self.bench.variables, text=True, **pipes)


class Bench(World):
    """A world on a table of its own. It plays in this process, and measures in the functions' processes."""

    def __init__(self, rig, table, stack):
        self.dynamodb = create_table(table, rig.endpoint)
        super().__init__(DynamoStore(table, rig.endpoint, REGION))
        self.rig, self.table, self.timed, self.log = rig, table, Timed(self.telegram), rig.folder / f"{table}.log"
        self.variables = (
            DUMMY_AWS
            | {
                "TELEGRAM_BOT_USERNAME": ENV["TELEGRAM_BOT_USERNAME"],
                "SSM_PREFIX": "/bench",
            }
            | {"AWS_ENDPOINT_URL_SSM": stack.enter_context(LoopbackServer(Secrets())).url}
            | {"TABLE_NAME": table, "AWS_ENDPOINT_URL_DYNAMODB": rig.endpoint}
            | {"TELEGRAM_API_URL": stack.enter_context(LoopbackServer(self.timed, DELAY)).url}
        )
        self.functions = {name: Function(self, name) for name in HANDLERS}
        for function in self.functions.values():
            stack.callback(function.stop)


class Rig:
    def __init__(self, folder, endpoint):
        self.folder, self.endpoint, self.python, self._tables = folder, endpoint, find_lambda_python(), count()
        self.package_bytes = build_package(self.python, font_files(), folder / "lambda.zip")
        with ZipFile(folder / "lambda.zip") as package:
            package.extractall(folder / "package")
        self._build_baseline(folder / "baseline")

    @contextmanager
    def bench(self):
        with ExitStack() as stack:
            bench = Bench(self, f"bench-{next(self._tables)}", stack)
            yield bench
        assert '"ERROR"' not in bench.log.read_text(), bench.log.read_text()

    def _build_baseline(self, code):
        """The same libraries as their makers ship them, with boto3 and httpx, and bytecode."""
        whole = ("botocore", "dateutil", "telegram", "urllib3", "boto3", "s3transfer", *HTTPX_PACKAGES)
        shutil.copytree(self.folder / "package", code, ignore=shutil.ignore_patterns(*whole))
        shutil.copy(HERE / "baseline.py", code)
        for name in whole:
            shutil.copytree(Path(find_spec(name).origin).parent, code / name)
        subprocess.run([self.python, "-m", "compileall", "-qf", "--invalidation-mode=unchecked-hash", code], check=True)


@contextmanager
def rig():
    with TemporaryDirectory() as folder, dynalite() as endpoint:
        yield Rig(Path(folder), endpoint)
