import pytest

from handlers.pictures.fonts import Weight, font
from handlers.wording import widths
from infra.decks.builtin import RED_DECK, builtin_deck
from infra.languages import language, shipped


def test_a_label_is_cut_between_words_if_it_can_be():
    assert widths.fitted("🦊 A fox", 2) == "🦊 A fox"
    assert widths.fitted("🏡 Watch a sinkhole swallow it", 2) == "🏡 Watch a…"
    assert widths.fitted("🏡 A kindergartener bites", 2).startswith("🏡 A kinder")


@pytest.mark.parametrize(("deck", "columns", "pixels"), [(RED_DECK, 1, 292), ("scenarios", 2, 139 - 23)])
def test_every_built_in_label_fits_its_button_in_a_group(deck, columns, pixels):
    """The playground's widths, less a scenario's emoji."""
    emoji, measure = "🦊 " * (columns - 1), font(Weight.BOLD, 1500).getlength
    texts = (language(code).card(card) for code in shipped() for card in builtin_deck(deck).cards)
    labels = (widths.fitted(emoji + text, columns).removeprefix(emoji) for text in texts)
    assert [label for label in labels if measure(label) / 100 > pixels] == []
