"""Games from the unpacked package, with the template's table, settings, role and alarms."""

import json
from io import BytesIO

import pytest
from openpyxl import Workbook
from PIL import Image

from tests.dynalite import dynalite
from tests.dynamo import REGION
from tests.infra.deploy.aws import ACCOUNT
from tests.infra.deploy.deployed import deployed
from tests.infra.deploy.host import NAME
from tests.infra.deploy.template import FUNCTIONS, SECRET_VALUES
from tests.kit import make_a_move, play_out

pytestmark = pytest.mark.package

CARDS = [(f"Your crème brûlée explodes on day {day}", 2 * day) for day in range(1, 41)]
CSV = "\n".join(f"{text};{rating}" for text, rating in [("text", "rating"), *CARDS])


@pytest.fixture
def on_dynalite(template, code, tmp_path, aws):
    with dynalite() as endpoint, deployed(template, code, tmp_path, aws, endpoint) as world:
        yield world


@pytest.fixture
def on_moto(template, code, tmp_path, aws):
    with deployed(template, code, tmp_path, aws) as world:
        yield world


def workbook():
    book, file = Workbook(), BytesIO()
    for row in [("text", "rating"), *CARDS]:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


def files_in(chat, kind):
    return [message.file for message in chat.messages() if message.kind == kind]


def assert_ran_cleanly(world, template):
    for name, function in world.functions.items():
        assert template.alarms_set_off(name, function.log()) == set(), function.log()
        assert function.compiled == []
        assert not any(secret in line for line in function.log() for secret in SECRET_VALUES.values())


@pytest.mark.parametrize("game", ["trail", "worst"])
def test_a_game_is_played_to_its_final_picture(on_dynalite, template, game):
    world = on_dynalite
    # An emoji is drawn from an image, and a script that the typeface lacks is spelled out.
    chat = world.group([world.friend(name) for name in ("Ada 🦊", "Бо", "さくら")])
    chat.open(f"/new {game} quick")
    chat.members[0].say("/begin", chat)

    assert play_out(chat)["winners"]

    picture = Image.open(BytesIO(files_in(chat, "photo")[-1]))
    assert picture.format == "PNG"
    assert len(picture.convert("RGB").getcolors(1 << 24)) > 100
    assert_ran_cleanly(world, template)


def test_decks_are_uploaded_and_exported_and_time_zones_are_known(on_dynalite, template):
    chat, ada, _ = on_dynalite.lobby("/new trail", 2)
    ada.say("/deck", chat)
    ada.tap("Upload", chat)

    assert "UTF-8" in ada.upload("old.csv", CSV.encode("cp1252"))
    for name, content in (("sheet.xlsx", workbook()), ("wide.csv", CSV.encode("utf-16"))):
        assert "40" in ada.upload(name, content)
        ada.tap("Confirm")
    ada.say("/deck export sheet", chat)
    ada.say("/deck export wide", chat)
    ada.say("/settings zone Pacific/Auckland", chat)
    on_dynalite.wait(120)

    assert [CARDS[-1][0] in file.decode() for file in files_in(chat, "document")] == [True, True]
    assert chat.record.table.settings.zone == "Pacific/Auckland"
    assert_ran_cleanly(on_dynalite, template)


def test_the_role_allows_what_games_need_and_beyond_that_only_logging(on_moto, template, aws):
    world = on_moto
    chat, ada, bo = world.lobby("/new worst quick live", 2)
    chat.invite(world.phone("Cy"))
    ada.say("/addcard The cake is a lie", chat)
    ada.say("/begin", chat)
    before = chat.show()
    world.wait(600)
    assert chat.show() != before  # the clock has met a deadline
    for player in chat.members:
        player.whisper("/status")
    play_out(chat)
    bo.whisper("/solo")
    bo.whisper("/forget me")

    needed, allowed = aws.permissions, template.permissions()
    assert needed - allowed == set()
    own_logs = f"arn:aws:logs:{REGION}:{ACCOUNT}:log-group:/aws/lambda/{NAME}"
    for action, resource in allowed - needed:
        assert action in ("logs:CreateLogGroup", "logs:CreateLogStream", "logs:PutLogEvents", "logs:TagResource")
        assert resource.startswith(own_logs)
    assert_ran_cleanly(world, template)


def test_a_missing_table_sets_off_the_faults_alarm_or_crashes_the_clock(on_moto, template, aws):
    world = on_moto
    world.strict = False
    aws.client("dynamodb").delete_table(TableName=NAME)

    world.friend("Ada")
    world.phone("Bo").text("STATUS")
    with pytest.raises(AssertionError, match="StoreDown"):  # which Lambda counts under Errors
        world.tick()

    for name in ("Telegram", "Sms"):
        assert template.alarms_set_off(name, world.functions[name].log()) == {"Faults"}
    assert template.alarms_set_off("Clock", world.functions["Telegram"].log()) == {"Faults"}


def test_a_long_outage_sets_off_the_unsent_alarm_and_a_short_one_does_not(on_moto, template):
    world = on_moto
    chat, *_ = world.game("/new trail slow", 2)
    world.telegram.fail("sendMessage", 502, "Bad Gateway", times=1000)
    make_a_move(chat, chat.awaited()[0])

    world.wait(120)
    assert "send_put_off" in [json.loads(line)["event"] for line in world.functions["Clock"].log()]
    assert_ran_cleanly(world, template)

    world.wait(1800)
    for name in FUNCTIONS:  # any of them may hold the lease
        assert template.alarms_set_off(name, world.functions["Clock"].log()) == {"Unsent"}
