"""Every command and button. Dispatch, /help, MENU and Telegram's menus all come from here."""

from domain.kinds import move_verbs
from domain.table.rights import Right
from handlers.commands import decks, forgetting, hosting, invites, moving, private, showing, starting
from handlers.commands.spec import ANY_WORDS, CommandSpec
from handlers.tables import fitting

_FEW = 9  # words: more is a sentence that happens to begin with a command
_HOSTED = (fitting.hosts, fitting.is_playing)

_ROWS = (
    CommandSpec("new", Right.JOIN, starting.new, private.new_alone, words=_FEW),
    CommandSpec("join", Right.JOIN, starting.join, words=_FEW, prefers=(fitting.is_absent, fitting.sits_out_a_step)),
    CommandSpec("status", Right.SEE, showing.show_status, reads_only=True, own_tables=True),
    CommandSpec("games", Right.LEARN, showing.point_to_private, private.games, reads_only=True),
    CommandSpec("solo", Right.LEARN, showing.point_to_private, private.solo),
    CommandSpec("begin", Right.PLAY, starting.begin, prefers=(fitting.is_in_lobby,)),
    CommandSpec("rematch", Right.JOIN, starting.rematch, own_tables=True, prefers=(fitting.is_between_games,)),
    CommandSpec("oldest", Right.PLAY, starting.claim_oldest, prefers=(fitting.asks_who_is_oldest,)),
    CommandSpec("nudge", Right.PROMPT, hosting.nudge),
    CommandSpec("rules", Right.LEARN, showing.show_rules, private.rules, words=_FEW, reads_only=True),
    CommandSpec(
        "addbot",
        Right.PROMPT,
        starting.add_computer,
        words=_FEW,
        own_tables=True,
        prefers=(fitting.needs_players, fitting.is_playing),
    ),
    CommandSpec("invite", Right.TALK, invites.invite, words=_FEW),
    CommandSpec("say", Right.TALK, invites.say, words=ANY_WORDS),
    CommandSpec("settings", Right.SEE, hosting.settings, words=_FEW, prefers=_HOSTED),
    CommandSpec("deck", Right.SEE, decks.deck, words=_FEW, prefers=_HOSTED),
    CommandSpec("addcard", Right.ADD_CARDS, decks.add_card, words=ANY_WORDS),
    CommandSpec("stats", Right.SEE, showing.show_stats, private.stats, words=_FEW, reads_only=True),
    CommandSpec("leave", Right.PLAY, starting.leave, own_tables=True),
    CommandSpec("skip", Right.RUN, hosting.skip, prefers=_HOSTED),
    CommandSpec("pause", Right.RUN, hosting.pause, prefers=_HOSTED),
    CommandSpec("resume", Right.RUN, hosting.resume, prefers=(fitting.is_paused,)),
    CommandSpec("kick", Right.RUN, hosting.kick, words=_FEW, prefers=_HOSTED),
    CommandSpec("readmit", Right.READMIT, hosting.readmit, words=_FEW, prefers=_HOSTED),
    CommandSpec("finish", Right.RUN, hosting.finish, own_tables=True, prefers=_HOSTED),
    CommandSpec("help", Right.LEARN, showing.show_help, private.show_help, reads_only=True),
    CommandSpec("forget", Right.LEARN, forgetting.in_group, forgetting.in_private, words=_FEW),
    CommandSpec("start", Right.LEARN, showing.greet, words=_FEW),
    CommandSpec("ok", Right.PLAY, moving.confirm, own_tables=True, prefers=(fitting.wants_an_ok,)),
    CommandSpec("pick", Right.PLAY, moving.redraw, words=None, reads_only=True),
    CommandSpec("redo", Right.PLAY, moving.redraw, words=None, reads_only=True),
    CommandSpec("", Right.LEARN, None, private.hint, words=None, reads_only=True),
)
COMMANDS = {row.name: row for row in _ROWS}


def spec_for(verb: str) -> CommandSpec | None:
    """A game's moves are commands by being in its steps."""
    if verb in COMMANDS or verb not in move_verbs():
        return COMMANDS.get(verb)
    words = {"pass": 0, "rank": ANY_WORDS}.get(verb, _FEW)
    return CommandSpec(
        verb, Right.PLAY, moving.move, words=words, own_tables=True, prefers=fitting.for_move(verb), is_move=True
    )
