"""What a real `serve` process keeps, forgets and shrugs off."""

import resource
import signal
import threading
import time
import zlib
from datetime import UTC, datetime

import pytest

from infra.http import Unreachable
from tests.handlers.cli.hosted import hosted
from tests.handlers.cli.kit import COMMAND, Process, eventually
from tests.handlers.games.kit import OwnTable, record_of
from tests.handlers.kit import gap_for
from tests.kit import make_a_move


@pytest.fixture
def world(sqlite_path):
    with hosted(sqlite_path) as world:
        world.start()
        yield world


def seated(world, command, friends, phone=None):
    host, *guests = friends
    chat = world.group(friends)
    host.say(command, chat)
    for guest in guests:
        guest.say("/join", chat)
    if phone:
        host.say("/invite", chat)
        phone.text(f"JOIN {chat.record.invite} {phone.name}")
        chat.members.append(phone)
    return chat


def begun(world, command, friends, phone=None):
    chat = seated(world, command, friends, phone)
    friends[0].say("/begin", chat)
    return chat


def test_a_game_a_solo_best_and_the_statistics_survive_a_kill(world):
    ada, _ = friends = world.friends(2)
    unplayed = ada.whisper("/stats")
    ada.whisper("/solo")
    run = OwnTable(ada, "solo")
    for moves, right in enumerate((True, True, False, False, False)):
        while run.record.table.moves == moves:  # the same letter as the last is refused for two seconds
            ada.whisper(gap_for(run, ada, right))
            time.sleep(0.5 * (run.record.table.moves == moves))
    eventually(lambda: any(tally.solo_best for tally in record_of(ada).stats.tallies.values()))
    stats = record_of(ada).stats
    told = ada.whisper("/stats")
    chat = begun(world, "/new trail turns", friends)
    make_a_move(chat, chat.awaited()[0])
    before = chat.show()

    world.kill()
    world.start()

    assert (chat.show(), record_of(ada).stats) == (before, stats)
    assert ada.whisper("/stats") == told != unplayed
    make_a_move(chat, chat.awaited()[0])
    assert chat.record.table.moves == 2


def test_a_kill_with_an_update_stuck_replays_nobody_else_s_commands(world):
    ada, bo, cy = world.friends(3)
    world.line.meddle = lambda url, body: (502, b"") if "/file/" in url else None
    upload_to(world, cy)
    chat = begun(world, "/new trail", [ada, bo])
    ada.say("/finish", chat)
    for friend, words in ((ada, "/new trail"), (bo, "/join"), (ada, "/begin"), (ada, "/pass")):
        friend.say(words, chat)
    before = chat.show()
    assert before["phase"] == "guess"

    world.kill()
    world.line.meddle = lambda url, body: None
    heard = len(cy.messages())
    world.start()

    eventually(lambda: not world.inbox() and len(cy.messages()) > heard)
    assert chat.show() == before


def upload_to(world, friend):
    """Returns once the download has failed, and so is waiting for another try."""
    chat = seated(world, "/new trail", [friend])
    friend.say("/deck upload", chat)
    friend.follow(next(button["url"] for row in chat.last.buttons for button in row if "url" in button))
    cards = "".join(f"Mishap number {number},{number}\n" for number in range(1, 41))
    world.telegram.queue(world.telegram.upload(friend.user, "cards.csv", cards.encode()))
    eventually(lambda: sum(call.method == "getFile" for call in world.telegram.calls) > 1)


def test_a_failed_download_and_a_hanging_chat_cost_nobody_else_anything(world):
    ada, bo, cy = world.friends(3)
    world.line.meddle = lambda url, body: (502, b"") if "/file/" in url else None
    upload_to(world, cy)
    met = threading.Event()
    world.telegram.hang(bo.id, lambda timeout: met.set() or world.released.wait())
    world.telegram.queue(bo.update("/help"))
    eventually(met.is_set)

    assert ada.whisper("/help")
    assert world.inbox()


@pytest.mark.parametrize("fault", ["refusal", "hang"])
def test_twilio_s_fault_costs_nobody_else_anything_and_the_text_comes_later(world, fault):
    ada, bo = friends = world.friends(2)
    sam, met = world.phone("Sam"), threading.Event()
    chat = seated(world, "/new worst nored turns", friends, sam)

    def meddle(url, body):
        if "Messages.json" not in url or world.released.is_set():
            return None
        met.set()
        if fault == "refusal":
            return 503, b""
        world.released.wait()
        raise Unreachable("ReadTimeoutError")

    world.line.meddle = meddle
    heard, texts = [len(friend.messages()) for friend in friends], len(sam.texts())
    world.telegram.queue(ada.update("/begin", chat))
    eventually(met.is_set)
    eventually(lambda: all(len(friend.messages()) > count for friend, count in zip(friends, heard, strict=True)))
    bo.whisper("/rank ABCDE")
    assert (chat.record.table.moves, len(sam.texts())) == (1, texts)

    world.released.set()
    eventually(lambda: len(sam.texts()) > texts)


def test_forget_leaves_no_name_or_number_in_any_stored_item(world):
    ada, zed, sam = world.friend("Ada"), world.friend("Zebedee"), world.phone("Quentin")
    traces = (zed.name, str(zed.id), sam.name, sam.number[-7:])

    def found():
        stored = " ".join(f"{item.key} {zlib.decompress(item.body[1:]).decode()}" for item in world.store.scan())
        return [trace for trace in traces if trace in stored]

    chat = begun(world, "/new worst nored", [ada, zed], sam)
    for player in chat.members:
        player.whisper("/rank ABCDE")
    ada.say("/finish", chat)
    zed.whisper("/solo")
    assert found() == list(traces)

    zed.whisper("/forget me")
    sam.text("FORGET ME")

    assert found() == []


def test_quiet_hours_send_silently(world):
    ada, *_ = friends = world.friends(3)
    chat, hour = seated(world, "/new worst nored", friends), datetime.now(UTC).hour
    ada.say(f"/settings quiet {(hour - 1) % 24}-{(hour + 3) % 24}", chat)
    night = len(world.telegram.calls)
    ada.say("/begin", chat)

    posts = [call.params for call in world.telegram.calls[night:] if call.method in ("sendMessage", "sendPhoto")]
    assert {post["chat_id"] for post in posts} == {chat.id, *(friend.id for friend in friends)}
    assert all(post.get("disable_notification") for post in posts)


def test_a_second_serve_is_refused_until_the_first_has_gone(world, sqlite_path):
    second = world.process()
    assert second.wait() == 1
    [line] = second.output.splitlines()
    assert "another `couldbeworse serve`" in line
    assert str(sqlite_path) in line
    assert world.friend("Ada").messages()

    world.kill()
    world.start()
    assert world.bot.stop(signal.SIGTERM) == 0


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="it limits a running process, as only Linux can")
def test_a_store_that_cannot_be_written_is_named_and_the_move_counts_once_it_is_mended(world, sqlite_path):
    chat = begun(world, "/new trail", world.friends(2))
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.prlimit(world.bot.pid, resource.RLIMIT_FSIZE, (0, usual[1]))
    world.telegram.queue(chat.awaited()[0].update("/pass", chat))
    assert str(sqlite_path) in world.bot.says("store_failed.*\n")
    assert chat.record.table.moves == 0

    resource.prlimit(world.bot.pid, resource.RLIMIT_FSIZE, usual)
    eventually(lambda: chat.record.table.moves == 1)
    world.bot.says("store_mended")

    world.kill()
    for command in ("serve", "doctor"):
        with Process("sh", "-c", 'ulimit -f 0; exec "$@"', "sh", *COMMAND, command, env=world.env) as limited:
            assert limited.wait() == 1
        assert f"cannot use the SQLite file {sqlite_path}" in limited.output
