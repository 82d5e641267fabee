"""From a stored table to what one reader may see of it."""

from domain.table.state import Cards, Table
from domain.table.view import view_of
from handlers.channels.registry import CHANNELS, channel_of
from handlers.messages.context import RenderContext
from handlers.messages.formatter import Formatter
from handlers.request import IncomingMessage
from handlers.runtime import App
from infra.languages import language
from infra.records.table import GROUP, TableRecord


def cards_of(app: App, group: str, table: Table) -> Cards:
    if table.game is None:
        return Cards()
    main = sum((app.decks.deck(group, deck.name, deck.digest).cards for deck in table.decks), ())
    reds = app.decks.deck(group, table.red_deck.name, table.red_deck.digest).cards if table.red_deck else ()
    return Cards(main, reds)


def formatter_for(app: App, incoming: IncomingMessage) -> Formatter:
    """For a reply that belongs to no table."""
    sender = incoming.sender
    return CHANNELS[sender.address.channel].formatter(app, language(sender.language), incoming.place == "group")


def context_for(
    app: App,
    table_id: str,
    record: TableRecord,
    reader: str,
    now: float,
    cards: Cards | None = None,
    fmt: Formatter | None = None,
) -> RenderContext:
    in_group, channel = reader == GROUP, channel_of(record, reader)
    cards = cards_of(app, record.group, record.table) if cards is None else cards
    return RenderContext(
        fmt=fmt or channel.formatter(app, language(), in_group),
        view=view_of(record.table, None if in_group else reader, cards, now),
        now=now,
        table_id=table_id,
        in_group=in_group,
        title="" if in_group else record.title,
        way_back="" if in_group else channel.link_to_group(record),
        contacts=record.contacts,
    )
