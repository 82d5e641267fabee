"""Writes a new format's stored sample: `python -m tests.infra.records.sample`. An old one is never rewritten."""

import json
from dataclasses import MISSING
from pathlib import Path

from infra.backup import write_backup
from infra.records.codec import FORMAT, _fields, decode, stored_fields
from tests.handlers.commands.kit import csv_of, preview, upload
from tests.handlers.kit import DAY
from tests.kit import World, make_a_move, play_out, play_until

HERE = Path(__file__).parent
GROUPS = ("trail", "together", "worst", "lobby")


def cast(world):
    """The stand-ins give the same ids each time. Old samples depend on that, so only ever add to the end."""
    friends, sam = world.friends(3, started=False), world.phone("Sam")
    chats = {name: world.group(friends, kind="group" if name == "trail" else "forum") for name in GROUPS}
    chats["worst"] = chats["worst"].in_topic(7)
    return friends, sam, chats


def by_stored_names(record):
    return {stored: getattr(record, name) for name, stored, _ in _fields(type(record))}


def fields_of(item):
    return json.loads(json.dumps(decode(item.body), default=by_stored_names))


def shapes():
    """Each stored class's fields, with their defaults. Not every one turns up in a sample."""
    described = json.dumps(
        stored_fields(),
        default=lambda value: "no default" if value is MISSING else by_stored_names(value),
    )
    return json.loads(described)


def play(world):
    (ada, bo, cy), sam, chats = cast(world)
    trail, together, worst, lobby = chats.values()
    for friend in (ada, bo, cy):
        friend.whisper("/start")

    for command in ("/me zone Mumbai", "/me quiet 2-3", "/today", *["/guess A"] * 6, "/today remind"):
        cy.whisper(command)
    lobby.open("/new worst quick nored")
    for command in ("/addcard ...while Ada sings", "/begin"):
        ada.say(command, lobby)
    play_out(lobby)

    trail.open("/new trail quick slow")
    upload(trail, ada, "ours.csv", csv_of(30))
    for command in ("/deck trail ours", "/begin"):
        ada.say(command, trail)
    play_out(trail)
    for command in ("/rematch", "/addbot hard", "/begin"):
        ada.say(command, trail)
    play_until(trail, lambda state: state["round"] > 2)
    for update in world.telegram.migrate(trail.group):
        world.deliver(update)
    preview(trail, ada, "unconfirmed.csv", csv_of(5))

    worst.open("/new worst quick daily")
    worst.invite(sam)
    for command in ("/settings zone Paris", "/settings quiet 2-3", "/begin"):
        ada.say(command, worst)
    play_until(worst, lambda state: state["round"] == 2 and state["phase"] == "rank")
    world.wait(DAY + 2 * 3600)
    play_until(worst, lambda state: state["phase"] == "worse")
    sam.text("1 A")

    together.open("/new trail together slow")
    ada.say("/begin", together)
    cy.press("pass")
    lobby.open("/new worst")
    bo.whisper("/solo")
    bo.whisper("/pass")

    world.telegram.fail("*", 502, "Bad Gateway", times=100, chat_id=trail.id)
    buttons = {"together": ada.find_action("guess A")[1], "lobby": lobby.find_action("begin")[1]}
    make_a_move(trail, trail.awaited()[0])
    return {
        "now": world.clock.now(),
        "last update": ada.update("/status")["update_id"],
        "chats": {name: chat.id for name, chat in chats.items()},
        "shown": {name: chat.show() for name, chat in chats.items()},
        "buttons": {name: button["callback_data"] for name, button in buttons.items()},
    }


def main():
    backup = HERE / f"format-{FORMAT}.jsonl"
    if backup.exists():
        raise SystemExit(f"{backup.name} exists, and users' items look like it")
    world = World()
    facts = play(world)
    items = [item for item in world.store.scan() if item.key not in ("clock", "carrier") and "built-in" not in item.key]
    facts["fields"] = {item.key: fields_of(item) for item in items}
    facts["shapes"] = shapes()
    write_backup(world.store, backup, world.clock.now())
    backup.with_suffix(".json").write_text(json.dumps(facts, ensure_ascii=False, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
