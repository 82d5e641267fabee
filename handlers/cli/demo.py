"""`demo`: the playground, on the real handlers and a store that is forgotten at the end."""

import logging
import os
import sys
import threading
from argparse import Namespace
from collections.abc import Mapping
from contextlib import ExitStack, suppress

from handlers import clock, sms, telegram
from handlers.cli.arguments import DEMO_PORT
from handlers.cli.console import Exit, Failure, say
from handlers.cli.playground.server import Playground
from handlers.cli.playground.world import Handlers
from handlers.cli.signals import stop_request
from handlers.hosting.wiring import wired
from handlers.ports.app import App
from infra.clock import SystemClock
from infra.config import load_config
from infra.logs import LOGGER, start_logging
from infra.stores.memory import MemoryStore


def run(arguments: Namespace) -> int:
    logging.getLogger(LOGGER).setLevel(logging.WARNING)
    start_logging()
    with stop_request() as stop, ExitStack() as stack:
        url = _open(stack, arguments.port).url
        say(f"The playground is at {url}\nNothing leaves this machine, and nothing is kept. Ctrl-C stops it.")
        if not arguments.no_browser and sys.stdout.isatty() and is_desktop(os.environ, sys.platform):
            threading.Thread(target=_browse, args=(url,), daemon=True).start()
        stop.wait()
    say("Stopped.")
    return Exit.OK


def connect(env: dict[str, str], time: SystemClock) -> Handlers:
    """`env` is the playground's own, so a real token or table in this process's is never used."""
    app = wired(App(load_config(env), clock=time, store=MemoryStore()))
    return Handlers(
        telegram=lambda event: telegram.process(app, event),
        sms=lambda event: sms.process(app, event),
        clock=lambda event: clock.process(app),
    )


def is_desktop(env: Mapping[str, str], platform: str) -> bool:
    """Elsewhere the browser would open on someone else's screen, or as a text browser over this terminal."""
    if env.get("SSH_CONNECTION") or env.get("CI"):
        return False
    return platform in ("darwin", "win32") or bool(env.get("DISPLAY") or env.get("WAYLAND_DISPLAY"))


def _open(stack: ExitStack, port: int | None) -> Playground:
    if port is None:
        with suppress(OSError):
            return stack.enter_context(Playground(connect, DEMO_PORT))
    try:
        return stack.enter_context(Playground(connect, port or 0))
    except OSError as error:
        raise Failure(f"cannot listen on port {port or 0}: {error.strerror}. Choose another with --port") from None


def _browse(url: str) -> None:
    import webbrowser

    with suppress(webbrowser.Error, OSError):
        webbrowser.open(url)
