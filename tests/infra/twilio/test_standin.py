import json
from base64 import b64decode, b64encode
from urllib.parse import parse_qsl, urlencode

import pytest
from twilio.base.exceptions import TwilioRestException
from twilio.request_validator import RequestValidator
from twilio.rest import Client
from twilio.twiml.messaging_response import MessagingResponse

from infra.standins.server import LoopbackServer
from tests.standins.twilio import FullTwilio

SID, TOKEN, BOT, PHONE = "AC" + "1" * 32, "stand-in-token", "+15550100000", "+15550100001"


@pytest.fixture
def twilio():
    return FullTwilio(SID, TOKEN, BOT, now=lambda: 1000.0)


def send(twilio, token=TOKEN, **fields):
    headers = {
        "Authorization": "Basic " + b64encode(f"{SID}:{token}".encode()).decode(),
        "Content-Type": "application/x-www-form-urlencoded",
    }
    form = urlencode({"To": PHONE, "From": BOT, "Body": "hi", **fields}).encode()
    status, body = twilio.request("POST", f"https://x.test/2010-04-01/Accounts/{SID}/Messages.json", headers, form)
    return status, json.loads(body).get("code")


def fields_of(event):
    body = b64decode(event["body"]).decode() if event["isBase64Encoded"] else event["body"]
    return dict(parse_qsl(body, keep_blank_values=True))


def twiml(body, status=200, content_type="text/xml"):
    return {"statusCode": status, "headers": {"Content-Type": content_type}, "body": body}


@pytest.mark.parametrize("base64", [True, False])
@pytest.mark.parametrize("body", ["", " a+b & c=d \n", "café 😱"])
def test_twilios_validator_accepts_the_signature(twilio, body, base64):
    event = twilio.text(PHONE, body, media=1, url="https://sms.example/in?a=%20b#rc=3", base64=base64)
    url = f"https://{event['requestContext']['domainName']}{event['rawPath']}?{event['rawQueryString']}"
    fields, signature = fields_of(event), event["headers"]["x-twilio-signature"]
    assert (fields["Body"], fields["FromCity"], fields["NumMedia"]) == (body, "", "1")
    assert event["isBase64Encoded"] == base64
    assert RequestValidator(TOKEN).validate(url, fields, signature)
    assert not RequestValidator(TOKEN).validate(url, {**fields, "Body": "other"}, signature)


def test_each_text_has_a_fresh_sid(twilio):
    assert len({fields_of(twilio.text(PHONE, "a"))["MessageSid"] for _ in range(3)}) == 3


@pytest.mark.parametrize(
    ("fields", "refusal"),
    [
        ({"token": "wrong"}, (401, 20003)),
        ({"To": ""}, (400, 21604)),
        ({"To": "5550100001"}, (400, 21211)),
        ({"To": BOT}, (400, 21266)),
        ({"From": ""}, (400, 21603)),
        ({"From": "+15550109999"}, (400, 21606)),
        ({"Body": ""}, (400, 21602)),
        ({"Body": "x" * 1601}, (400, 21617)),
    ],
)
def test_bad_sends_are_refused(twilio, fields, refusal):
    assert send(twilio, **fields) == refusal
    assert twilio.segments_sent() == 0


def test_segments_count_the_bots_texts_only(twilio):
    twilio.text(PHONE, "help")
    send(twilio, Body="x" * 161)
    send(twilio, To="+15550100002", Body="😱" * 36)
    twilio.finish(twilio.text(PHONE, "b"), twiml("<Response><Message>ok</Message></Response>"))
    assert (twilio.segments_sent(PHONE), twilio.segments_sent()) == (3, 5)
    assert [text.outbound for text in twilio.texts(PHONE)] == [False, True, True, False, True]


@pytest.mark.parametrize(("out", "back"), [("STOP", "start"), (" quit ", "Yes"), ("End", "UNSTOP")])
def test_opting_out_blocks_texts_until_opting_in(twilio, out, back):
    twilio.finish(twilio.text(PHONE, out), twiml("<Response><Message>bye</Message></Response>"))
    assert send(twilio) == (400, 21610)
    assert [(text.outbound, text.automatic) for text in twilio.texts(PHONE)] == [(False, False), (True, True)]
    twilio.text(PHONE, back)
    assert send(twilio) == (201, None)


def test_only_a_lone_word_is_a_keyword(twilio):
    twilio.advanced_opt_out = True
    assert "OptOutType" not in fields_of(twilio.text(PHONE, "stop it"))
    assert send(twilio) == (201, None)
    assert fields_of(twilio.text(PHONE, "info"))["OptOutType"] == "HELP"


def test_twiml_from_twilios_library_is_delivered(twilio):
    response = MessagingResponse()
    response.message("1 < 2 & 3")
    response.message("again")
    event = twilio.text(PHONE, "b")
    twilio.finish(event, twiml("<Response/>"))
    twilio.finish(event, twiml("Forbidden", status=403))
    twilio.finish(event, twiml(str(response)))
    assert [text.body for text in twilio.texts(PHONE)] == ["b", "1 < 2 & 3", "again"]


@pytest.mark.parametrize(
    ("response", "code"),
    [
        (twiml("<Response><Message>a & b</Message></Response>"), "12100"),
        (twiml("<Message>hi</Message>"), "12200"),
        (twiml("<Response><Message><b>hi</b></Message></Response>"), "12200"),
        (twiml("<Response><Message/></Response>"), "14103"),
        (twiml("<Response/>", content_type="application/json"), "12300"),
    ],
)
def test_bad_twiml_is_refused(twilio, response, code):
    with pytest.raises(ValueError, match=code):
        twilio.finish(twilio.text(PHONE, "b"), response)


def test_injected_errors_hit_only_their_number(twilio):
    twilio.fail(429, 20429, times=2, to=PHONE)
    assert send(twilio, To="+15550100002") == (201, None)
    assert [send(twilio) for _ in range(3)] == [(429, 20429), (429, 20429), (201, None)]


def test_twilios_client_works_over_loopback(twilio):
    with LoopbackServer(twilio) as server:
        client = Client(SID, TOKEN)
        client.http_client.session.trust_env = False
        client.api.base_url = server.url
        message = client.messages.create(to=PHONE, from_=BOT, body="hi")
        assert (message.status, message.num_segments) == ("queued", "1")
        with pytest.raises(TwilioRestException) as refusal:
            client.messages.create(to="+1", from_=BOT, body="hi")
        assert refusal.value.code == 21211
        assert client.api.accounts(SID).fetch().status == "active"
        assert client.incoming_phone_numbers.list(phone_number=PHONE) == []
        (number,) = client.incoming_phone_numbers.list(phone_number=BOT)
        number.update(sms_url="https://sms.example/#rc=3", sms_method="POST")
    assert twilio.sms_url == "https://sms.example/#rc=3"
