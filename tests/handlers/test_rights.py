"""Who may do what, through the real handlers. The expectations are written here, apart from domain/table/rights.py."""

import re
from typing import NamedTuple

import pytest

from domain.kinds import move_verbs
from handlers.channels.sms.formatter import SmsFormatter
from handlers.core.button_data import write_data
from handlers.dispatch.registry import COMMANDS
from infra.decks.builtin import builtin_deck, references
from infra.records.crowd import laugh_subject
from infra.records.keys import chat_table_id
from infra.records.table import GROUP
from tests.handlers.kit import gap_for
from tests.kit import Phone, World, actions_in, make_a_move, play_until
from tests.kit.trials import TrialWorld

NOBODY = frozenset()
HOST, ADMIN = {"host"}, {"admin"}
HOSTS = {"host", "phone host"}
KEEPERS = HOST | ADMIN
RUNNERS = HOSTS | ADMIN
SEATED = HOSTS | {"player", "guest"}
UNSEATED = {"member", "admin", "leaver", "phone leaver"}
WELCOME = SEATED | UNSEATED
INSIDERS = WELCOME - {"phone leaver"}  # in the group, or at the table
EVERYONE = WELCOME | {"kicked", "phone kicked", "stranger", "phone stranger"}
PHONES = {role for role in EVERYONE if role.startswith("phone")} | {"guest"}
NEVER_SEATED = {"stranger", "phone stranger", "member", "admin"}  # so nothing private of theirs leads to the table


class Row(NamedTuple):
    """Who is obeyed in a lobby, in a game, and between games. Everyone else is refused."""

    sent: str
    lobby: set
    game: set
    between: set
    locked: set | None = None  # who is left under /settings lock, if it makes a difference
    own: bool = False  # typed in private, it is about its sender: anyone may, and the table is left alone
    taps: tuple = (False, True)


def always(sent, who, **more):
    return Row(sent, who, who, who, **more)


ROWS = (
    Row("new trail", RUNNERS, NOBODY, WELCOME, own=True),
    Row("join", UNSEATED, UNSEATED, NOBODY),
    Row("begin", SEATED, NOBODY, NOBODY),
    Row("rematch", UNSEATED, NOBODY, WELCOME),
    Row("oldest", SEATED, NOBODY, NOBODY),
    Row("addbot", SEATED | ADMIN, SEATED | ADMIN, NOBODY),
    Row("leave", SEATED, SEATED, NOBODY),
    Row("nudge", NOBODY, SEATED | ADMIN, NOBODY),
    Row("skip", NOBODY, RUNNERS, NOBODY),
    Row("pause", NOBODY, RUNNERS, NOBODY),
    always("resume", NOBODY),
    always("kick Victim", RUNNERS),
    always("readmit Outcast", RUNNERS),
    Row("finish", RUNNERS, RUNNERS, NOBODY),
    always("status", WELCOME),
    always("stats table", WELCOME),
    always("fears table", WELCOME),
    always("invite off", INSIDERS),
    always("say hello", INSIDERS),
    always("settings", WELCOME),
    Row("settings slow", RUNNERS, RUNNERS, INSIDERS, locked=ADMIN),
    Row("settings quiet 22-8", RUNNERS, RUNNERS, INSIDERS, locked=ADMIN),
    Row("settings zone Paris", RUNNERS, RUNNERS, INSIDERS, locked=ADMIN),
    Row("settings language en", RUNNERS, RUNNERS, INSIDERS, locked=ADMIN),
    Row("settings family on", RUNNERS, RUNNERS, INSIDERS, locked=ADMIN),
    Row("settings quick on", RUNNERS, NOBODY, NOBODY, locked=ADMIN),
    always("settings lock on", ADMIN),
    always("settings lock off", ADMIN),
    always("deck", WELCOME),
    Row("deck worst +jokes", RUNNERS, RUNNERS, INSIDERS, locked=ADMIN),
    Row("deck trail after-dark adults", NOBODY, NOBODY, KEEPERS, locked=ADMIN),
    Row("deck export jokes", WELCOME - PHONES, NOBODY, WELCOME - PHONES),
    always("deck delete jokes now", KEEPERS, locked=ADMIN),
    always("deck restore reds", KEEPERS, locked=ADMIN),
    always("addcard The lift is stuck", INSIDERS, locked=ADMIN),
    always("addcard Victim snores, 70", KEEPERS, locked=ADMIN),
    always("removecard Victim snores", KEEPERS, locked=ADMIN),
    always("removecard {name} snores", INSIDERS, locked=ADMIN),
    # The host has been asked whether to delete a deck, and any lock came after that.
    always("ok", HOST, locked=NOBODY, taps=(False,)),
    always("yes {question}", HOST, locked=NOBODY, taps=(True,)),
    always("no {question}", HOST, taps=(True,)),
    Row("move", NOBODY, SEATED, NOBODY, taps=(True,)),
    Row("pick A", NOBODY, SEATED, NOBODY, taps=(True,)),
    Row("redo", NOBODY, SEATED, NOBODY, taps=(True,)),
    Row("chips 1", NOBODY, WELCOME, WELCOME, taps=(True,)),
    Row("rank ABCDE", NOBODY, SEATED, NOBODY),
    *(always(move, NOBODY) for move in ("guess A", "pass", "worse 1 A", "next", "change")),
    *(always(own, EVERYONE, own=True) for own in ("help", "rules", "games", "solo", "me", "forget", "start")),
    always("today", WELCOME, own=True),
)
# What only one kind of step takes: the game, the step, the message, and who is obeyed.
STEPS = (
    ("trail together", "guess", "guess A", SEATED),
    ("trail together", "guess", "pass", SEATED),
    ("trail", "guess", "guess A", HOST),  # whose turn it is
    ("worst", "worse", "worse 1 A", SEATED),
    ("worst", "worse", "pass", SEATED),
    ("worst party", "rest", "next", SEATED),
    ("trail anytime", "guess", "guess A", SEATED),
    ("worst anytime", "rank", "rank ABCDE", SEATED),
    ("worst anytime", "ranked", "change", HOST),  # who alone has a ranking to change
    ("trail", "paused", "resume", RUNNERS),
)
# Once the host has been the Victim, and the player's own red card was in that reveal.
AFTER_A_REVEAL = (
    always("why it is the smell", HOST),
    always("unsay", RUNNERS | {"player"}),
    always("laugh", WELCOME - {"player"}, taps=(False,)),
    always("keep {red}", INSIDERS, taps=(True,)),
    always("crowd 2 A", UNSEATED, taps=(True,)),
    always("write", SEATED, taps=(True,)),
)
OBJECT = always("object", HOST)  # who alone has missed a card
VOTE = always("vote yes", WELCOME - HOST, taps=(False,))
PRIVATE_MOVES = ("rank", "worse", "pick", "redo", "change")


class Scene:
    """A group with one person in each role, and a Victim for them to act on."""

    def __init__(self, world, game="worst nored", host="host"):
        self.world = world
        roles = sorted(EVERYONE - HOSTS | {host})
        self.people = {role: (world.phone if role in PHONES else world.friend)(_name(role)) for role in roles}
        opener = self.people.get("host") or world.friend("Opener")
        self.victim, outcast = world.friend("Victim"), world.friend("Outcast")
        members = [self.people[role] for role in roles if role not in PHONES | {"stranger", "host"}]
        self.chat = chat = world.group([opener, self.victim, outcast, *members], admins=[self.people["admin"]])
        self.table_id = chat_table_id(chat.id)
        opener.say(f"/new {game}" if re.search("together|party|anytime", game) else f"/new {game} turns", chat)
        for role in ("phone host", "guest", "phone leaver", "phone kicked"):
            if role in self.people:
                chat.invite(self.people[role])
        for friend in (self.victim, outcast, *(self.people[role] for role in ("player", "leaver", "kicked"))):
            friend.say("/join", chat)
        for person in (*chat.members, self.victim):
            self.say(person, f"addcard {person.name} snores, 50")
        self.say(opener, "addcard red: in the rain")
        self.say(opener, "deck delete reds now")
        self.say(opener, "kick Outcast")
        self.opener, self.host = opener, self.people[host]

    def say(self, person, text):
        return person.text(text) if isinstance(person, Phone) else person.say(f"/{text}", self.chat)

    def begin(self, until=lambda state: True):
        if self.chat.record.table.kind == "worst":
            self.say(self.victim, "oldest")
        self.say(self.victim, "begin")
        play_until(self.chat, until)

    def cast(self):
        """Until now, those who leave or are removed have had seats like anyone else."""
        for role in ("leaver", "phone leaver"):
            self.say(self.people[role], "leave")
        for role in ("kicked", "phone kicked"):
            self.say(self.opener, f"kick {_name(role)}")
        if self.opener is not self.host:
            self.say(self.opener, "leave")
        self.world.wait(30)
        assert self.chat.record.table.seat_of(self.chat.record.table.host).name == self.host.name

    def ways(self, role, sent, taps):
        """Each way that this person has of sending it: where, whether by a tap, and the update."""
        person, world, table = self.people[role], self.world, self.table
        verb, _, args = sent.format(name=person.name, question=self.question).partition(" ")
        for place in ("private",) if role in PHONES | {"stranger"} else ("group", "private"):
            chat = self.chat if place == "group" else None
            if False in taps:
                yield place, False, world.typed(person, f"{verb} {args}".strip(), chat)
            if True in taps and role not in PHONES:  # a button can be made up, so there is one for everything
                data = write_data(verb, args, self.table_id, *table.moment_for(self._id_of(person)))
                yield place, True, world.telegram.tap(person.user, self.tappable[(chat and chat.id) or person.id], data)

    def _id_of(self, person):
        return next((seat.id for seat in self.table.seats if seat.name == person.name), "")

    def check(self, rows):
        surprises = list(self._surprises(rows))
        assert not surprises, "\n".join(surprises)

    def _surprises(self, rows):
        """`rows` pairs each row with who should be obeyed."""
        record = self.chat.record
        self.table, self.question = record.table, next((one.token for one in record.pending.values()), "none")
        screens = (self.chat, *(one for one in self.people.values() if not isinstance(one, Phone)))
        self.tappable = {screen.id: screen.last for screen in screens}
        for row, obeyed in rows:
            for role in self.people if self.host is self.opener else ("phone host",):
                for place, tapped, update in self.ways(role, row.sent, row.taps):
                    verdict = self.world.try_out(update)
                    if fault := self._fault(row, role in obeyed, role, place, tapped, verdict, record):
                        yield f"{role}, {'tapped' if tapped else 'typed'} in {place}: {row.sent}: {fault}"

    def _fault(self, row, is_obeyed, role, place, tapped, verdict, before):
        verb, in_private = row.sent.split()[0], place == "private"
        if row.own and in_private and not tapped:
            touched = [key for key in verdict.changed if key.endswith(self.table_id)]
            # A new phone is first asked for a name, and START is the carrier's word.
            is_obeyed = role not in {"new": {"phone stranger"}, "start": PHONES}.get(verb, NOBODY)
            return f"refused: {verdict.refused}, changed: {touched}" if touched or verdict.refused == is_obeyed else ""
        if in_private and not tapped and role in NEVER_SEATED and re.match("settings (quiet|zone|language)", row.sent):
            # With no table, it is their own.
            return (
                f"refused: {verdict.refused}, changed: {verdict.changed}" if verdict.refused or verdict.changed else ""
            )
        if verb == "join" and in_private and self.table.stage == "over":
            is_obeyed = role in WELCOME  # it holds a seat in the next game
        if in_private and role in NEVER_SEATED:
            is_obeyed = False
        is_secret = verb in PRIVATE_MOVES or (
            verb in ("guess", "pass") and self.table.traits.secret_moves(self.table.options)
        )
        if (is_secret and not in_private) or (verb == "crowd" and in_private):
            is_obeyed = False
        if verdict.refused == is_obeyed:
            return f"refused, {verdict.why}" if verdict.refused else "obeyed"
        if not verdict.refused:
            return ""
        after = verdict.records.get(self.table_id, before)
        posted = [entry for entry in after.outbox if entry.id > before.entries]
        if verdict.changed:
            return f"refused, but changed {verdict.changed}"
        if any(entry.kind != "reply" or (entry.to == GROUP) == in_private for entry in posted):
            return f"refused, but sent {posted}"
        return ""


def _name(role):
    return role.title().replace("Phone ", "Sms")


@pytest.fixture
def world():
    with TrialWorld().watched() as world:
        yield world


def test_every_command_and_move_has_a_row():
    rows = (*ROWS, *AFTER_A_REVEAL, OBJECT, VOTE)
    verbs = {row.sent.split()[0] for row in rows}
    assert verbs == COMMANDS.keys() - {"", "reply"} | move_verbs()
    taken = {row.sent.split()[0] for row in rows if row.lobby | row.game | row.between}
    assert taken | {sent.split()[0] for _, _, sent, _ in STEPS} == verbs, "a row that obeys nobody proves nothing"


@pytest.mark.parametrize("host", sorted(HOSTS))
@pytest.mark.parametrize("stage", ["lobby", "game", "between"])
def test_each_role_is_obeyed_or_refused_as_the_table_says(world, stage, host):
    scene = Scene(world, host=host)
    if stage != "lobby":
        scene.begin(until=lambda state: state["round"] == 2)
    scene.cast()
    if stage == "between":
        scene.say(scene.host, "finish")
    scene.say(scene.host, "deck delete jokes")
    rows = [(row, getattr(row, stage)) for row in ROWS]
    scene.check(rows)

    scene.say(scene.people["admin"], "settings lock on")
    # Where the lock should make no difference, typing or tapping will do.
    locked = [(row._replace(taps=row.taps[:1]), who) for row, who in rows if row.locked is None]
    locked += [(row, row.locked & who) for row, who in rows if row.locked is not None]
    scene.check(locked)


@pytest.mark.parametrize(("game", "step"), sorted({step[:2] for step in STEPS}))
def test_a_step_is_only_for_those_who_play_it(world, game, step):
    scene = Scene(world, game)
    scene.begin(until=lambda state: step in ("paused", "ranked", state["phase"]))
    scene.cast()
    if step == "paused":
        scene.say(scene.host, "pause")
    elif step == "ranked":
        scene.host.whisper("/rank ABCDE")
    else:
        assert scene.chat.show()["phase"] == step
    rows = [(always(sent, who), who) for *at, sent, who in STEPS if at == [game, step]]
    scene.check(rows)


def test_the_talk_after_a_reveal_is_only_for_those_whose_it_is(world):
    scene = Scene(world, "worst")
    scene.say(scene.host, "begin")
    scene.people["player"].whisper("/worse A while a goose watches")
    play_until(scene.chat, lambda state: state["round"] == 2)
    scene.cast()
    red = laugh_subject(1, [seat.name for seat in scene.chat.record.table.seats].index("Player"))

    scene.check([(row._replace(sent=row.sent.replace("{red}", red)), row.game) for row in AFTER_A_REVEAL])


def test_only_the_victim_s_reply_to_a_reveal_is_its_line():
    scene = Scene(World(), "worst nored")
    scene.say(scene.host, "begin")
    play_until(scene.chat, lambda state: state["round"] == 2)
    scene.cast()
    (reveal,) = (message for message in scene.chat.messages() if "chips 1" in actions_in(message))
    for role in (*sorted(EVERYONE - PHONES - {"stranger", "host"}), "host"):  # a reply is never refused aloud
        scene.people[role].say(f"says the {role}", scene.chat, reply_to=reveal)
        assert scene.chat.record.table.game.log[0].why == "says the host" * (role == "host")


def test_whoever_missed_may_object_and_everyone_else_may_vote(world):
    scene = Scene(world, "trail")
    scene.begin()
    scene.cast()
    scene.say(scene.host, f"guess {gap_for(scene.chat, scene.host, right=False)}")
    while scene.chat.show()["round"] == 1:
        scene.say(scene.host, "skip")
    scene.check([(OBJECT, OBJECT.game)])

    scene.say(scene.host, "object")
    scene.check([(VOTE, VOTE.game)])


@pytest.mark.parametrize("locked", [False, True])
def test_only_those_who_keep_the_decks_can_upload_one(world, locked):
    scene = Scene(world)
    scene.cast()
    if locked:
        scene.say(scene.people["admin"], "settings lock on")
    for role in sorted(EVERYONE - PHONES):
        friend = scene.people[role]
        friend.whisper(f"/start d_{scene.table_id}")
        friend.upload(f"{role}.csv", b"The lift is stuck,40\nThe bus is late,10\n")
        for button in [button for row in friend.last.buttons for button in row][:1]:
            friend.tap(button["text"])
    decks = world.app.repository.load(f"group/{scene.table_id}")[0].decks
    assert {deck.name for deck in decks} - {"jokes"} == (ADMIN if locked else KEEPERS)


@pytest.mark.parametrize(("game", "slot"), [("trail", "trail"), ("worst nored", "worst")])
def test_no_way_leads_an_adult_card_to_a_phone(world, game, slot):
    scene = Scene(world, game)
    scene.cast()
    code = scene.chat.record.invite
    phones = [scene.people[role] for role in sorted(PHONES - HOSTS)]
    scene.say(scene.host, "finish")
    scene.people["guest"].text("JOIN")  # holds a seat in the next game
    scene.say(scene.host, f"deck {slot} after-dark adults")
    scene.say(scene.host, f"new {game} turns")
    for friend in (scene.victim, scene.people["player"]):
        scene.say(friend, "join")
    adult = (*builtin_deck("after-dark").cards, *references("after-dark"))

    def ask_in_every_way():
        for phone in phones:
            items = world.store.copy()
            typed = {row.sent.split()[0]: row.sent for row in reversed(ROWS) if False in row.taps}
            for sent in (f"join {code} {phone.name}", "rules trail", "stats", "fears", *typed.values()):
                if not sent.startswith(("solo", "new", "today")):  # which deal from a table of their own
                    world.do(world.typed(phone, sent.format(name=phone.name)))
                    world.store.go_back_to(items)

    scene.begin()
    for _ in range(4):
        make_a_move(scene.chat, scene.chat.awaited()[0])
    assert any(card.text in scene.chat.text() for card in adult)
    ask_in_every_way()
    scene.say(scene.host, "readmit SmsKicked")
    scene.say(scene.host, "finish")
    ask_in_every_way()
    # The next game is clean, and a phone may sit down, but the last one's cards are still on the table.
    scene.say(scene.host, f"deck {slot} everyday")
    scene.people["guest"].text("JOIN")
    scene.say(scene.host, f"say {adult[0].text}")
    ask_in_every_way()

    texts = "\n".join(text for phone in phones for text in phone.texts())
    telling = re.compile("|".join(re.escape(SmsFormatter().card_text(card)[:30]) for card in adult))
    assert telling.findall(texts) == []
