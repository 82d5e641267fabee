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
        (TWILIO, ["open to everyone", "$12.30 a day, or $369 a month"]),
        (TWILIO | {"ALLOWED_CHATS": "+15555550101", "SMS_DAILY_CAP": "100"}, ["$1.23 a day"]),
        (TWILIO | {"ALLOWED_CHATS": "15555550101"}, ["Nobody can start", "$12.30"]),
        (TWILIO | {"ALLOWED_CHATS": "+447700900123"}, ["SMS_COUNTRY_CODES", "$12.30"]),
    ],
)
def test_a_host_hears_who_can_play_and_what_it_could_cost(env, told):
    notes = exposure(load_config(env))
    assert all(words in note for words, note in zip(told, notes, strict=True))
    assert "+" not in "".join(notes).replace("its +", "")
