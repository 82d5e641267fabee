import logging
from base64 import b64decode, b64encode
from itertools import permutations

import pytest

from handlers.cli.doctor.twilio import check_carriers
from handlers.messages import happenings
from infra.logs import LOGGER
from infra.stores.base import StoreDown
from infra.twilio.retries import retries_every_fault
from tests.handlers.channels.sms.kit import game, mixed_game, status_of
from tests.handlers.kit import DAY, MINUTE, stored
from tests.kit import World, make_a_move

TOGETHER = "/new trail together live"
TOLD = "[dropped]"


@pytest.fixture(autouse=True)
def marked(monkeypatch):
    words = happenings.not_delivered
    monkeypatch.setattr(happenings, "not_delivered", lambda *about: f"{TOLD} {words(*about)}")


def prompts(phone):
    return [text for text in phone.world.twilio.texts(phone.number) if text.status_callback]


def report(world, text, status="undelivered", code=30003):
    return world.deliver_text(world.twilio.status_callback(text, status, code))


def seat(chat, name):
    return next(one for one in chat.record.table.seats if one.name == name)


def let_the_step_pass(chat, silent):
    step = chat.record.table.step
    for player in chat.awaited():
        if player is not silent:
            make_a_move(chat, player)
    while chat.record.table.step == step:
        chat.world.wait(MINUTE)


def test_only_prompts_ask_for_a_report_and_its_url_names_nobody(world):
    chat, ada, _, sam = mixed_game(world, TOGETHER)
    ada.say("/say hello", chat)
    sam.text("RULES")

    (prompt,) = prompts(sam)
    table = f"prompt={next(key for key in stored(world) if key.startswith('table/')).removeprefix('table/')}"
    assert prompt.status_callback.partition("#")[0] == f"https://sms.example/?{table}.1.{chat.record.table.step}"
    assert retries_every_fault(prompt.status_callback)
    assert len(sam.texts()) > 2


@pytest.mark.parametrize("order", sorted(set(permutations(["sent", "undelivered", "undelivered"]))))
def test_the_table_hears_once_and_the_miss_does_not_count(world, order):
    world.forgetful = True
    chat, ada, _, sam = mixed_game(world, TOGETHER)
    prompt = prompts(sam)[-1]
    for status in order:
        report(world, prompt, status)
    ada.say("/say hello", chat)  # Twilio accepts this one too, which shows nothing
    let_the_step_pass(chat, sam)

    assert chat.text().count(TOLD) == 1
    assert seat(chat, "Sam").misses == 0


def test_a_phone_that_stays_out_of_reach_is_mentioned_once_and_then_not_waited_for(world):
    chat, _, _, sam = mixed_game(world, TOGETHER)
    for _ in range(3):
        report(world, prompts(sam)[-1])
        let_the_step_pass(chat, sam)

    assert (status_of(chat, "Sam"), chat.text().count(TOLD), seat(chat, "Sam").misses) == ("away", 1, 0)


def test_prompts_that_arrive_count_again(world):
    chat, _, _, sam = mixed_game(world, TOGETHER)
    report(world, prompts(sam)[-1])
    for _ in range(3):
        let_the_step_pass(chat, sam)

    assert status_of(chat, "Sam") == "away"


@pytest.mark.parametrize(("late", "misses"), [((0,), 1), ((0, 0), 1), ((1, 1), 1), ((0, 1), 0), ((1, 0, 1), 0)])
def test_a_late_report_takes_back_its_own_miss(world, late, misses):
    chat, _, _, sam = mixed_game(world, TOGETHER)
    sent = []
    for _ in range(2):
        sent.append(prompts(sam)[-1])
        let_the_step_pass(chat, sam)
    assert status_of(chat, "Sam") == "away"

    for at in late:
        report(world, sent[at])

    assert (status_of(chat, "Sam"), seat(chat, "Sam").misses, chat.text().count(TOLD)) == ("active", misses, 1)


@pytest.mark.parametrize("since", ["B", "LEAVE", "FORGET ME"])
def test_a_report_on_a_prompt_that_no_longer_matters_changes_no_table(world, since):
    chat, _, _, sam = mixed_game(world, TOGETHER)
    prompt = prompts(sam)[-1]
    sam.text(since)
    before = chat.record

    report(world, prompt)

    assert chat.record == before


def test_a_delivered_prompt_writes_nothing(world):
    _, _, _, sam = mixed_game(world, TOGETHER)
    before = stored(world)

    report(world, prompts(sam)[-1], "delivered", None)

    assert stored(world) == before


def test_with_no_group_the_other_phones_are_told(world):
    _, *phones = game(world, "NEW TRAIL TOGETHER")

    report(world, prompts(phones[0])[-1])

    assert ["".join(phone.texts()).count(TOLD) for phone in phones] == [0, 1, 1]


@pytest.mark.parametrize("url", [None, "https://tunnel.example", "https://tunnel.example/sms?key=a%20b#rc=2"])
def test_only_a_signed_report_counts_behind_a_proxy_or_not(url):
    world = World(TWILIO_WEBHOOK_URL=url)
    text = world.twilio.text
    world.twilio.text = lambda *said: text(*said, url=url or "https://sms.example/")
    chat, _, _, sam = mixed_game(world, TOGETHER)
    event = world.twilio.status_callback(prompts(sam)[-1], "failed", 30007)
    if url:
        event["headers"]["host"] = "127.0.0.1:8766"
    other_step = event | {"rawQueryString": event["rawQueryString"] + "0"}
    other_code = event | {"body": b64encode(b64decode(event["body"]).replace(b"30007", b"30034")).decode()}

    assert [world.call_sms(one)["statusCode"] for one in (other_step, other_code)] == [403, 403]
    assert TOLD not in chat.text()
    world.deliver_text(event)
    assert TOLD in chat.text()


def test_a_report_that_cannot_be_stored_is_asked_for_again(world, monkeypatch):
    chat, _, _, sam = mixed_game(world, TOGETHER)
    event = world.twilio.status_callback(prompts(sam)[-1], "failed", 30007)

    def down(item):
        raise StoreDown("down")

    with monkeypatch.context() as patch:
        patch.setattr(world.store, "put", down)
        assert world.call_sms(event)["statusCode"] == 503
    world.deliver_text(event)
    assert chat.text().count(TOLD) == 1


def test_a_url_that_twilio_refuses_costs_no_prompt(world, monkeypatch):
    monkeypatch.setattr("handlers.channels.sms.sender.webhook_of", lambda app: "nowhere")
    chat, ada, _ = world.lobby(TOGETHER, 2)
    sam = chat.invite(world.phone("Sam"))
    before = len(sam.texts())

    ada.say("/begin", chat)

    assert (len(sam.texts()), prompts(sam)) == (before + 1, [])


def test_doctor_names_recent_causes_and_the_log_names_nobody(world, caplog, monkeypatch):
    monkeypatch.setattr("handlers.cli.doctor.twilio.lacks_file", lambda config: False)
    _, _, _, sam = mixed_game(world, TOGETHER)
    prompt = prompts(sam)[-1]
    monkeypatch.setattr(logging.getLogger(LOGGER), "handlers", [caplog.handler])
    for code in (30034, 30003):
        report(world, prompt, code=code)

    out_of_reach, unregistered = check_carriers(world.app)
    assert ("30003" in out_of_reach.fact, out_of_reach.mend) == (True, "")
    assert "10DLC" in unregistered.fact
    assert str(unregistered).startswith("PROBLEM")
    assert "30034" in caplog.text
    assert not [word for word in (sam.number[1:], "Sam") if word in caplog.text]
    world.clock.advance(3 * DAY)
    assert not list(check_carriers(world.app))


def test_over_days_a_guess_is_not_played_on_a_card_whose_text_was_dropped(world):
    chat, *_, sam = mixed_game(world, "/new trail anytime")
    sam.text("A")
    report(world, prompts(sam)[-1])
    world.wait(10 * MINUTE)

    assert "Card 2 of 3" in sam.text("A")
    assert chat.record.table.moves == 1
    sam.text("OK")
    assert chat.record.table.moves == 2


def test_a_second_guess_is_not_played_while_the_question_about_the_first_is_unsent(world):
    chat, *_, sam = mixed_game(world, "/new trail anytime")
    world.twilio.fail(503, 20503, times=99)
    for guess in "ABC":
        sam.text(guess)

    assert chat.record.table.moves == 1


def test_a_phone_whose_prompt_twilio_never_took_is_not_blamed(world):
    chat, ada, _ = world.lobby(TOGETHER, 2)
    sam = chat.invite(world.phone("Sam"))
    world.twilio.fail(503, 20503, times=99)
    ada.say("/begin", chat)
    let_the_step_pass(chat, silent=sam)

    assert seat(chat, "Sam").misses == 0


def test_a_guess_sent_again_is_not_played_on_a_next_card_that_twilio_has_not_taken(world):
    chat, ada, bo, sam = mixed_game(world, TOGETHER)
    for friend in (ada, bo):
        make_a_move(chat, friend)
    world.twilio.fail(503, 20503, times=99)
    sam.text("A")
    world.wait(MINUTE)
    sam.text("A")

    assert (chat.record.table.moves, chat.show()["round"]) == (3, 2)
