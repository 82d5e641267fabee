"""Turns what happened at a table into letters: news first, then prompts, then the board."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from domain.game import Event
from domain.table.state import Cards, Table
from domain.table.turn import Happened
from handlers.outbox.audience import Reader, follows_the_table, hears, is_worth_a_text
from handlers.outbox.letters import asked, post, post_message, post_prompt
from handlers.outbox.scenes import is_texting, scene_for
from handlers.outbox.schedule import board_moment
from handlers.request import Message
from handlers.runtime import App
from handlers.wording import ending, games, happenings
from handlers.wording.scene import Scene
from handlers.wording.voice import PLAIN, Voice
from infra.records.keys import person_id
from infra.records.room import GROUP, JOBS, Room

RECAP_LINES = 12


@dataclass
class Announcer:
    app: App
    table_id: str
    room: Room
    cards: Cards
    now: float
    actor: str = ""  # the player whose own chat the action came from

    def announce(self, before: Table, events: Sequence[Event]) -> None:
        public = [event for event in events if isinstance(event, games.PUBLIC_EVENTS)]
        table = self.room.table
        was_asked = asked(before) if (before.number, before.step) == (table.number, table.step) else []
        newly_asked = [player for player in asked(table) if player not in was_asked]
        if public:
            self._add_to_recap(public)
            for reader in self._readers():
                self._tell(Reader(reader, reader == self.actor), public)
        for event in public:
            if isinstance(event, Happened):
                self._follow_up(event)
        self._prompt(newly_asked)
        if events and self.room.chat and (board_moment(table) or self.room.board.message):
            post(self.room, self.now, GROUP, "board")

    def _scene(self, reader: str, voice: Voice | None = None) -> Scene:
        return scene_for(self.app, self.table_id, self.room, reader, self.now, self.cards, voice)

    def _readers(self) -> list[str]:
        return [GROUP, *self.room.contacts] if self.room.chat else list(self.room.contacts)

    def _tell(self, reader: Reader, events: Sequence[Event]) -> None:
        heard = [event for event in events if hears(self.room, reader, event)]
        if not heard:
            return
        scene = self._scene(reader.id)
        told = [(event, line) for event in heard if (line := games.news(scene, event))]
        lazy = is_texting(self.room, reader.id) and not any(is_worth_a_text(self.room, reader, one) for one, _ in told)
        news = Message(scene.voice.paragraphs(*(line for _, line in told)))
        if not (lazy and self.room.table.game is None):
            post_message(self.room, self.now, reader.id, "news", news, direct=reader.acted, lazy=lazy)
        if Happened("ended") in heard:
            post_message(self.room, self.now, reader.id, "news", ending.ending(scene), direct=reader.acted)

    def _add_to_recap(self, events: Sequence[Event]) -> None:
        room = self.room
        if room.table.stage != "playing" or room.table.private:
            room.recap = ()
            return
        scene = self._scene(GROUP, PLAIN)
        lines = [line for event in events if (line := games.recap_line(scene, event))]
        room.recap, room.recap_count = (*room.recap, *lines)[-RECAP_LINES:], room.recap_count + len(lines)

    def _follow_up(self, event: Happened) -> None:
        room = self.room
        if event.what in ("joined", "queued", "took_over") and event.who[0].texting and room.chat:
            post(room, self.now, GROUP, "news", text=happenings.texter_seated(self._scene(GROUP), event.who[0].name))
        elif event.what in ("reminded", "nudged"):
            self._remind(event)
        elif event.what == "began":
            room.contacts = {player: replace(one, pointed=False) for player, one in room.contacts.items()}
        elif event.what == "ended" and room.table.game:
            self._wrap_up()

    def _remind(self, event: Happened) -> None:
        room = self.room
        in_private = [seat for seat in event.who if self._is_prompted_in_private(seat.id, reminding=True)]
        for seat in in_private:
            post_prompt(room, self.now, seat.id, text=happenings.reminder(self._scene(seat.id), event))
        others = tuple(seat for seat in event.who if seat not in in_private)
        if others and room.chat:
            scene = self._scene(GROUP)
            call = happenings.reminder(scene, event._replace(who=others))
            if scene.moves_in_private:
                post_message(room, self.now, GROUP, "news", Message(call, scene.to_private()))
            else:
                post_prompt(room, self.now, GROUP, text=call)

    def _wrap_up(self) -> None:
        room, table = self.room, self.room.table
        people = {player: person_id(contact.user, contact.number) for player, contact in room.contacts.items()}
        post(room, self.now, JOBS, "record", table=table, people=people)
        if table.kind != "solo" and table.game and table.game.log:
            viewers = [GROUP] if room.chat else [one for one in room.contacts if not is_texting(room, one)]
            for viewer in viewers:
                post(room, self.now, viewer, "picture", table=table)

    def _prompt(self, players: Sequence[str]) -> None:
        room, table = self.room, self.room.table
        by_turns = not board_moment(table)
        in_private = [player for player in players if not by_turns or self._is_prompted_in_private(player)]
        if players and by_turns and room.chat:
            # Whoever is awaited is told once, so the group's copy makes no sound.
            post_prompt(room, self.now, GROUP, silent=bool(in_private))
        for player in in_private:
            post_prompt(room, self.now, player, direct=player == self.actor)

    def _is_prompted_in_private(self, player: str, reminding: bool = False) -> bool:
        room = self.room
        if follows_the_table(room, player) or player == self.actor:
            return True
        at_the_group = room.table.settings.pace == "live" and not reminding
        return player in room.contacts and not room.contacts[player].closed and not at_the_group
