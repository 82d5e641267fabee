"""Plays Lambda's part: `python3.13 -I -S -B lambda_runtime.py CODE HANDLER`, with one invocation to a line.

Those options leave only the standard library on the path. The time is the test's, so that a game takes no waiting.
"""

import json
import os
import sys
import time
from importlib import import_module

code, handler = sys.argv[1:]
now = 0.0
compiled = []


def watch(event, arguments):
    if event == "compile" and str(arguments[1]).startswith(code):
        compiled.append(arguments[1])
    elif event == "socket.getaddrinfo" and arguments[0] != "127.0.0.1":
        print(f"tried to reach {arguments[0]}: tests may use only loopback", file=sys.stderr, flush=True)
        os._exit(1)


def sleep(seconds):
    global now
    now += seconds


sys.addaudithook(watch)
sys.path.insert(0, code)
time.time, time.sleep = lambda: now, sleep
module, _, name = handler.rpartition(".")
handle = getattr(import_module(module), name)

for line in sys.stdin:
    now, event = json.loads(line)
    response = handle(event, None)
    print(json.dumps({"now": now, "response": response, "compiled": compiled}), flush=True)
