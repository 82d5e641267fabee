"""Every command and button. Dispatch, /help, MENU and Telegram's menus all come from here."""

from domain.kinds import move_verbs
from domain.table.rights import Right
from handlers.commands import (
    cards,
    decks,
    forgetting,
    helping,
    hosting,
    invites,
    moving,
    own_tables,
    private,
    profile,
    questions,
    settings,
    showing,
    starting,
)
from handlers.commands.spec import ANY_WORDS, CommandSpec
from handlers.games.registry import PRESENTERS
from handlers.tables import fitting
from handlers.today import command as today
from handlers.today import routing as today_routing
from handlers.today import wording as today_words
from infra.languages import translatable

_FEW = 9  # words: more is a sentence that happens to begin with a command
_HOSTED = (fitting.hosts, fitting.is_playing)

# fmt: off
_ROWS = (
    CommandSpec(
        "new", Right.JOIN, starting.new, own_tables.new_alone, translatable("Start a game"),
        translatable("Start a game outside any group"),
        offered=fitting.can_open_a_lobby, in_menu=True, words=_FEW, any_game=True,
    ),
    CommandSpec(
        "join", Right.JOIN, starting.join, None, translatable("Take a seat"),
        offered=fitting.can_join, in_menu=True, words=_FEW, prefers=(fitting.is_absent, fitting.sits_out_a_step),
    ),
    CommandSpec(
        "begin", Right.PLAY, starting.begin, None, translatable("Begin with those who are in"),
        offered=fitting.can_begin, words=1, prefers=(fitting.is_in_lobby,),
    ),
    CommandSpec(
        "status", Right.SEE, showing.show_status, private.status, translatable("Where things stand"),
        in_menu=True, reads_only=True, own_tables=True,
    ),
    CommandSpec(
        "games", Right.LEARN, showing.point_to_private, private.games, "",
        translatable("Your games, and which wait for you"), in_menu=True, reads_only=True,
    ),
    CommandSpec(
        "solo", Right.LEARN, showing.point_to_private, own_tables.solo, "", translatable("A run on your own"),
        in_menu=True,
    ),
    CommandSpec(
        "today", Right.SEE, today.in_group, today.in_private, today_words.GROUP_HELP, today_words.HELP,
        in_menu=True, words=3,
    ),
    CommandSpec(
        "rematch", Right.JOIN, starting.rematch, None, translatable("Play again"),
        offered=fitting.can_rematch, own_tables=True, prefers=(fitting.is_between_games,), any_game=True,
    ),
    CommandSpec(
        "oldest", Right.PLAY, starting.claim_oldest, None, translatable("Go first, as the oldest"),
        offered=fitting.asks_who_is_oldest, prefers=(fitting.asks_who_is_oldest,),
    ),
    CommandSpec(
        "nudge", Right.PROMPT, hosting.nudge, None, translatable("Remind whoever is up"),
        offered=fitting.is_moving, in_menu=True,
    ),
    CommandSpec(
        "rules", Right.LEARN, showing.show_rules, private.rules, translatable("How to play"),
        translatable("How to play"), in_menu=True, words=_FEW, reads_only=True,
    ),
    CommandSpec(
        "addbot", Right.PROMPT, starting.add_computer, None, translatable("Seat a computer player"),
        offered=fitting.can_add_computer, in_menu=True, words=_FEW, own_tables=True,
        prefers=(fitting.needs_players, fitting.is_playing),
    ),
    CommandSpec(
        "invite", Right.TALK, invites.invite, own_tables.invite, translatable("Invite a friend to play by SMS"),
        translatable("Invite friends, with no group"), in_menu=True, words=_FEW,
    ),
    CommandSpec(
        "say", Right.TALK, invites.say, None, translatable("Talk to those who can’t see the group"),
        example=translatable("[say good luck]"), words=ANY_WORDS,
    ),
    CommandSpec(
        "settings", Right.SEE, settings.settings, None, translatable("Pace, quiet hours and language"),
        in_menu=True, words=_FEW, prefers=_HOSTED,
    ),
    CommandSpec(
        "me", Right.LEARN, profile.in_group, profile.in_private, translatable("Your own name, hours and language"),
        translatable("Your own name, hours and language"), in_menu=True, words=_FEW,
    ),
    CommandSpec(
        "deck", Right.SEE, decks.deck, None, translatable("Choose cards, or add your own"),
        in_menu=True, words=_FEW, prefers=_HOSTED,
    ),
    CommandSpec(
        "addcard", Right.ADD_CARDS, cards.add, None, translatable("Add an inside joke"),
        example=translatable("[addcard Sam does the speech]"), words=ANY_WORDS,
    ),
    CommandSpec(
        "removecard", Right.ADD_CARDS, cards.remove, None, translatable("Take one of your own cards out"),
        words=ANY_WORDS,
    ),
    CommandSpec(
        "stats", Right.SEE, showing.show_stats, private.stats, translatable("Wins, and who knows whom best"),
        translatable("Your record"), in_menu=True, words=_FEW, reads_only=True,
    ),
    CommandSpec(
        "fears", Right.SEE, showing.show_fears, private.fears, translatable("What each of you fears most"),
        translatable("What you fear most"), in_menu=True, words=_FEW, reads_only=True,
    ),
    CommandSpec(
        "leave", Right.PLAY, starting.leave, None, translatable("Leave the game"),
        offered=fitting.can_leave, in_menu=True, own_tables=True,
    ),
    CommandSpec(
        "skip", Right.RUN, hosting.skip, None, translatable("Go on without those who are awaited"),
        offered=fitting.is_moving, prefers=_HOSTED,
    ),
    CommandSpec(
        "pause", Right.RUN, hosting.pause, None, translatable("Stop the clock"),
        offered=fitting.is_running, prefers=_HOSTED,
    ),
    CommandSpec(
        "resume", Right.RUN, hosting.resume, None, translatable("Go on after a pause"),
        offered=fitting.is_paused, prefers=(fitting.is_paused,),
    ),
    CommandSpec(
        "kick", Right.KICK, hosting.kick, None, translatable("Remove a player"),
        offered=fitting.has_others, words=_FEW, prefers=(*_HOSTED, fitting.has_others),
    ),
    CommandSpec(
        "readmit", Right.KICK, hosting.readmit, None, translatable("Let a player back"),
        offered=fitting.has_kicked_someone, words=_FEW, prefers=(fitting.has_kicked_someone,),
    ),
    CommandSpec(
        "finish", Right.RUN, hosting.finish, None, translatable("End the game early"),
        offered=fitting.is_open, in_menu=True, own_tables=True, prefers=_HOSTED,
    ),
    CommandSpec(
        "help", Right.LEARN, helping.in_group, helping.in_private, translatable("What you can do now"),
        translatable("What you can do now"), in_menu=True, reads_only=True,
    ),
    CommandSpec(
        "forget", Right.LEARN, forgetting.in_group, forgetting.in_private,
        translatable("Erase what is stored about you"), translatable("Erase what is stored about you"),
        in_menu=True, words=_FEW,
    ),
    CommandSpec("start", Right.LEARN, showing.greet, words=_FEW),
    CommandSpec("ok", Right.LEARN, questions.ok, own_tables=True, prefers=(fitting.wants_an_ok,)),
    CommandSpec("yes", Right.LEARN, questions.yes, words=None),
    CommandSpec("no", Right.LEARN, questions.no, private.no, own_tables=True),
    CommandSpec("move", Right.PLAY, moving.open_aside, words=None, reads_only=True),
    CommandSpec("pick", Right.PLAY, moving.pick, words=None, reads_only=True, any_game=True),
    CommandSpec("redo", Right.PLAY, moving.pick, words=None, reads_only=True, any_game=True),
    CommandSpec("chips", Right.SEE, showing.show_round, words=None, reads_only=True),
    CommandSpec("", Right.LEARN, showing.hint, private.hint, words=None, reads_only=True),
)
# fmt: on
COMMANDS = {row.name: row for row in _ROWS}


def spec_for(verb: str) -> CommandSpec | None:
    """A game's moves are commands by being in its steps."""
    if verb in COMMANDS or verb not in move_verbs():
        return COMMANDS.get(verb)
    limits = (game.most_words[verb] for game in PRESENTERS.values() if verb in game.most_words)
    words = 0 if verb == "pass" else max(limits, default=_FEW)
    prefers = fitting.for_move(verb)
    or_puzzle = today_routing.move if verb in today_routing.VERBS else None
    return CommandSpec(
        verb,
        Right.PLAY,
        moving.move,
        or_puzzle,
        words=words,
        own_tables=True,
        prefers=prefers,
        is_move=True,
        any_game=True,
    )
