"""Every question that the bot can ask in private, and a way to have it asked on either channel.

Each function returns who was asked, a plain answer, and a test of whether that answer was taken.
"""

from collections.abc import Callable
from typing import NamedTuple

from domain.table.settings import DAY, MINUTE
from handlers.outbox.storage import load_table
from infra.records.keys import own_table_id
from tests.handlers.channels.sms.kit import lobby, names_at
from tests.handlers.commands.kit import game_with_sam, heard, own_cards, own_decks, person, preview
from tests.handlers.games.kit import record_of
from tests.handlers.kit import gap_for


class Scene(NamedTuple):
    player: object
    answer: str
    is_taken: Callable[[], bool]


def hosted(world, channel):
    """A lobby of four, and its host."""
    if channel == "sms":
        table, host, *_ = lobby(world, "NEW TRAIL LIVE", 1)
        for name in ("Bo", "Cy", "Dee"):
            world.phone(name).text(f"JOIN {table.record.invite} {name}")
        return table, host
    chat = world.group([world.friend(name) for name in ("Ada", "Bo", "Cy", "Dee")])
    chat.open("/new trail live")
    return chat, chat.members[0]


def own_table(player, purpose="computers"):
    record = load_table(player.world.app.repository, own_table_id(record_of(player).player, purpose)).record
    return record and record.table


def confirm(world, channel):
    table, ada = hosted(world, channel)
    ada.whisper("/addcard Rain")
    ada.whisper("/deck delete jokes")
    return Scene(ada, "yes please", lambda: own_decks(table) == {})


def replace_card(world, channel):
    table, ada = hosted(world, channel)
    ada.whisper("/addcard Rain | 10")
    ada.whisper("/addcard Rain | 20")
    return Scene(ada, "yep, replace it", lambda: own_cards(table) == {"Rain": 20})


def adults(world, channel):
    table, ada = hosted(world, channel)
    ada.whisper("/deck after-dark")
    return Scene(ada, "yes, we all are", lambda: table.record.table.settings.adults)


def upload(world, channel):
    chat, ada = hosted(world, channel)
    preview(chat, ada, "ours.txt", b"Rain\nHail")
    return Scene(ada, "👍", lambda: own_decks(chat) == {"ours": 2})


def anew(world, channel):
    sam = person(world, channel)
    sam.whisper("/new trail bots")
    sam.whisper("/new worst bots")
    return Scene(sam, "start anew", lambda: own_table(sam).kind == "worst")


def forget(world, channel):
    table, ada = hosted(world, channel)
    ada.whisper("/forget")
    return Scene(ada, "ok", lambda: "Ada" not in names_at(table))


def late(world, channel):
    chat, ada, bo, sam = game_with_sam(world, channel, "/new trail together live")
    for friend in (ada, bo):
        friend.whisper("/pass")
    world.wait(6 * MINUTE)
    sam.whisper("B")
    return Scene(sam, "yes", lambda: chat.record.table.moves == 3)


def table(world, channel):
    ada, sam = world.friend("Ada"), person(world, channel)
    chat = world.group([ada], title="Book Club")
    chat.open("/new trail together live")
    chat.invite(sam) if channel == "sms" else chat.add(sam).say("/join", chat)
    sam.whisper("/new trail together bots")
    ada.say("/begin", chat)
    sam.whisper("B")
    return Scene(sam, "the book club one", lambda: chat.record.table.moves == 1)


def game(world, channel):
    sam = person(world, channel)
    sam.whisper("/me name Sam")
    sam.whisper("/new")
    return Scene(
        sam, "quick pain trail with bots please", lambda: bool(own_table(sam) and own_table(sam).options.quick)
    )


def gap(world, channel):
    chat, *_, sam = game_with_sam(world, channel, "/new trail together live")
    return Scene(sam, "the last one", lambda: chat.record.table.moves == 1)


def red(world, channel):
    chat, *_, sam = game_with_sam(world, channel, "/new worst live")
    return Scene(sam, "put the second one on C", lambda: [red[0] for red in chat.record.table.game.reds] == [2])


def rank(world, channel):
    chat, *_, sam = game_with_sam(world, channel, "/new worst nored live")
    return Scene(sam, "worst first: C, E, A, D, B", lambda: chat.record.table.game.rankings[2] == "BDAEC")


def name(world, channel):
    table, _ = lobby(world, "NEW TRAIL LIVE", 1)
    phone = world.phone("Luz")
    phone.text(f"JOIN {table.record.invite}")
    return Scene(phone, "me llamo Luz", lambda: names_at(table) == ["Ada", "Luz"])


def hours(world, channel):
    sam = person(world, channel)
    sam.whisper("/quiet 10-6")
    return Scene(sam, "the night one", lambda: getattr(record_of(sam).hours, "quiet", None) == (22 * 60, 6 * 60))


def reminder(world, channel):
    sam = person(world, channel)
    sam.whisper("/today remind")
    world.wait(DAY + 5 * MINUTE)
    before = heard(sam)
    return Scene(sam, "yes", lambda: "How bad" in heard(sam).removeprefix(before))


def meant(world, channel):
    *_, sam = game_with_sam(world, channel, "/new trail live")
    sam.whisper("/staus")
    before = heard(sam)
    return Scene(sam, "yes", lambda: "Waiting for Ada" in heard(sam).removeprefix(before))


def who(world, channel):
    table, ada = hosted(world, channel)
    ada.whisper("/kick")
    return Scene(ada, "Cy please", lambda: names_at(table) == ["Ada", "Bo", "Dee"])


def readmit(world, channel):
    table, ada = hosted(world, channel)
    for text in ("/kick Bo", "/kick Cy", "/readmit"):
        ada.whisper(text)
    return Scene(ada, "Cy", lambda: [seat.name for seat in table.record.table.kicked] == ["Bo"])


def card(world, channel):
    table, ada = hosted(world, channel)
    ada.whisper("/addcard Lose a sock\nMiss the bus")
    ada.whisper("/removecard")
    return Scene(ada, "the sock one", lambda: list(own_cards(table)) == ["Miss the bus"])


def why(world, channel):
    table, ada, *_ = (lobby if channel == "sms" else type(world).lobby)(world, "/new worst nored live")
    for said in ("/oldest", "/begin", "ABCDE"):
        ada.whisper(said)
    return Scene(ada, "I have been there", lambda: bool(table.record.table.game.open_rounds()[0].why))


def objection(world, channel):
    chat, ada, bo, *_, sam = game_with_sam(world, channel, "/new trail live", 4)
    ada.whisper(gap_for(chat, ada, right=False))
    bo.whisper(gap_for(chat, bo, right=True))
    ada.whisper("/object")
    return Scene(sam, "yes", lambda: "Your vote is in" in heard(sam))


def yes_or_no(world, channel):
    scene = confirm(world, channel)
    scene.player.whisper("yes, no")
    return scene


def which_gap(world, channel):
    scene = gap(world, channel)
    scene.player.whisper("b or c")
    return scene._replace(answer="c then")


# By the words that each begins with in the catalogue.
ASKED_BY = {
    confirm: ("Delete the deck",),
    replace_card: ("{card} is there already",),
    adults: ("🔞 That deck",),
    upload: ("Add it to", "Replace the deck of that name"),
    anew: ("Your game against computers",),
    forget: (),
    late: (),
    table: ("Which game is that for",),
    game: ("Which game? Text",),
    gap: ("How bad is that", "How bad? ", "Steal it?", "{name}, steal it?", "{name} missed this one"),
    red: ("🟥 Which one gets", "🟥 <b>Play a red card"),
    rank: ("How bad are they for you", "How will {name} rank them", "<b>Mildest first"),
    name: ("What name should",),
    hours: ("Which do you mean",),
    reminder: (),
    meant: ("Did you mean",),
    who: ("Who should leave", "Who? Add"),
    readmit: ("Who may come back",),
    card: ("Which card should go",),
    objection: ("⚖️ <b>{name} objects!",),
    why: ("💬 Why is",),
    yes_or_no: ("Is that a yes or a no",),
    which_gap: ("Is that a guess",),
}
ONLY_ON = {adults: "telegram", upload: "telegram", name: "sms"}
SCENES = [(ask, channel) for ask in ASKED_BY for channel in ("telegram", "sms") if ONLY_ON.get(ask, channel) == channel]
