"""Keeps every test away from the live services: no real settings, and no connection off loopback."""

import gc
import ipaddress
import os
import signal
import sys

import pytest

from infra.languages.compiler import compile_stale

REAL_SETTINGS = (
    *("AWS_", "TELEGRAM_", "TWILIO_", "SMS_", "SETTINGS_FILE"),
    *("SSM_PREFIX", "TABLE_NAME", "SQLITE_PATH", "ALLOWED_CHATS", "SMS_HOSTS", "AFTER_DARK", "EPHEMERAL_MOVES"),
)
DUMMY_AWS = {
    "AWS_ACCESS_KEY_ID": "testing",
    "AWS_SECRET_ACCESS_KEY": "testing",
    "AWS_DEFAULT_REGION": "us-east-1",
    "AWS_EC2_METADATA_DISABLED": "true",
    "AWS_CONFIG_FILE": os.devnull,
    "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
}

SENDS = {"socket.connect", "socket.sendto", "socket.sendmsg"}
LOOKUPS = {"socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"}

refused_hosts = []


class OffLoopback(BaseException):
    """Not an Exception, so that no retry loop takes it for a passing fault."""


def outside_host(event, arguments):
    """The host off loopback that an audit event is about to reach or look up, or None."""
    if event in LOOKUPS:
        host = arguments[0]
    elif event in SENDS and isinstance(arguments[1], tuple):  # any other address is a Unix socket's path
        host = arguments[1][0]
    else:
        return None
    host = host.decode() if isinstance(host, bytes) else host
    if not host or host == "localhost":
        return None
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host
    return None if (getattr(address, "ipv4_mapped", None) or address).is_loopback else host


def refuse_outside_hosts(event, arguments):
    if host := outside_host(event, arguments):
        refused_hosts.append(host)
        raise OffLoopback(host)


def pytest_configure():
    for name in [name for name in os.environ if name.startswith(REAL_SETTINGS)]:
        del os.environ[name]
    os.environ.update(DUMMY_AWS)
    if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:  # as in a shell's background job, whose children inherit it
        signal.signal(signal.SIGINT, signal.default_int_handler)
    compile_stale()
    # The hook covers this process. A child process inherits only the dummy settings.
    sys.addaudithook(refuse_outside_hosts)


def pytest_collection_finish():
    gc.freeze()  # thousands of tests and their modules, which no collection need look at again


@pytest.fixture(autouse=True)
def loopback_only():
    """Also fails a test whose attempt was made in another thread, or swallowed."""
    yield
    hosts = refused_hosts.copy()
    refused_hosts.clear()
    if hosts:
        pytest.fail(f"tried to reach {hosts}: tests may use only loopback")


@pytest.fixture
def world():
    from tests.kit import World

    return World()
