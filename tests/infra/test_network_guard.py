"""These only describe connections to the guard. None is opened."""

import os
import sys

import pytest

from tests.conftest import OffLoopback, outside_host, refused_hosts

WAYS = {
    "socket.connect": lambda host: (None, (host, 443)),
    "socket.sendto": lambda host: (None, (host, 53)),
    "socket.getaddrinfo": lambda host: (host, 443, 0, 0, 0),
    "socket.gethostbyname": lambda host: (host,),
}


@pytest.mark.parametrize("event", WAYS)
def test_loopback_is_allowed(event):
    for host in ("127.0.0.1", "127.8.9.10", "::1", "::ffff:127.0.0.1", "localhost", b"localhost"):
        assert outside_host(event, WAYS[event](host)) is None


@pytest.mark.parametrize("event", WAYS)
def test_any_other_host_is_named(event):
    for host in (
        "192.0.2.1",
        "2001:db8::1",
        "::ffff:192.0.2.1",
        "api.example",
        "localhost.example",
        "127.0.0.1.example",
    ):
        assert outside_host(event, WAYS[event](host)) == host


def test_unix_sockets_and_other_events_are_allowed():
    assert outside_host("socket.connect", (None, "some.sock")) is None
    assert outside_host("open", ("api.example", "r", 0)) is None


def test_the_guard_is_listening():
    with pytest.raises(OffLoopback):
        sys.audit("socket.connect", None, ("192.0.2.1", 443))
    assert refused_hosts.pop() == "192.0.2.1"


def test_aws_settings_are_dummies():
    assert os.environ["AWS_ACCESS_KEY_ID"] == "testing"
    assert os.environ["AWS_EC2_METADATA_DISABLED"] == "true"
