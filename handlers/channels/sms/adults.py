"""Carriers forbid the adults' deck. It is barred where texts leave, so that no way of asking can get round it."""

from collections.abc import Sequence

from domain.table.settings import ADULT_DECK
from domain.table.state import Table
from handlers.messages.formatter import Formatter
from infra.decks.builtin import builtin_deck, references
from infra.records.table import OutboxEntry

TELLING_START = 30  # characters of a card, since a text may hold only its start


def is_for_adults(table: Table, entries: Sequence[OutboxEntry], body: str, fmt: Formatter) -> bool:
    is_dealt = any(deck.name == ADULT_DECK for deck in table.decks + table.red_decks)
    if is_dealt and any(entry.kind in ("prompt", "status") for entry in entries):
        return True
    if not is_dealt and ADULT_DECK not in (*table.settings.all_decks, *table.dealt_from):
        return False
    cards = (*builtin_deck(ADULT_DECK).cards, *references(ADULT_DECK))
    return any(fmt.card_text(card)[: TELLING_START if is_dealt else None] in body for card in cards)
