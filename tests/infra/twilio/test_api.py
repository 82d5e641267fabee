import random
from dataclasses import replace
from urllib.parse import parse_qsl

import pytest
from twilio.request_validator import RequestValidator, get_signature_algorithm
from twilio.rest import Client

from infra.config import TwilioConfig
from infra.failures import GiveUp, SendFailed, TryLater
from infra.http import PooledTransport, Unreachable
from infra.standins.events import body_of
from infra.standins.server import LoopbackServer
from infra.twilio.api import VALIDITY_SECONDS, TwilioApi
from infra.twilio.gsm import to_gsm
from infra.twilio.signature import is_signed
from tests.infra.fakes import Scripted, modules_loaded_by
from tests.standins.twilio import FullTwilio

SID, TOKEN, NUMBER, ADA = "AC" + "1" * 32, "hush-hush", "+15005550006", "+12025550143"
CONFIG = TwilioConfig(SID, TOKEN, NUMBER, api_url="https://twilio.example")
URL = "https://sms.example/hook?stage=a%20b"
FIELDS = [("From", ADA), ("Body", " rank é 🎲 + & "), ("FromCity", "")]
THEIRS = RequestValidator(TOKEN)


@pytest.fixture
def twilio():
    return FullTwilio(SID, TOKEN, NUMBER)


@pytest.fixture
def api(twilio):
    return TwilioApi(CONFIG, twilio)


def failure(call, *arguments):
    """Every failure is also checked for what it must not hold."""
    with pytest.raises(SendFailed) as caught:
        call(*arguments)
    assert "hush" not in repr(caught.value)
    assert "555" not in repr(caught.value)
    return caught.value


class Repeated(dict):
    """A form whose names may repeat, as Twilio's library reads one."""

    def __init__(self, fields):
        super().__init__(fields)
        self.fields = fields

    def getall(self, name):
        return [value for key, value in self.fields if key == name]


def test_a_text_arrives_as_written_and_goes_stale_in_hours(api, twilio):
    api.send(ADA, "A & B = 100% + é\nReply RANK")
    assert [text.body for text in twilio.texts(ADA)] == ["A & B = 100% + é\nReply RANK"]
    assert 3600 <= int(twilio.calls[0].params["ValidityPeriod"]) <= 6 * 3600


def test_a_send_is_the_request_that_twilios_library_makes(twilio):
    with LoopbackServer(twilio) as server:
        client = Client(SID, TOKEN)
        client.api.base_url = server.url
        client.messages.create(to=ADA, from_=NUMBER, body="A & B + é", validity_period=VALIDITY_SECONDS)
        TwilioApi(replace(CONFIG, api_url=server.url), PooledTransport()).send(ADA, "A & B + é")
    theirs, ours = ((call.method, call.path, call.params, call.status) for call in twilio.calls)
    assert ours == theirs
    assert twilio.segments_sent(ADA) == 2


def test_a_phone_that_said_stop_is_closed(api, twilio):
    twilio.text(ADA, "STOP")
    assert failure(api.send, ADA, "Your turn").cause == "closed"


@pytest.mark.parametrize(
    ("code", "cause"),
    [(21211, "closed"), (21614, "closed"), (21408, "closed"), (21617, "rejected"), (21606, "rejected")],
)
def test_a_refusal_gives_its_code_and_not_the_number(api, twilio, code, cause):
    twilio.fail(400, code)
    error = failure(api.send, ADA, "Your turn")
    assert (type(error), error.cause) == (GiveUp, cause)
    assert str(code) in str(error)


@pytest.mark.parametrize(
    "answer",
    [
        (429, {"code": 20429, "message": ADA}),
        (500, {"code": 20500}),
        (503, b"<html>down</html>"),
        (400, b"<html>from a proxy</html>"),
        (200, b"<html>sign in to the wifi</html>"),
        Unreachable("ReadTimeoutError"),
    ],
)
def test_silence_outages_and_garbage_are_tried_later(answer):
    api = TwilioApi(CONFIG, Scripted(answer))
    assert type(failure(api.send, ADA, "hi")) is type(failure(api.webhook_url)) is TryLater


def test_a_wrong_token_is_named_and_the_text_is_kept_for_later(twilio):
    error = failure(TwilioApi(replace(CONFIG, auth_token="hush-wrong"), twilio).send, ADA, "hi")
    assert type(error) is TryLater
    assert "TWILIO_AUTH_TOKEN" in str(error)


def test_the_number_is_pointed_at_the_bot(api, twilio):
    twilio.sms_method = "GET"
    assert (api.account_status(), api.webhook_url()) == ("active", "")
    api.set_webhook_url("https://sms.example/#rc=3&rp=ct,rt,5xx")
    assert (api.webhook_url(), twilio.sms_method) == ("https://sms.example/#rc=3&rp=ct,rt,5xx", "POST")


def test_a_number_that_only_begins_the_same_is_left_alone(twilio):
    api = TwilioApi(replace(CONFIG, number=NUMBER[:-1]), twilio)
    assert "TWILIO_NUMBER" in str(failure(api.set_webhook_url, "https://sms.example/"))
    assert twilio.sms_url == ""


def test_twilios_library_is_not_loaded():
    assert "twilio" not in modules_loaded_by("import infra.twilio.api, infra.twilio.signature")


def test_an_incoming_text_is_signed(twilio):
    event = twilio.text(ADA, " guess B ", url=URL)
    fields = parse_qsl(body_of(event).decode(), keep_blank_values=True)
    assert is_signed(TOKEN, URL, fields, event["headers"]["x-twilio-signature"])


def test_any_change_spoils_the_signature():
    signature = THEIRS.compute_signature(URL, dict(FIELDS))
    assert is_signed(TOKEN, URL, FIELDS, signature)
    assert is_signed(TOKEN, URL + "#rc=3", FIELDS[::-1], signature)
    assert not is_signed("other", URL, FIELDS, signature)
    assert not is_signed(TOKEN, URL + "c", FIELDS, signature)
    assert not is_signed(TOKEN, URL, FIELDS[:-1], signature)
    assert not is_signed(TOKEN, URL, [*FIELDS, ("Body", "leave")], signature)
    assert not is_signed(TOKEN, URL, FIELDS, signature, "algorithm=HMAC_SHA256")
    assert not is_signed(TOKEN, URL, FIELDS, signature, "algorithm=NONE")


@pytest.mark.parametrize("junk", ["", "é", "\ud800", "https://[", "https://a:b/"])
def test_junk_is_refused_without_an_error(junk):
    assert not is_signed(TOKEN, URL, FIELDS, junk)
    assert not is_signed(TOKEN, junk, [(junk, junk)], THEIRS.compute_signature(URL, dict(FIELDS)), junk)


def test_an_empty_token_signs_nothing():
    assert not is_signed("", URL, FIELDS, RequestValidator("").compute_signature(URL, dict(FIELDS)))


def test_the_check_agrees_with_twilios_library():
    chance = random.Random(1)
    origins = ["https://a.example", "https://a.example:443", "https://a.example:8443", "http://a.example"]
    origins.append("http://a.example:80")
    headers = ["", "key=k", "key=k,algorithm=HMAC_SHA1", "key=k, algorithm=hmac_sha256"]
    verdicts = []
    for _ in range(1000):
        path, header = chance.choice(["", "/", "/sms", "/a:1?b=%2F&c=:2"]), chance.choice(headers)
        names = chance.choices(["Body", "To", "ToCity", "body", "MediaUrl1", "MediaUrl10"], k=chance.randrange(6))
        fields = [(name, "".join(chance.choices("aZ +&é🎲", k=chance.randrange(3)))) for name in names]
        signed_with = chance.choice(["HMAC_SHA1", get_signature_algorithm(header)])
        signature = THEIRS.compute_signature(chance.choice(origins) + path, Repeated(fields), signed_with)
        url = chance.choice(origins) + path
        verdicts.append(THEIRS.validate(url, Repeated(fields), signature, get_signature_algorithm(header)))
        assert is_signed(TOKEN, url, fields, signature, header) == verdicts[-1]
    assert 200 < sum(verdicts) < 800


@pytest.mark.parametrize(("typed", "sent"), [("«Mais où ?»", '"Mais où ?"'), ("„Los“", '"Los"'), ("È Ève", "E' Eve")])
def test_other_languages_quotes_and_accents_read_right_in_gsm(typed, sent):
    assert to_gsm(typed) == sent
