import pytest

from handlers.games import room
from handlers.pictures.fonts import Weight, font
from infra.decks.builtin import RED_DECK, builtin_deck
from infra.languages import language, shipped


def test_a_label_is_cut_between_words_if_it_can_be():
    assert room.fitted("🦊 A fox", 2) == "🦊 A fox"
    assert room.fitted("🏡 Watch a sinkhole swallow it", 2) == "🏡 Watch a…"
    assert room.fitted("🏡 A kindergartener bites", 2).startswith("🏡 A kinder")


@pytest.mark.parametrize(("deck", "columns", "pixels"), [(RED_DECK, 1, 292), ("scenarios", 2, 139 - 23)])
def test_every_built_in_label_fits_its_button_in_a_group(deck, columns, pixels):
    """The playground's widths, less a scenario's emoji."""
    emoji, measure = "🦊 " * (columns - 1), font(Weight.BOLD, 1500).getlength
    texts = (language(code).card(card) for code in shipped() for card in builtin_deck(deck).cards)
    labels = (room.fitted(emoji + text, columns).removeprefix(emoji) for text in texts)
    assert [label for label in labels if measure(label) / 100 > pixels] == []
