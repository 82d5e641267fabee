"""The services that a message may need. Each is made on first use, so a request pays only for what it touches."""

import threading
from collections.abc import Callable, Sequence
from functools import cached_property
from random import Random, SystemRandom
from typing import TYPE_CHECKING, TypeVar

from handlers.core.flood import FloodGate
from infra.clock import Clock, SystemClock
from infra.config import Config
from infra.environment import ConfigError
from infra.http import PooledTransport, Transport
from infra.stores.base import Store

if TYPE_CHECKING:
    from handlers.ports.channel import Channel
    from infra.decks.repository import DeckRepository
    from infra.records.repository import Repository
    from infra.telegram.api import TelegramApi
    from infra.twilio.api import TwilioApi

T = TypeVar("T")

# Lambda allows 1,024 threads and 1,024 open files, as many a Linux does, and each thread may hold a socket.
SPARE_THREADS = 640


class App:
    """Holds connections and caches, and nothing of any game."""

    def __init__(
        self,
        config: Config,
        *,
        clock: Clock | None = None,
        transport: Transport | None = None,
        store: Store | None = None,
        entropy: Random | None = None,
        threads: bool = True,
    ) -> None:
        self.config = config
        self.clock = clock or SystemClock()
        self.transport = transport or PooledTransport()
        self.entropy = entropy or SystemRandom()
        self.flood = FloodGate()
        self.channels: dict[str, Channel] = {}
        self._given_store = store
        self._spare_threads = threading.Semaphore(SPARE_THREADS if threads else 0)

    @cached_property
    def store(self) -> Store:
        from infra.store_choice import open_store

        return self._given_store or open_store(self.config)

    @cached_property
    def repository(self) -> "Repository":
        from infra.records.repository import Repository

        return Repository(self.store, self.clock, self.entropy)

    @cached_property
    def decks(self) -> "DeckRepository":
        from infra.decks.repository import DeckRepository

        return DeckRepository(self.repository)

    @cached_property
    def telegram(self) -> "TelegramApi":
        from infra.telegram.api import TelegramApi

        if self.config.telegram is None:
            raise ConfigError("TELEGRAM_BOT_TOKEN is not set.")
        return TelegramApi(self.config.telegram, self.transport, self.clock.hear)

    @cached_property
    def twilio(self) -> "TwilioApi":
        from infra.twilio.api import TwilioApi

        if self.config.twilio is None:
            raise ConfigError("TWILIO_ACCOUNT_SID is not set.")
        return TwilioApi(self.config.twilio, self.transport)

    @property
    def bot_name(self) -> str:
        return self.config.telegram.username if self.config.telegram else ""

    def token(self, bits: int = 64) -> str:
        return f"{self.entropy.getrandbits(bits):x}"

    def run_all(self, tasks: Sequence[Callable[[], T]], at_once: int) -> list[T]:
        """Side by side, on as many threads as the whole process can spare, and otherwise in turn."""
        lent = sum(self._spare_threads.acquire(blocking=False) for _ in range(min(at_once, len(tasks) - 1)))
        if not lent:
            return [task() for task in tasks]
        from concurrent.futures import ThreadPoolExecutor

        try:
            with ThreadPoolExecutor(lent) as pool:
                # They start in order, as the first is most often the reply to whoever is waiting.
                earlier, last = [pool.submit(task) for task in tasks[:-1]], tasks[-1]()
                return [*(one.result() for one in earlier), last]
        finally:
            self._spare_threads.release(lent)
