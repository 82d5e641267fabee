"""`doctor --send`."""

import pytest

from infra.telegram.standin.errors import bad_request

KINDS = 9


@pytest.fixture
def group(telegram):
    return telegram.add_group("Game night", [telegram.add_user("Ada")])


@pytest.fixture
def report(cli):
    def sending(chat):
        usual = len(cli("doctor").out.splitlines()) - 2
        return cli("doctor", "--send", chat).out.splitlines()[usual:-2]

    return sending


def test_each_kind_is_sent_edited_and_removed(telegram, group, report):
    *tried, ephemeral = report(group.id)
    assert [line.split()[0] for line in tried] == ["ok"] * KINDS
    assert ephemeral.startswith("note")
    calls = [call for call in telegram.calls if call.method.startswith(("send", "edit", "delete"))]
    assert [call.method[:4] for call in calls] == ["send", "edit", "dele"] * KINDS
    used = ("expandable", "tg-time", "style", "url", "copy_text", "disable_notification", "sendPhoto")
    assert [word for word in (*used, "sendDocument") if word not in str(calls)] == []
    assert telegram.messages(group.id) == []


@pytest.mark.parametrize(("step", "left"), [("_send_file", 0), ("_edit", 0), ("_remove", KINDS)])
def test_a_refusal_is_reported_and_the_rest_is_still_tried(telegram, group, report, monkeypatch, step, left):
    def refuse(*arguments):
        raise bad_request("not today")

    monkeypatch.setattr(telegram, step, refuse)
    problems = [line for line in report(group.id) if line.startswith("PROBLEM")]
    assert len(problems) == (2 if step == "_send_file" else KINDS)
    assert all("not today" in line for line in problems)
    assert len(telegram.messages(group.id)) == left


def test_a_chat_that_the_bot_cannot_reach_is_one_problem(telegram, report):
    problem, mend = report(telegram.add_user("Bo").id)
    assert ("can't initiate" in problem, "Start" in mend) == (True, True)


def test_the_flood_limit_is_waited_out(telegram, group, report, monkeypatch):
    telegram.flood_limit = 5
    monkeypatch.setattr("handlers.cli.doctor.trial_messages.time.sleep", lambda seconds: group.recent_sends.clear())
    assert sum(line.startswith("ok") for line in report(group.id)) == KINDS


@pytest.mark.parametrize(
    ("is_admin", "supported", "verdict", "words", "statuses"),
    [
        (True, True, "ok", "sent, edited and removed", [200] * 3),
        (False, True, "note", "make the bot an admin", [400]),
        (True, False, "note", "this server has none", [200]),
    ],
)
def test_an_ephemeral_message_is_tried(telegram, group, report, is_admin, supported, verdict, words, statuses):
    group.admins, group.bot_is_admin, telegram.supports_ephemeral = set(group.members), is_admin, supported
    telegram.flood_limit = None

    line = report(group.id)[-1]

    assert (line.split()[0], words in line) == (verdict, True)
    assert [call.status for call in telegram.calls if "receiver_user_id" in str(call.params)] == statuses
    assert telegram.messages(group.id, viewer=min(group.admins)) == []


def test_it_needs_telegram(twilio, report):
    assert "TELEGRAM_BOT_TOKEN" in report(-100)[0]
