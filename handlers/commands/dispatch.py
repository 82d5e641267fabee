"""Which function carries out each command at a table."""

from domain.refusals import Refusal, RefusalReason
from domain.table.playing import check_moment
from handlers.commands import decks, hosting, invites, moving, showing, starting
from handlers.outbox.migration import move_table
from handlers.parsing.errors import InputError, InputProblem
from handlers.parsing.moves import MOVE_VERBS
from handlers.tables.people import has_place
from handlers.tables.request import TableRequest
from handlers.tables.transaction import TableCommand

AT_A_TABLE: dict[str, TableCommand] = {
    **dict.fromkeys(MOVE_VERBS, moving.move),
    "ok": moving.confirm,
    "pick": moving.redraw,
    "redo": moving.redraw,
    "join": starting.join,
    "leave": starting.leave,
    "oldest": starting.claim_oldest,
    "addbot": starting.add_computer,
    "begin": starting.begin,
    "rematch": starting.rematch,
    "status": showing.show_status,
    "stats": showing.show_stats,
    "finish": hosting.finish,
    "skip": hosting.skip,
    "pause": hosting.pause,
    "resume": hosting.resume,
    "nudge": hosting.nudge,
    "kick": hosting.kick,
    "readmit": hosting.readmit,
    "settings": hosting.settings,
    "invite": invites.invite,
    "say": invites.say,
    "deck": decks.deck,
    "addcard": decks.add_card,
}
IN_A_GROUP: dict[str, TableCommand] = {
    **AT_A_TABLE,
    "new": starting.new,
    "start": showing.greet,
    "help": showing.show_help,
    "rules": showing.show_rules,
    "forget": showing.ask_before_forgetting,
    "games": showing.point_to_private,
    "solo": showing.point_to_private,
}


def carry_out(request: TableRequest) -> None:
    incoming, record = request.incoming, request.record
    verb = incoming.command.verb
    in_its_chat = incoming.chat in (record.chat, record.former_chat)
    allowed = request.app.config.allowed_chats
    if allowed and record.chat and not request.in_group and not allowed & {record.chat, record.former_chat}:
        raise InputError(InputProblem.GROUP_NOT_ALLOWED)
    if incoming.is_tap:
        # Button data can be forged, so it counts only in the table's own chat, or from one of its players.
        if not (in_its_chat if request.in_group else has_place(request.table, request.player)):
            raise Refusal(RefusalReason.OLD_BUTTON)
        if verb not in MOVE_VERBS:  # a stale move still brings an away player back
            check_moment(request.table, incoming.moment)
    elif request.in_group and not in_its_chat:
        move_table(record, incoming.chat, request.now)  # an alias led here
    work = (IN_A_GROUP if request.in_group else AT_A_TABLE).get(verb)
    if work is None:
        raise Refusal(RefusalReason.OLD_BUTTON) if incoming.is_tap else InputError(InputProblem.UNKNOWN_COMMAND)
    work(request)
