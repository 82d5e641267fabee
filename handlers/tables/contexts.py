"""From a stored table to what one reader may see of it."""

from domain.table.state import Cards, Table
from domain.table.view import view_of
from handlers.messages.context import RenderContext
from handlers.messages.formatter import SMS, TELEGRAM, Formatter
from handlers.runtime import App
from infra.records.table import GROUP, TableRecord

SUPERGROUP_OFFSET = -(10**12)


def cards_of(app: App, group: str, table: Table) -> Cards:
    if table.game is None:
        return Cards()
    main = sum((app.decks.deck(group, deck.name, deck.digest).cards for deck in table.decks), ())
    reds = app.decks.deck(group, table.red_deck.name, table.red_deck.digest).cards if table.red_deck else ()
    return Cards(main, reds)


def is_texting(record: TableRecord, reader: str) -> bool:
    return reader in record.contacts and bool(record.contacts[reader].number)


def context_for(
    app: App,
    table_id: str,
    record: TableRecord,
    reader: str,
    now: float,
    cards: Cards | None = None,
    fmt: Formatter | None = None,
) -> RenderContext:
    in_group = reader == GROUP
    on_telegram = {player: contact for player, contact in record.contacts.items() if contact.user}
    cards = cards_of(app, record.group, record.table) if cards is None else cards
    return RenderContext(
        fmt=fmt or (SMS if is_texting(record, reader) else TELEGRAM),
        view=view_of(record.table, None if in_group else reader, cards, now),
        now=now,
        table_id=table_id,
        bot=app.bot_name,
        in_group=in_group,
        title="" if in_group else record.title,
        way_back="" if in_group else _link_to_group(record),
        users={player: contact.user for player, contact in on_telegram.items()},
        unreached=frozenset(player for player, contact in on_telegram.items() if contact.closed),
    )


def _link_to_group(record: TableRecord) -> str:
    """Only a supergroup's messages have links."""
    if record.chat >= SUPERGROUP_OFFSET or not record.last_message:
        return ""
    topic = f"{record.topic}/" if record.topic else ""
    return f"https://t.me/c/{SUPERGROUP_OFFSET - record.chat}/{topic}{record.last_message}"
