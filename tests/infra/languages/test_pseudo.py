from datetime import date

from domain.cards import Card
from handlers.channels.telegram.formatter import TelegramFormatter
from infra.decks.builtin import builtin_deck
from infra.languages import language, shipped
from infra.languages.extraction import extract
from infra.twilio.gsm import is_gsm
from tests.kit.pseudo import PSEUDO, accented, bypassed, pseudo_language


def test_fields_markup_and_commands_survive():
    worded = TelegramFormatter().say(accented("<b>Try</b> [join], {name}, by [new worst]"), name="Ann")
    assert worded == "<b>Tryø</b> /join, Ann, byø <code>/new worst</code>"
    assert (bypassed(worded), bypassed(worded, ["Ann"])) == (["Ann"], [])
    assert is_gsm(worded)


def test_only_what_a_translator_would_be_given_is_changed():
    sentence = next(each.id for each in extract() if isinstance(each.id, str) and each.id.replace(" ", "").isalpha())
    with pseudo_language():
        pseudo = language(PSEUDO)
        assert PSEUDO in shipped()
    said = [pseudo.say(sentence), pseudo.card(builtin_deck("everyday").cards[0]), pseudo.date(date(2025, 5, 1))]
    assert not bypassed(pseudo.listed(said))
    assert bypassed(pseudo.say("Never extracted") + pseudo.card(Card("e001", " Ours"))) == [
        "Never",
        "extracted",
        "Ours",
    ]
    assert PSEUDO not in shipped()
