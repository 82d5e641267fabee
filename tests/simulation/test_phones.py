import math

from domain.table import deadlines
from handlers.core.request import Answer
from tests.simulation.plans import Person
from tests.simulation.trials import must_fail


def test_it_fails_when_an_old_restore_holds_no_phone(monkeypatch):
    monkeypatch.setattr("infra.restoration.FRESH_SECONDS", math.inf)

    must_fail("texted after an old restore", 0, backed_up_at=1)


def test_it_fails_when_a_restore_s_gap_is_not_given_back(monkeypatch):
    monkeypatch.setattr("infra.restoration.HEARTBEAT", "heartbeat/elsewhere")

    must_fail("expired after only", 0, backed_up_at=1)


def test_it_fails_when_a_request_to_stop_is_ignored(monkeypatch):
    monkeypatch.setattr("handlers.channels.sms.consent.opt_out", lambda *_: Answer())

    must_fail("texted after a stop", 0, loss="stopped")


def test_it_fails_when_texts_are_not_counted(monkeypatch):
    monkeypatch.setattr("infra.twilio.meter.reserve", lambda _, caps, wanted, now: dict.fromkeys(wanted, "send"))

    must_fail("cap was passed", 0, caps=(10, 1000))


def test_it_fails_when_a_carrier_s_report_is_ignored(monkeypatch):
    monkeypatch.setattr("handlers.channels.sms.undelivered.on_undelivered", lambda *_: None)

    must_fail("was blamed for step .* played unseen", 0, loss="filtered")


def test_it_fails_when_a_game_goes_on_with_too_few_in_reach(monkeypatch):
    expire = deadlines.expire
    monkeypatch.setattr(deadlines, "expire", lambda draft, how: expire(draft, "skipped"))

    pair = (Person(by_phone=True, language="en", zone="", started=True),) * 2
    table = {"options": ("trail", "", "live"), "people": pair, "computer": False, "has_group": False, "red_decks": ""}

    must_fail(r"step \d+ was played unseen", 0, caps=(12, 1000), **table)
