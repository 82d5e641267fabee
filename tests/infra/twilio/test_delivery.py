"""How an incoming text reaches the bot, and what differs for a toll-free number or a host's own keywords."""

import pytest
from twilio.request_validator import RequestValidator, get_signature_algorithm

from infra.config import TwilioConfig
from infra.twilio.api import TwilioApi
from infra.twilio.gsm import segments
from infra.twilio.retries import RETRY_SETTINGS, retries_every_fault
from tests.infra.fakes import Scripted
from tests.infra.twilio.test_standin import BOT, PHONE, SID, TOKEN, fields_of
from tests.standins.twilio import FullTwilio, MessagingService

URL, TOLL_FREE = "https://sms.example/", "+18885550100"
FAULTS = {"throttle": (429, 0), "outage": (503, 0), "hang": (200, 30)}


@pytest.fixture
def twilio():
    return FullTwilio(SID, TOKEN, BOT)


def survives(twilio, status, seconds):
    clock, outcomes = [0], iter([(status, seconds), (200, 1)])
    twilio.now = lambda: clock[0]

    def handle(event):
        status, seconds = next(outcomes)
        clock[0] += seconds
        return {"statusCode": status}

    return twilio.deliver(PHONE, "hi", handle)


@pytest.mark.parametrize(
    ("settings", "survived"),
    [
        (RETRY_SETTINGS, {*FAULTS}),
        ("#rt=5000&rp=all", {*FAULTS}),
        ("", set()),
        ("#rc=0&rt=5000&rp=all", set()),
        ("#rc=3&rp=ct,rt,5xx", {"outage"}),
        ("#rc=3&rt=15000&rp=all", {"outage", "throttle"}),
    ],
)
def test_the_retry_settings_decide_which_faults_lose_a_text(twilio, settings, survived):
    twilio.sms_url = URL + settings
    assert {name for name, fault in FAULTS.items() if survives(twilio, *fault)} == survived
    assert retries_every_fault(twilio.sms_url) == (survived == {*FAULTS})


def test_a_service_overrides_an_app_which_overrides_the_number(twilio):
    api = TwilioApi(TwilioConfig(SID, TOKEN, BOT), twilio)

    def in_force():
        assert api.webhook_in_force().url == twilio.inbound_url()
        return api.webhook_in_force()

    twilio.sms_url, twilio.service = URL, MessagingService(has_number=False)
    assert in_force() == (URL, "number")
    twilio.use_application("https://app.example/")
    assert in_force() == ("https://app.example/", "TwiML App")
    twilio.service.has_number = True
    assert in_force() == ("", "Messaging Service")
    assert not survives(twilio, 200, 0)


def test_services_are_on_a_host_of_their_own():
    transport = Scripted((200, {"incoming_phone_numbers": [{"phone_number": BOT}]}), (200, {"services": []}))
    TwilioApi(TwilioConfig(SID, TOKEN, BOT), transport).webhook_in_force()
    assert transport.requests[1].url.startswith("https://messaging.twilio.com/v1/Services?")


def test_twilios_library_accepts_a_shared_keys_signature(twilio):
    twilio.shared_key = "shared"
    event = twilio.text(PHONE, "hi", url=URL)
    algorithm = get_signature_algorithm(event["headers"]["x-twilio-webhooks-signature-settings"])
    signed = URL, fields_of(event), event["headers"]["x-twilio-signature"], algorithm
    assert (RequestValidator("shared").validate(*signed), RequestValidator(TOKEN).validate(*signed)) == (True, False)


@pytest.mark.parametrize(
    ("number", "word", "opts_in"),
    [(BOT, "yes", True), (TOLL_FREE, "yes", False), (TOLL_FREE, "start", True), (TOLL_FREE, "unstop", True)],
)
def test_yes_does_not_opt_in_to_a_toll_free_number(number, word, opts_in):
    twilio = FullTwilio(SID, TOKEN, number)
    twilio.text(PHONE, "STOP")
    twilio.text(PHONE, word)
    assert (PHONE not in twilio.opted_out) == opts_in


def test_a_hosts_own_keyword_is_obeyed_answered_and_marked(twilio):
    twilio.own_keywords = {"BAJA": "STOP"}
    assert "OptOutType" not in fields_of(twilio.text(PHONE, "baja"))
    twilio.advanced_opt_out = True
    assert fields_of(twilio.text(PHONE, "baja"))["OptOutType"] == "STOP"
    assert (twilio.opted_out, twilio.texts(PHONE)[-1].automatic) == ({PHONE}, True)


@pytest.mark.parametrize(("letter", "single", "part"), [("a", 160, 152), ("ж", 70, 66)])
def test_a_toll_free_number_splits_into_smaller_parts(letter, single, part):
    twilio = FullTwilio(SID, TOKEN, TOLL_FREE)
    for length in (single, 2 * part, 2 * part + 1):
        TwilioApi(TwilioConfig(SID, TOKEN, TOLL_FREE), twilio).send(PHONE, letter * length)
    assert [text.segments for text in twilio.texts(PHONE)] == [1, 2, 3]
    assert segments(letter * (2 * part + 1), BOT) == 2
