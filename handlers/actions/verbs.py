"""Which function carries out each command at a table."""

from domain.refusals import Refusal, Why
from domain.table.playing import check_moment
from handlers.actions import decks, hosting, invites, looking, moving, starting
from handlers.actions.people import has_place
from handlers.actions.transaction import Work
from handlers.actions.visit import Visit
from handlers.outbox.migration import move_room
from handlers.parsing.moves import MOVE_VERBS
from handlers.parsing.unclear import Trouble, Unclear

AT_A_TABLE: dict[str, Work] = {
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
    "status": looking.show_status,
    "stats": looking.show_stats,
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
IN_A_GROUP: dict[str, Work] = {
    **AT_A_TABLE,
    "new": starting.new,
    "start": looking.greet,
    "help": looking.show_help,
    "rules": looking.show_rules,
    "forget": looking.ask_before_forgetting,
    "games": looking.point_to_private,
    "solo": looking.point_to_private,
}


def carry_out(visit: Visit) -> None:
    request, room = visit.request, visit.room
    verb = request.command.verb
    in_its_chat = request.chat in (room.chat, room.former_chat)
    allowed = visit.app.config.allowed_chats
    if allowed and room.chat and not visit.in_group and not allowed & {room.chat, room.former_chat}:
        raise Unclear(Trouble.GROUP_NOT_ALLOWED)
    if request.is_tap:
        # Button data can be forged, so it counts only in the table's own chat, or from one of its players.
        if not (in_its_chat if visit.in_group else has_place(visit.table, visit.player)):
            raise Refusal(Why.OLD_BUTTON)
        if verb not in MOVE_VERBS:  # a stale move still brings an away player back
            check_moment(visit.table, request.moment)
    elif visit.in_group and not in_its_chat:
        move_room(room, request.chat, visit.now)  # an alias led here
    work = (IN_A_GROUP if visit.in_group else AT_A_TABLE).get(verb)
    if work is None:
        raise Refusal(Why.OLD_BUTTON) if request.is_tap else Unclear(Trouble.UNKNOWN_COMMAND)
    work(visit)
