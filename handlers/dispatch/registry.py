"""Every command and button. Dispatch, /help, MENU and Telegram's menus all come from here."""

from functools import partial

from domain.kinds import move_verbs
from domain.table import talk
from domain.table.rights import Right
from handlers.commands import (
    cards,
    decks,
    displays,
    erasure,
    help_list,
    host_powers,
    invites,
    own_tables,
    own_words,
    play,
    private,
    profile,
    questions,
    seats,
    settings,
    votes,
)
from handlers.commands.spec import ANY_WORDS, CommandSpec
from handlers.games.registry import PRESENTERS
from handlers.messages import puzzle as today_words
from handlers.tables import suitability
from handlers.today import command as today
from infra.languages import translatable

_FEW = 9  # words: more is a sentence that happens to begin with a command
_HOSTED = (suitability.hosts, suitability.is_playing)

COMMANDS: dict[str, CommandSpec] = {}

# fmt: off
_ROWS = (
    CommandSpec(
        "new", Right.JOIN, seats.new, own_tables.new_alone, translatable("Start a game"),
        translatable("Start a game outside any group"),
        offered=suitability.can_open_a_lobby, in_menu=True, words=_FEW, any_game=True,
    ),
    CommandSpec(
        "join", Right.JOIN, seats.join, None, translatable("Take a seat"),
        offered=suitability.can_join, in_menu=True, words=_FEW, prefers=(suitability.is_absent,
        suitability.sits_out_a_step),
    ),
    CommandSpec(
        "begin", Right.PLAY, seats.begin, None, translatable("Begin with those who are in"),
        offered=suitability.can_begin, words=1, prefers=(suitability.is_in_lobby,),
    ),
    CommandSpec(
        "status", Right.SEE, displays.show_status, private.status, translatable("Where things stand"),
        in_menu=True, reads_only=True, own_tables=True,
    ),
    CommandSpec(
        "games", Right.LEARN, displays.point_to_private, private.games, "",
        translatable("Your games, and which wait for you"), in_menu=True, reads_only=True,
    ),
    CommandSpec(
        "solo", Right.LEARN, displays.point_to_private, own_tables.solo, "", translatable("A run on your own"),
        in_menu=True,
    ),
    CommandSpec(
        "today", Right.SEE, today.in_group, today.in_private, today_words.GROUP_HELP, today_words.HELP,
        in_menu=True, words=3,
    ),
    CommandSpec(
        "rematch", Right.JOIN, seats.rematch, None, translatable("Play again"),
        offered=suitability.can_rematch, own_tables=True, prefers=(suitability.is_between_games,), any_game=True,
    ),
    CommandSpec(
        "oldest", Right.PLAY, seats.claim_oldest, None, translatable("Go first, as the oldest"),
        offered=suitability.asks_who_is_oldest, prefers=(suitability.asks_who_is_oldest,),
    ),
    CommandSpec(
        "nudge", Right.PROMPT, host_powers.nudge, None, translatable("Remind whoever is up"),
        offered=suitability.is_moving, in_menu=True,
    ),
    CommandSpec(
        "rules", Right.LEARN, displays.show_rules, private.rules, translatable("How to play"),
        translatable("How to play"), in_menu=True, words=_FEW, reads_only=True,
    ),
    CommandSpec(
        "addbot", Right.PROMPT, seats.add_computer, None, translatable("Seat a computer player"),
        offered=suitability.can_add_computer, in_menu=True, words=_FEW, own_tables=True,
        prefers=(suitability.needs_players, suitability.is_playing),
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
        "settings", Right.SEE, settings.settings, profile.settings_with_no_table,
        translatable("Pace, quiet hours and language"), in_menu=True, words=_FEW, prefers=_HOSTED,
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
        "stats", Right.SEE, displays.show_stats, private.stats, translatable("Wins, and who knows whom best"),
        translatable("Your record"), in_menu=True, words=_FEW, reads_only=True,
    ),
    CommandSpec(
        "fears", Right.SEE, displays.show_fears, private.fears, translatable("What each of you fears most"),
        translatable("What you fear most"), in_menu=True, words=_FEW, reads_only=True,
    ),
    CommandSpec(
        "leave", Right.PLAY, seats.leave, None, translatable("Leave the game"),
        offered=suitability.can_leave, in_menu=True, own_tables=True,
    ),
    CommandSpec(
        "skip", Right.RUN, host_powers.skip, None, translatable("Go on without those who are awaited"),
        offered=suitability.is_moving, prefers=_HOSTED,
    ),
    CommandSpec(
        "pause", Right.RUN, host_powers.pause, None, translatable("Stop the clock"),
        offered=suitability.is_running, prefers=_HOSTED,
    ),
    CommandSpec(
        "resume", Right.RUN, host_powers.resume, None, translatable("Go on after a pause"),
        offered=suitability.is_paused, prefers=(suitability.is_paused,),
    ),
    CommandSpec(
        "kick", Right.KICK, host_powers.kick, None, translatable("Remove a player"),
        offered=suitability.has_others, words=_FEW, prefers=(*_HOSTED, suitability.has_others),
    ),
    CommandSpec(
        "readmit", Right.KICK, host_powers.readmit, None, translatable("Let a player back"),
        offered=suitability.has_kicked_someone, words=_FEW, prefers=(suitability.has_kicked_someone,),
    ),
    CommandSpec(
        "finish", Right.RUN, host_powers.finish, None, translatable("End the game early"),
        offered=suitability.is_open, in_menu=True, own_tables=True, prefers=_HOSTED,
    ),
    CommandSpec(
        "help", Right.LEARN, partial(help_list.in_group, COMMANDS),
        partial(help_list.in_private, COMMANDS), translatable("What you can do now"),
        translatable("What you can do now"), in_menu=True, reads_only=True,
    ),
    CommandSpec(
        "forget", Right.LEARN, erasure.in_group, erasure.in_private,
        translatable("Erase what is stored about you"), translatable("Erase what is stored about you"),
        in_menu=True, words=_FEW,
    ),
    CommandSpec(
        "why", Right.TALK, own_words.why, None, translatable("As the Victim, say why your worst is the worst"),
        example=translatable("[why I have been there]"), offered=suitability.may_explain, words=ANY_WORDS,
        prefers=(talk.is_invited_to_explain, suitability.may_explain),
    ),
    CommandSpec(
        "unsay", Right.SEE, own_words.unsay, None, translatable("Take back a line or a written red card"),
        offered=suitability.has_written, words=1, prefers=(suitability.has_written, suitability.has_writings),
    ),
    CommandSpec(
        "laugh", Right.SEE, votes.laugh, None, translatable("Laugh at the latest line"),
        offered=suitability.may_laugh, prefers=(suitability.may_laugh,), reads_only=True,
    ),
    CommandSpec(
        "object", Right.PLAY, votes.contest, None, translatable("Put the rating of your last miss to the vote"),
        offered=suitability.may_object, prefers=(suitability.may_object,),
    ),
    CommandSpec(
        "vote", Right.SEE, votes.vote, None, translatable("Vote on the objection"), example=translatable("[vote yes]"),
        offered=suitability.may_vote, words=1, prefers=(suitability.may_vote,),
    ),
    CommandSpec("crowd", Right.SEE, votes.dread, words=None, reads_only=True),
    CommandSpec("write", Right.PLAY, own_words.show_how_to_write, reads_only=True,
        prefers=suitability.for_move("worse")),
    CommandSpec("keep", Right.ADD_CARDS, own_words.keep, words=None),
    CommandSpec("reply", Right.LEARN, own_words.reply_to_a_reveal, words=None),
    CommandSpec("start", Right.LEARN, displays.greet, words=_FEW),
    CommandSpec("ok", Right.LEARN, questions.ok, own_tables=True, prefers=(suitability.wants_an_ok,)),
    CommandSpec("yes", Right.LEARN, questions.yes, words=None),
    CommandSpec("no", Right.LEARN, questions.no, private.no, own_tables=True),
    CommandSpec("move", Right.PLAY, play.open_aside, words=None, reads_only=True),
    CommandSpec("pick", Right.PLAY, play.pick, words=None, reads_only=True, any_game=True),
    CommandSpec("redo", Right.PLAY, play.pick, words=None, reads_only=True, any_game=True),
    CommandSpec("chips", Right.SEE, displays.show_round, words=None, reads_only=True),
    CommandSpec("", Right.LEARN, displays.hint, private.hint, words=None, reads_only=True),
)
# fmt: on
COMMANDS.update((row.name, row) for row in _ROWS)


def spec_for(verb: str) -> CommandSpec | None:
    """A game's moves are commands by being in its steps."""
    if verb in COMMANDS or verb not in move_verbs():
        return COMMANDS.get(verb)
    limits = (game.most_words[verb] for game in PRESENTERS.values() if verb in game.most_words)
    words = 0 if verb == "pass" else max(limits, default=_FEW)
    prefers = suitability.for_move(verb)
    return CommandSpec(
        verb,
        Right.PLAY,
        play.move,
        words=words,
        own_tables=True,
        prefers=prefers,
        is_move=True,
        any_game=True,
    )
