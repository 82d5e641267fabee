import pytest

from handlers.cli.exposure import exposure
from infra.config import load_config

TELEGRAM = {"TELEGRAM_BOT_TOKEN": "1:a"}
TWILIO = {"TWILIO_ACCOUNT_SID": "AC0", "TWILIO_AUTH_TOKEN": "a", "TWILIO_NUMBER": "+15555550100"}


@pytest.mark.parametrize(
    ("env", "told"),
    [
        ({}, []),
        (TELEGRAM, ["open to everyone"]),
        (TELEGRAM | {"ALLOWED_CHATS": "-100"}, []),
        (TWILIO, ["Set SMS_HOSTS to your phone's number", "wrong codes takes at most $0.89 a day"]),
        (TWILIO | TELEGRAM, ["open to everyone", "/invite tells you", "Your players' texts"]),
        (TWILIO | {"SMS_HOSTS": "Anyone"}, ["strangers' texts could cost up to $44.28 a day, or $1,328 a month"]),
        (TWILIO | {"ALLOWED_CHATS": "+15555550101", "SMS_DAILY_CAP": "100"}, ["$1.23 a day"]),
        (TWILIO | {"SMS_HOSTS": "15555550101"}, ["Nobody can start", "$44.28"]),
        (TWILIO | {"SMS_HOSTS": "+447700900123"}, ["SMS_COUNTRY_CODES", "$44.28"]),
        (TWILIO | {"SMS_HOSTS": "+447700900123", "SMS_COUNTRY_CODES": "1,44"}, ["block foreign numbers", "$44.28"]),
    ],
)
def test_a_host_hears_who_can_play_and_what_it_could_cost(env, told):
    notes = exposure(load_config(env))
    assert all(words in note for words, note in zip(told, notes, strict=True))
    assert "+" not in "".join(notes).replace("its +", "")
