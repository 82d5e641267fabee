"""The one seam between the senders and the network."""

import threading
import time
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Protocol
from urllib.parse import urlsplit

if TYPE_CHECKING:
    import ssl

    import urllib3

CONNECT_SECONDS = 2.0
READ_SECONDS = 10.0  # Telegram sits out a flood wait of up to 8 s and then sends, so giving up sooner posts twice
CALL_SECONDS = CONNECT_SECONDS + READ_SECONDS
PARALLEL_CALLS = 13  # a full table and its group
IDLE_SECONDS = 50.0
RESET_SECONDS = 0.5  # a connection that was already dead is reset within one round trip


class Unreachable(Exception):
    """No answer came. The request may still have been carried out. Never holds the URL, which holds the token."""


class Transport(Protocol):
    def request(
        self, method: str, url: str, headers: Mapping[str, str], body: bytes, timeout: float = READ_SECONDS
    ) -> tuple[int, bytes]:
        """Returns the status and the body, or raises `Unreachable`."""


class PooledTransport:
    """Keeps connections open between warm invocations. botocore loads urllib3 anyway, so it costs no import time.

    Lambda drops idle connections without a word. So those long idle are not used, and a call that finds one dead is
    made again. `now` is the wall clock, which goes on while the process is frozen.
    """

    def __init__(self, now: Callable[[], float] = time.time, on_date: Callable[[str], None] | None = None) -> None:
        """`on_date` is given the Date header of each success."""
        self._now, self._on_date = now, on_date
        self._lock = threading.Lock()
        self._pools: dict[str, urllib3.PoolManager] = {}  # by host
        self._answered_at: dict[str, float] = {}

    def request(
        self, method: str, url: str, headers: Mapping[str, str], body: bytes, timeout: float = READ_SECONDS
    ) -> tuple[int, bytes]:
        import urllib3

        target, started = urlsplit(url), self._now()
        limit = urllib3.Timeout(connect=CONNECT_SECONDS, read=timeout)
        pool, is_used = self._pool(target.scheme, target.netloc, started)
        while True:
            try:
                response = pool.request(method, url, body=body or None, headers=dict(headers), timeout=limit)
            except urllib3.exceptions.HTTPError as error:
                was_reset = isinstance(error, urllib3.exceptions.ProtocolError | urllib3.exceptions.SSLError)
                if not (is_used and was_reset and self._now() - started < RESET_SECONDS):
                    raise Unreachable(type(error).__name__) from None
                pool.clear()
                is_used = False
            else:
                self._answered_at[target.netloc] = self._now()
                if self._on_date and response.status == 200:
                    self._on_date(response.headers.get("Date", ""))
                return response.status, response.data

    def _pool(self, scheme: str, host: str, now: float) -> tuple["urllib3.PoolManager", bool]:
        """Also says whether it may hold connections from earlier calls."""
        import urllib3

        with self._lock:
            if host not in self._pools:
                tls = self._tls if scheme == "https" else None
                self._pools[host] = urllib3.PoolManager(maxsize=PARALLEL_CALLS, retries=False, ssl_context=tls)
            if now - self._answered_at.get(host, now) > IDLE_SECONDS:
                self._pools[host].clear()
                del self._answered_at[host]
            return self._pools[host], host in self._answered_at

    @cached_property
    def _tls(self) -> "ssl.SSLContext":
        """Shared, or each new connection would parse every certificate authority again."""
        import ssl

        import certifi

        return ssl.create_default_context(cafile=certifi.where())
