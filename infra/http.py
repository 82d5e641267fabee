"""The one seam between the senders and the network."""

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    import urllib3

CONNECT_SECONDS = 2.0
READ_SECONDS = 5.0
CALL_SECONDS = CONNECT_SECONDS + READ_SECONDS
PARALLEL_CALLS = 13  # a full table and its group


class Unreachable(Exception):
    """No answer came. The request may still have been carried out. Never holds the URL, which holds the token."""


class Transport(Protocol):
    def request(
        self, method: str, url: str, headers: Mapping[str, str], body: bytes, timeout: float = READ_SECONDS
    ) -> tuple[int, bytes]:
        """Returns the status and the body, or raises `Unreachable`."""


class PooledTransport:
    """Keeps connections open between warm invocations. botocore loads urllib3 anyway, so it costs no import time."""

    @cached_property
    def _pool(self) -> "urllib3.PoolManager":
        import certifi
        import urllib3

        return urllib3.PoolManager(maxsize=PARALLEL_CALLS, retries=False, ca_certs=certifi.where())

    def request(
        self, method: str, url: str, headers: Mapping[str, str], body: bytes, timeout: float = READ_SECONDS
    ) -> tuple[int, bytes]:
        import urllib3

        limit = urllib3.Timeout(connect=CONNECT_SECONDS, read=timeout)
        try:
            response = self._pool.request(method, url, body=body or None, headers=dict(headers), timeout=limit)
        except urllib3.exceptions.HTTPError as error:
            raise Unreachable(type(error).__name__) from None
        return response.status, response.data
