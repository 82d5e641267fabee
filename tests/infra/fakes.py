"""What the adapters' tests share."""

import json
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]


class Request(NamedTuple):
    method: str
    url: str
    headers: dict
    body: bytes
    timeout: float | None


class Scripted:
    """A transport that gives its answers in turn and then repeats the last. An exception is raised."""

    def __init__(self, *answers):
        self.answers = list(answers)
        self.requests = []

    def request(self, method, url, headers, body, timeout=None):
        self.requests.append(Request(method, url, dict(headers), body, timeout))
        answer = self.answers.pop(0) if len(self.answers) > 1 else self.answers[0]
        if isinstance(answer, Exception):
            raise answer
        status, reply = answer
        return status, reply if isinstance(reply, bytes) else json.dumps(reply).encode()


def run_python(code):
    return subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True, check=True)


def modules_loaded_by(code):
    return set(run_python(f"{code}\nimport sys; print(*sys.modules)").stdout.split())
