import datetime
import ipaddress
import ssl

import certifi
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from infra.http import IDLE_SECONDS, RESET_SECONDS, PooledTransport, Unreachable
from infra.standins.server import LoopbackServer
from tests.infra.fakes import Scripted

FINE = 200, b"fine"


class Line:
    def __init__(self, server):
        self.server, self.now = server, 1000.0
        self.transport = PooledTransport(lambda: self.now)

    def post(self):
        return self.transport.request("POST", self.server.url, {}, b"hi")


@pytest.fixture
def line():
    with LoopbackServer(Scripted(FINE)) as server:
        yield Line(server)


def test_a_call_that_finds_its_connection_dead_is_carried_out_once(line):
    line.post()
    line.server.forget_connections()
    assert line.post() == FINE
    assert (len(line.server.transport.requests), line.server.accepted) == (2, 2)


def test_a_connection_is_reused_until_it_has_been_idle_for_long(line):
    for idle, connections in ((0, 1), (IDLE_SECONDS, 1), (IDLE_SECONDS, 1), (IDLE_SECONDS + 1, 2)):
        line.now += idle
        assert (line.post(), line.server.accepted) == (FINE, connections)


@pytest.mark.parametrize(("earlier_calls", "requests"), [(0, 1), (1, 2)])
def test_a_new_connection_that_drops_is_not_tried_again(line, earlier_calls, requests):
    for _ in range(earlier_calls):
        line.post()
    line.server.transport = Scripted(Unreachable())
    with pytest.raises(Unreachable):
        line.post()
    assert len(line.server.transport.requests) == requests


def test_a_call_that_drops_late_may_have_been_carried_out_and_is_not_repeated(line):
    class Slow(Scripted):
        def request(self, *arguments):
            line.now += RESET_SECONDS
            return super().request(*arguments)

    line.post()
    line.server.transport = Slow(Unreachable())
    with pytest.raises(Unreachable):
        line.post()
    assert len(line.server.transport.requests) == 1


def self_signed(path, address):
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=stand-in")
    dates = datetime.datetime(2020, 1, 1), datetime.datetime(2120, 1, 1)
    draft = x509.CertificateBuilder(name, name, key.public_key(), 1, *dates)
    names = x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address(address))])
    certificate = draft.add_extension(names, critical=False).sign(key, hashes.SHA256())
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.write_bytes(certificate.public_bytes(pem) + secret)


@pytest.mark.parametrize(("trusted", "named"), [(True, "127.0.0.1"), (False, "127.0.0.1"), (True, "127.0.0.2")])
def test_https_needs_a_trusted_certificate_for_that_host(tmp_path, monkeypatch, trusted, named):
    self_signed(tmp_path / "server.pem", named)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "server.pem")
    if trusted:
        monkeypatch.setattr(certifi, "where", lambda: str(tmp_path / "server.pem"))
    server = LoopbackServer(Scripted(FINE))
    server.socket, server.url = tls.wrap_socket(server.socket, server_side=True), server.url.replace("http", "https")
    with server:
        if trusted and named == "127.0.0.1":
            assert Line(server).post() == FINE
        else:
            with pytest.raises(Unreachable, match="SSLError"):
                Line(server).post()
