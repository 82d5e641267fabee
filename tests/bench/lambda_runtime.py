"""Plays Lambda's part, and times it: `python3.13 -I -S -B lambda_runtime.py CODE HANDLER`, one invocation a line."""

import json
import sys
import time
from importlib import import_module


def peak_megabytes():
    # getrusage would report the parent's peak, which a child inherits.
    with open("/proc/self/status") as status:  # noqa: PTH123
        return next(int(line.split()[1]) for line in status if line.startswith("VmHWM")) / 1024


code, handler = sys.argv[1:]
sys.path.insert(0, code)
real_time, offset = time.time, 0.0
time.time = lambda: real_time() + offset  # so that a game's minutes take no waiting
module, _, name = handler.rpartition(".")
handle = getattr(import_module(module), name)
cpu_so_far = 0.0

for line in sys.stdin:
    now, event = json.loads(line)
    offset = now - real_time()
    response = handle(event, None)
    cpu, cpu_so_far = time.process_time() - cpu_so_far, time.process_time()
    print(json.dumps({"response": response, "now": time.time(), "cpu": cpu, "peak": peak_megabytes()}), flush=True)
