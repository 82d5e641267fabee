"""From a stored table to what one reader may see of it, in their own language."""

from functools import partial

from domain.cards import Card
from domain.table.state import Cards, DeckRef, Table
from domain.table.view import Views
from handlers.core.abilities import channel_of, is_by_phone
from handlers.core.request import IncomingMessage
from handlers.games.registry import PRESENTERS
from handlers.outbox.votes import voters_of
from handlers.ports.app import App
from handlers.wording.context import RenderContext
from handlers.wording.formatter import Formatter
from infra.languages import Language, language
from infra.records.table import GROUP, TableRecord


def cards_of(app: App, group: str, table: Table) -> Cards:
    def mixed(decks: tuple[DeckRef, ...]) -> tuple[Card, ...]:
        return sum((app.decks.deck(group, deck.name, deck.digest).cards for deck in decks), ())

    return Cards(mixed(table.decks), mixed(table.red_decks)) if table.game else Cards()


def formatter_for(app: App, incoming: IncomingMessage) -> Formatter:
    """For a reply that belongs to no table."""
    return app.channels[incoming.sender.address.channel].formatter(
        _senders_language(incoming), incoming.place == "group"
    )


def popup_formatter(incoming: IncomingMessage) -> Formatter:
    return Formatter(_senders_language(incoming))


def language_of(record: TableRecord, reader: str) -> Language:
    contact = record.contacts.get(reader)
    return language((contact and (contact.language or contact.spoken)) or record.table.settings.language)


def has_asides(app: App, record: TableRecord, now: float) -> bool:
    return app.config.ephemeral_moves and bool(record.chat) and not record.chat_closed and record.no_asides_until <= now


def context_for(
    app: App,
    table_id: str,
    record: TableRecord,
    reader: str,
    now: float,
    views: Views | None = None,
    fmt: Formatter | None = None,
) -> RenderContext:
    in_group, channel, table = reader == GROUP, app.channels[channel_of(record, reader)], record.table
    views, seat = views or Views(table, cards_of(app, record.group, table), now), table.seat_of(reader)
    fmt, game = fmt or channel.formatter(language_of(record, reader), in_group), PRESENTERS[table.kind]
    return RenderContext(
        fmt=fmt,
        view=views.of(None if in_group else reader),
        game_name=fmt.say(game.name),
        game_icon=game.icon,
        now=now,
        table_id=table_id,
        reader="" if in_group else reader,
        title="" if in_group else record.title,
        way_back="" if in_group else channel.link_to_group(record),
        contacts=record.contacts,
        zone=seat.hours.zone if seat and seat.hours else table.settings.zone,
        by_phone=is_by_phone(record, reader),
        has_group=bool(record.chat),
        voters=partial(voters_of, app.repository, table_id, record),
        asides=has_asides(app, record, now),
    )


def _senders_language(incoming: IncomingMessage) -> Language:
    return language(incoming.sender.chosen_language or incoming.sender.language)
