"""What Twilio posts, and what must not get through."""

from xml.etree import ElementTree

import pytest

from handlers import sms
from handlers.channels.sms.reply_ration import ALL_KINDS
from infra.stores.base import StoreDown
from tests.handlers.channels.sms.kit import game, moves_made
from tests.handlers.commands.kit import suggests
from tests.handlers.kit import HOUR, stored
from tests.kit import ENV, World

URL = "https://sms.example/hook?key=a%20b"


@pytest.mark.parametrize("base64", [True, False])
def test_the_signature_holds_for_either_body_with_blank_fields_and_a_query(world, base64):
    assert "party games" in world.phone("Ada").text("hi + “there” & =", url=URL, base64=base64)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda event: event["headers"].pop("x-twilio-signature"),
        lambda event: event["headers"].update({"x-twilio-signature": "é"}),
        lambda event: event["headers"].update(host="other.example"),
        lambda event: event.update(rawPath="/"),
        lambda event: event.update(rawQueryString=""),
        lambda event: event.update(body=event["body"].replace("Body=SOLO", "Body=STOP")),
        lambda event: event.update(isBase64Encoded=True),
        lambda event: event.clear(),
    ],
)
def test_a_bad_signature_gets_403_and_touches_nothing(world, spoil):
    event = world.phone("Ada").event("SOLO", url=URL, base64=False)
    spoil(event)

    assert sms.process(world.app, event)["statusCode"] == 403
    assert (stored(world), world.twilio.calls) == ({}, [])


def test_behind_a_proxy_the_configured_url_is_what_was_signed():
    world = World(TWILIO_WEBHOOK_URL=f"{URL}#rc=3")
    event = world.phone("Ada").event("MENU", url=URL)
    event["headers"]["host"] = "127.0.0.1:8000"
    assert "SOLO" in sms.process(world.app, event)["body"]


def test_one_message_sid_twice_is_one_move_and_one_answer(world):
    table, ada, *_ = game(world, "NEW WORST NORED")
    event = ada.event("caebd")
    world.deliver_text(event)
    world.deliver_text(event)
    assert (moves_made(table), sum("Saved" in text for text in ada.texts())) == (1, 1)


def test_a_store_that_is_down_gets_503_so_that_twilio_retries(world, monkeypatch):
    table, ada, *_ = game(world, "NEW TRAIL")
    event = ada.event("pass")

    def refuse(item):
        raise StoreDown("throttled")

    with monkeypatch.context() as patch:
        patch.setattr(world.store, "put", refuse)
        assert sms.process(world.app, event)["statusCode"] == 503
    world.deliver_text(event)
    assert moves_made(table) == 1


@pytest.mark.parametrize(("text", "media"), [("", 0), ("", 1), ("I'm driving, and will reply later", 0), ("🙂", 0)])
def test_noise_gets_one_short_hint_and_an_auto_responder_runs_out_of_them(world, text, media):
    _, ada, _ = game(world, "NEW TRAIL", 2)
    replies = [ada.text(text, media=media) for _ in range(10)]

    assert suggests(replies[0], "guess")
    assert len(replies[0]) <= 160
    assert [bool(reply) for reply in replies] == [True] * 3 + [False] * 7
    world.wait(HOUR)
    assert ada.text(text, media=media) == replies[0]


@pytest.mark.parametrize("text", ["b", "menu", "JOIN BBBBBB Bob"])
def test_an_auto_responder_that_sounds_like_a_command_runs_out_too(world, text):
    _, _, bo = game(world, "NEW TRAIL", 2)
    assert [bo.text(text) for _ in range(ALL_KINDS + 3)][-3:] == ["", "", ""]


def test_a_name_stays_text_in_twiml(world):
    ada, bo = world.phone("<b>&</Me>"), world.phone("Bo")
    code = ada.text(f"NEW TRAIL {ada.name}").split("JOIN ")[1][:6]
    bo.text(f"JOIN {code} Bo")

    reply = ElementTree.fromstring(world.deliver_text(bo.event("GAMES"))["body"])

    assert [ada.name in message.text for message in reply] == [True]


@pytest.mark.parametrize(
    ("ours", "theirs", "status"),
    [("shared", "shared", 200), ("shared", "", 200), ("shared", "old", 403), ("", ENV["TWILIO_AUTH_TOKEN"], 403)],
)
def test_a_shared_key_signs_in_place_of_the_auth_token(ours, theirs, status):
    world = World(TWILIO_SHARED_KEY=ours)
    world.twilio.shared_key = theirs
    assert sms.process(world.app, world.phone("Ada").event("MENU"))["statusCode"] == status
