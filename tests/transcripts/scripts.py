"""One function for each transcript."""

from tests.handlers.channels.sms.kit import code_in, game
from tests.handlers.commands.kit import csv_of
from tests.handlers.games.kit import OwnTable
from tests.handlers.kit import DAY, HOUR
from tests.transcripts.acting import move, play_out, play_until, press, visit

SCRIPTS = {}


def script(function):
    SCRIPTS[function.__name__.replace("_", "-")] = function
    return function


def gather(world, command, count, phone=False, **group):
    chat = world.group(world.friends(count), **group)
    host, *guests = chat.members
    host.say(command, chat)
    for guest in guests:
        press(guest, "join", chat)
    if phone:
        chat.invite(world.phone("Sam"))
    return chat, *chat.members


def type_all(player, *texts, chat=None):
    for text in texts:
        player.say(text, chat) if chat else player.whisper(text)


@script
def trail(world):
    chat, ada, bo, _ = gather(world, "/new trail quick live", 2, phone=True)
    press(ada, "begin", chat)
    play_until(chat, lambda state: state["round"] == 3)
    bo.say("/status", chat)
    play_out(chat)
    press(bo, "stats", chat)


@script
def trail_together(world):
    chat, ada, _, _ = gather(world, "/new trail together quick", 2, phone=True)
    type_all(ada, "/addbot", "/begin", chat=chat)
    move(chat, ada)
    press(ada, "redo")
    play_out(chat)


@script
def trail_by_sms(world):
    table, _, bo = game(world, "NEW TRAIL QUICK TURNS", 2)
    type_all(bo, "STATUS", "RULES", "SAY good luck")
    play_out(table)
    type_all(bo, "STATS", "STATS TABLE", "REMATCH")


@script
def worst(world):
    chat, ada, bo, _, _ = gather(world, "/new worst quick live", 3, phone=True)
    press(bo, "addbot", chat)
    press(bo, "oldest", chat)
    press(ada, "begin", chat)
    play_until(chat, lambda state: state["round"] == 2)
    ada.say("/status", chat)
    ada.whisper("/status")
    play_out(chat)
    ada.say("/stats", chat)
    ada.whisper("/stats")


@script
def worst_by_sms(world):
    table, ada, *_ = game(world, "NEW WORST QUICK TURNS", 5)
    play_until(table, lambda state: state["phase"] == "rank")
    type_all(ada, "ABC", "AABCD", "12345", "what", "MENU", "GAMES", "STATUS")
    play_out(table)


@script
def solo(world):
    for player in (world.friend("Ada"), world.phone("Sam")):
        player.whisper("/solo")
        table = OwnTable(player, "solo")
        player.whisper("/status")
        play_out(table)
        player.whisper("/stats")


@script
def against_computers(world):
    ada = world.friend("Ada")
    ada.whisper("/new")
    press(ada, "new worst")
    play_until(OwnTable(ada, "computers"), lambda state: state["round"] == 3)
    type_all(ada, "/games", "/finish", "/new trail quick hard")
    play_out(OwnTable(ada, "computers"))


@script
def over_days(world):
    chat, ada, bo, cy, sam = gather(world, "/new worst turns", 3, phone=True)
    type_all(ada, "/settings zone Paris", "/settings quiet 22-8", "/begin", "/nudge", "/nudge", chat=chat)
    move(chat, bo)
    world.wait(7 * HOUR)
    move(chat, ada)
    move(chat, bo)
    world.wait(2 * DAY)
    type_all(cy, "ABCDE", "/ok", "/status")
    type_all(ada, "/skip", "/pause", "/status", "/resume", chat=chat)
    sam.text("STATUS")
    world.wait(16 * DAY)


@script
def coming_and_going(world):
    chat, ada, bo, cy, sam = gather(world, "/new worst nored turns", 3, phone=True)
    ada.say("/begin", chat)
    di = chat.add(world.friend("Di", started=False))
    type_all(di, "/status", "/join", "/join", chat=chat)
    type_all(bo, "/skip", "/rank ABCDE", "/new", "/say hello", "/leave", "/join", chat=chat)
    ada.say("/kick", chat)
    press(ada, r"kick \w+", chat)
    type_all(ada, "/readmit Bo", "/leave", chat=chat)
    type_all(sam, "STOP", "START", "LEAVE")
    type_all(di, "/join", chat=chat)
    type_all(cy, "/addbot", "/status", "/forget", chat=chat)
    press(cy, "forget me.*", chat)
    type_all(bo, "/finish", "/rematch", chat=chat)


@script
def commands(world):
    ada, bo = world.friends(2)
    chat, other = world.group([ada, bo]), world.group([ada, bo], title="Work")
    world.deliver(world.telegram.kick_bot(chat.group, ada.user))
    world.deliver(world.telegram.add_bot(chat.group, ada.user))
    type_all(ada, "/help", "/rules", "/status", "/stats", "/solo", "/new chess", "/new", chat=chat)
    press(ada, "new trail (days|daily).*", chat)
    type_all(ada, "/begin", "/settings", chat=chat)
    press(ada, "settings hours", chat)
    press(ada, "settings quiet 2.*", chat)
    type_all(ada, "/settings zone Narnia", "/settings colour", "/invite", "/invite off", chat=chat)
    type_all(bo, "/join", "/settings live", "/begin", chat=chat)
    type_all(ada, "/new trail together", "/addbot", "/begin", chat=other)
    type_all(ada, "/help", "/games", "hello", "/guess Z", "B")
    press(ada, "which.*")
    ada.whisper("/forget")


@script
def decks(world):
    chat, ada, bo = gather(world, "/new trail turns", 2)
    type_all(bo, "/addcard", "/addcard Bo parks the car | 42.5", "/addcard Ada sings | 420", chat=chat)
    ada.say("/deck", chat)
    ada.tap("📤", chat)
    ada.upload("ours.csv", b"text,rating\nOops,many\n")
    ada.upload("ours.csv", csv_of(8))
    press(ada, "upload save.*")
    press(ada, r"deck trail \+ours", chat)
    type_all(ada, "/deck trail nothing", "/deck trail ours", "/begin", "/deck trail after-dark", chat=chat)
    press(ada, "yes.*", chat)
    type_all(ada, "/deck export ours", "/deck delete ours", chat=chat)
    press(ada, "yes.*", chat)


@script
def phones(world):
    sam, kim = world.phone("Sam"), world.phone("Kim")
    type_all(sam, "hello", "HELP", "NEW", "Worst Case")
    code = code_in(sam.text("Sam"))
    type_all(kim, "JOIN BCDFGH Kim", f"JOIN {code} Kim", "START", "BEGIN", "FINISH")
    type_all(sam, "SETTINGS", "SETTINGS LIVE", "DECK", "ADDCARD Kim drives", "KICK", "KICK Kim")
    type_all(kim, "Stop.", "START", "FORGET", "FORGET ME")


@script
def party(world):
    chat, ada, *_ = gather(world, "/new worst party quick", 4)
    press(ada, "settings family on", chat)
    press(ada, "begin", chat)
    play_until(chat, lambda state: state["phase"] == "rest")
    press(ada, "chips 1", chat)
    world.wait(3 * 60)
    play_until(chat, lambda state: state["round"] == 3)
    ada.say("/finish", chat)


@script
def duo(world):
    chat, ada, bo = gather(world, "/new worst live", 2)
    ada.say("/begin", chat)
    press(bo, "begin duo", chat)
    play_out(chat)
    ada.say("/fears", chat)
    bo.whisper("/fears")


@script
def duo_by_sms(world):
    table, ada, _ = game(world, "NEW WORST DUO FAMILY TURNS", 2)
    play_out(table)
    type_all(ada, "FEARS", "FEARS TABLE")


@script
def by_invitation(world):
    (ada, bo), sam = world.friends(2), world.phone("Sam")
    code = code_in(ada.whisper("/invite"))
    bo.whisper(f"/start j_{code}")
    sam.text(f"JOIN {code} Sam")
    press(ada, "new")
    press(ada, "new worst live")
    press(bo, "begin")
    table = OwnTable(ada, "hosted/0", bo, sam)
    play_until(table, lambda state: state["round"] == 3)
    type_all(bo, "/say who picked that?", "/start")
    ada.whisper("/finish")


@script
def own_settings(world):
    chat, ada, bo, _, sam = gather(world, "/new worst nored turns", 3, phone=True)
    ada.whisper("/me")
    press(ada, "me hours")
    press(ada, "me quiet 22.*")
    type_all(ada, "/me zone Mumbai", "/me quiet 11-7", "/me name Countess", "/me language klingon", "/me colour")
    type_all(bo, "/me", "/settings lock on", chat=chat)
    type_all(sam, "ME", "ME NAME Lee", "ME ZONE Singapore", "ME QUIET 10pm-7am")
    type_all(ada, "/settings zone NYC", "/begin", "/settings live")


@script
def today(world):
    (ada, bo), sam = world.friends(2), world.phone("Sam")
    chat = world.group([ada, bo])
    ada.say("/today", chat)
    ada.whisper("/today")
    for gap in "BAD":
        press(ada, f"guess {gap}")
    type_all(ada, "/start", "/guess Z", "pass", "/today", "C", "/guess E", "B")
    press(ada, "today remind")
    bo.whisper(f"/start today_{chat.record.group}")
    type_all(bo, "A", "/solo", "B")
    press(bo, "which .*")
    type_all(sam, "TODAY", "B", "what?", *"CADEB", "TODAY REMIND")
    world.wait(25 * 60 * 60)
    press(ada, "today off")


@script
def worst_anytime(world):
    chat, ada, bo, cy, sam = gather(world, "/new worst quick", 3, phone=True)
    press(ada, "begin", chat)
    visit(chat, ada)
    press(ada, "change 2")
    move(chat, ada)
    visit(chat, sam)
    type_all(sam, "CHANGE 1", "EDCBA")
    visit(chat, cy)
    world.wait(DAY)
    bo.whisper("/rank ABCDE")
    bo.whisper("/ok")
    for player in (bo, sam, ada, cy):
        visit(chat, player)
    play_out(chat)


@script
def trail_anytime(world):
    chat, ada, bo, sam = gather(world, "/new trail quick", 2, phone=True)
    press(ada, "begin", chat)
    for player in (ada, sam):
        visit(chat, player)
    ada.say("/status", chat)
    world.wait(DAY)
    for player in (sam, bo, ada):
        visit(chat, player)
    play_out(chat)


@script
def duo_anytime_by_sms(world):
    table, ada, bo = game(world, "NEW WORST DUO ANYTIME", 2)
    for _ in range(3):
        visit(table, ada)
        visit(table, bo)


@script
def talk_and_crowd(world):
    chat, ada, bo, cy, sam = gather(world, "/new worst quick live", 3, phone=True)
    zed, yan = chat.add(world.friend("Zed")), chat.add(world.friend("Yan"))
    press(ada, "begin", chat)
    press(bo, "write")
    type_all(bo, "/worse C and the <b>whole</b> street says thanks")
    type_all(cy, "/pass")
    type_all(sam, "PASS")
    for watcher, letter in ((zed, "A"), (zed, "E"), (yan, "E"), (bo, "A")):
        press(watcher, f"crowd 1 {letter}", chat)
    type_all(ada, "/rank ABCDE", "/why I have been there. They still write")
    for player in (bo, cy, sam):
        move(chat, player)
    for friend, action in ((zed, "laugh 1-0"), (ada, "laugh 1-0"), (ada, "laugh 1-1"), (cy, "keep 1-1")):
        press(friend, action, chat)
    type_all(sam, "LAUGH")
    yan.say("/join", chat)
    play_until(chat, lambda state: state["round"] == 3)
    bo.say("Nobody warned me", chat, reply_to=chat.find_action("chips 2")[0])
    ada.say("/unsay", chat)
    press(ada, "unsay 1-1", chat)
    ada.say("/finish", chat)


@script
def objection(world):
    chat, ada, bo, sam = gather(world, "/new trail quick live", 2, phone=True)
    zed = chat.add(world.friend("Zed"))
    press(ada, "begin", chat)
    play_until(chat, lambda state: state["round"] == 4)
    type_all(sam, "OBJECT")
    press(zed, "vote no 1", chat)
    press(ada, "vote yes 1", chat)
    bo.say("/vote yes", chat)
    bo.say("/object", chat)
    type_all(sam, "VOTE NO")
    world.wait(6 * 60)
