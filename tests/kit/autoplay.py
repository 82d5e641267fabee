"""Random legal play, typed, from nothing but what `show` makes public."""

from tests.kit.people import Phone

MOST_MOVES = 2000


def make_a_move(chat, player, choices=None):
    choices, state = choices or chat.world.choices, chat.show()
    if state["day"]:
        state["phase"] = next(one["asked"] for one in state["players"] if one["name"] == player.name)
    if state["phase"] in ("spin", "turn", "rest"):
        return player.whisper("/next")
    if state["phase"] == "rank":
        return player.whisper("/rank " + "".join(choices.sample("ABCDE", 5)))
    if state["phase"] == "worse":
        return player.whisper(choices.choice(["/pass", f"/worse {choices.choice('12')} {choices.choice('ABCDE')}"]))
    trail = next((one for one in state["players"] if one["name"] == player.name), state["players"][0])["trail"]
    guess = f"/guess {chr(ord('A') + choices.randrange(len(trail) + 1))}"
    in_private = isinstance(player, Phone) or chat.record.table.secret_moves
    return player.whisper(guess) if in_private else player.say(guess, chat)


def play_until(chat, condition):
    for _ in range(MOST_MOVES):
        if condition(chat.show()):
            return chat.show()
        make_a_move(chat, chat.awaited()[0])
    raise AssertionError(f"still going after {MOST_MOVES} moves")


def play_out(chat):
    state = play_until(chat, lambda state: state["phase"] == "over")
    chat.world.wait(120)
    return state
