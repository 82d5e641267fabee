import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from urllib.parse import urlsplit

import urllib3

from handlers.cli.serve import sms_listener
from handlers.cli.serve.sms_listener import MAX_BODY_BYTES, SmsListener
from handlers.hosting.webhooks import body_of, respond


@contextmanager
def listening(handler):
    with closing(SmsListener("127.0.0.1", 0, handler)) as listener, listener.serving():
        yield listener.url


def post(url, body=b"", **headers):
    return urllib3.request("POST", url, body=body, headers=headers, retries=False)


def connection(url):
    return socket.create_connection(("127.0.0.1", urlsplit(url).port), timeout=30)


def test_the_handler_gets_what_twilio_signed_behind_a_tunnel():
    events, body = [], b"x" * MAX_BODY_BYTES
    with listening(lambda event: events.append(event) or respond(200)) as url:
        post(f"{url}a%2Fb?key=a%20b", body, **{"Host": "tunnel.example", "X-Forwarded-Proto": "https"})
    [event] = events
    assert (event["rawPath"], event["rawQueryString"], body_of(event)) == ("/a%2Fb", "key=a%20b", body)
    assert (event["headers"]["host"], event["headers"]["x-forwarded-proto"]) == ("tunnel.example", "https")


def test_a_silent_caller_is_hung_up_on(monkeypatch):
    monkeypatch.setattr(sms_listener, "SILENCE_SECONDS", 0)
    with listening(lambda event: respond(200)) as url, connection(url) as silent:
        assert silent.recv(1) == b""


def test_a_stop_waits_for_the_text_in_hand_and_not_for_a_silent_caller():
    in_hand, stopping = threading.Event(), threading.Event()

    def handler(event):
        in_hand.set()
        stopping.wait()
        return respond(200, "kept")

    with ThreadPoolExecutor() as pool, listening(handler) as url:
        silent, reply = connection(url), pool.submit(post, url)
        in_hand.wait()
        threading.Timer(0.1, stopping.set).start()
    with silent:
        assert (reply.result().data, silent.recv(1)) == (b"kept", b"")
