"""Runs the command in real processes, with the stand-ins on loopback."""

import os
import re
import subprocess
import sys
import threading
import time
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[3]
COMMAND = (sys.executable, "-m", "handlers.cli")
PATIENCE_SECONDS = 30
TOKEN = "1000000001:dummy-token-for-the-stand-in"
BOT = "CouldBeWorseBot"
ACCOUNT_SID, AUTH_TOKEN, NUMBER = "AC" + "0" * 32, "dummy-auth-token", "+15555550100"


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    def complaint(self, code):
        """The one line that a failure prints."""
        assert (self.code, self.out) == (code, ""), self
        [line] = self.err.splitlines()
        assert line.startswith("couldbeworse: ")
        assert TOKEN not in line
        return line


def eventually(look):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := look()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return found


class Process:
    """A context manager around a command that keeps running. `output` is both of its streams."""

    def __init__(self, *command, env=None, cwd=ROOT, stdin=subprocess.DEVNULL):
        self.output = ""
        self._child = subprocess.Popen(
            command,
            cwd=cwd,
            env=os.environ | (env or {}),
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        self.pid = self._child.pid
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self._child.kill()
        self.wait()
        self._child.stdout.close()
        print(self.output)  # pytest shows it if the test failed

    def says(self, pattern):
        eventually(lambda: re.search(pattern, self.output) or not self._reader.is_alive())
        found = re.search(pattern, self.output)
        assert found, self.output
        return found[0]

    def url(self):
        return self.says(r"http://127\.0\.0\.1:\d+/?(?=\n)")

    def stop(self, signal):
        self._child.send_signal(signal)
        return self.wait()

    def wait(self):
        code = self._child.wait(PATIENCE_SECONDS)
        self._reader.join()
        return code

    def _read(self):
        while chunk := self._child.stdout.read1():
            self.output += chunk.decode(errors="replace")
