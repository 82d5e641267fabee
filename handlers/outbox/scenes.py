"""From a stored table to what one reader may see of it."""

from domain.table.state import Cards, Table
from domain.table.view import view_of
from handlers.runtime import App
from handlers.wording.scene import Scene
from handlers.wording.voice import SMS, TELEGRAM, Voice
from infra.records.room import GROUP, Room

SUPERGROUP_OFFSET = -(10**12)


def cards_of(app: App, group: str, table: Table) -> Cards:
    if table.game is None:
        return Cards()
    main = sum((app.shelf.deck(group, deck.name, deck.digest).cards for deck in table.decks), ())
    reds = app.shelf.deck(group, table.red_deck.name, table.red_deck.digest).cards if table.red_deck else ()
    return Cards(main, reds)


def is_texting(room: Room, reader: str) -> bool:
    return reader in room.contacts and bool(room.contacts[reader].number)


def scene_for(
    app: App, table_id: str, room: Room, reader: str, now: float, cards: Cards | None = None, voice: Voice | None = None
) -> Scene:
    in_group = reader == GROUP
    on_telegram = {player: contact for player, contact in room.contacts.items() if contact.user}
    cards = cards_of(app, room.group, room.table) if cards is None else cards
    return Scene(
        voice=voice or (SMS if is_texting(room, reader) else TELEGRAM),
        view=view_of(room.table, None if in_group else reader, cards, now),
        now=now,
        table_id=table_id,
        bot=app.bot_name,
        in_group=in_group,
        title="" if in_group else room.title,
        way_back="" if in_group else _link_to_group(room),
        users={player: contact.user for player, contact in on_telegram.items()},
        unreached=frozenset(player for player, contact in on_telegram.items() if contact.closed),
    )


def _link_to_group(room: Room) -> str:
    """Only a supergroup's messages have links."""
    if room.chat >= SUPERGROUP_OFFSET or not room.last_message:
        return ""
    topic = f"{room.topic}/" if room.topic else ""
    return f"https://t.me/c/{SUPERGROUP_OFFSET - room.chat}/{topic}{room.last_message}"
