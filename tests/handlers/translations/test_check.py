import pytest

from handlers.cli.translations.check import language_problems, menu_problems, template_problems
from infra.languages.extraction import extract
from infra.languages.sources import TYPED_WORDS, english_cards

CARDS = dict.fromkeys(english_cards(), "Eine Karte")
CHIPS = ("One chip for {name}", "{n} chips for {name}")


def problems(project, code):
    return list(language_problems(code, extract(project.root), project.locales))


def assert_only(found, complaint):
    assert len(found) == bool(complaint), found
    assert all(complaint in problem for problem in found), found


@pytest.mark.parametrize(
    ("call", "english", "german", "complaint"),
    [
        ("say", "<b>{name}</b>, tap [join] 🎉", "„[join]“ für <b>{name}</b> – ça va? 🎉", ""),
        ("say", "Hi", "", "is not translated"),
        ("say", "Hi {name}", "Hallo", "lacks {name}"),
        ("say", "Hi", "Hallo {name.x}", "has {name.x}"),
        ("say", "Hi {name}", "Hallo {name", "without its partner"),
        ("say", "Tap [join]", "Tippe join", "lacks the command [join]"),
        ("say", "[new worst]", "[new worst] [new schlimm]", "has the command [new schlimm]"),
        ("say", "[guess B]", "Rate B", "lacks the command [guess B]"),
        ("say", "[say good luck], [deck trail NAME]", "[say viel Glück], [deck trail DEIN STAPEL]", ""),
        ("say", "<b>Hi</b>", "<i>Hallo</i>", "has the markup <i> </i>"),
        ("say", "<b>Hi</b>", "</b>Hallo<b>", "out of order"),
        ("say", "<b><i>Hi</i></b>", "<b><i>Hallo</b></i>", "out of order"),
        ("say", "You and me", "Du & ich", "bare &"),
        ("say", "Hi", "Hаllo", "U+0430 CYRILLIC"),  # a Cyrillic look-alike
        ("say", "Hi", "x" * 29, ""),
        ("label", "Hi {name}", "x" * 28 + "{name}", ""),
        ("label", "Hi", "x" * 29, "its button takes 28"),
        ("label", "y" * 35, "x" * 35, ""),
    ],
)
def test_a_sentence(project, call, english, german, complaint):
    project.source(f"fmt.{call}({english!r})")
    project.translate("de", {english: german}, CARDS)
    assert_only(problems(project, "de"), complaint)


@pytest.mark.parametrize(
    ("code", "forms", "complaint"),
    [
        ("de", ("Ein Chip {name}", "{n} Chips {name}"), ""),
        ("de", ("{n} Chip {name}", "Chips {name}"), "msgstr[1] (as for [0, 2, 3]) lacks {n}"),
        ("de", ("Ein Chip", "{n} Chips {name}"), "lacks {name}"),
        ("fr", ("Un jeton {name}", "{n} jetons {name}"), "msgstr[0] (as for [0, 1]) lacks {n}"),
        ("ru", ("фишка {name}", "{n} фишки {name}", "{n} фишек {name}"), "(as for [1, 21, 31]) lacks {n}"),
        ("ru", ("{n} фишка {name}", "{n} фишки {name}", ""), "has 2 plural forms, and needs 3"),
        ("id", ("{n} keping {name}",), ""),
    ],
)
def test_plurals(project, code, forms, complaint):
    project.source(f"fmt.count(*[]); fmt.count({CHIPS[0]!r}, {CHIPS[1]!r}, 2)")
    project.translate(code, {CHIPS[0]: forms}, CARDS)
    assert_only(problems(project, code), complaint)


def test_a_plural_rule_that_a_tool_rewrote(project):
    project.translate("fr", cards=CARDS)
    header = 'msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=({});\\n"\n'
    for rule, complaint in (("n > 1", ""), ("n != 1", "not CLDR's rule"), ("what", "not CLDR's rule")):
        (project.locales / "fr.po").write_text(header.format(rule))
        assert_only(problems(project, "fr"), complaint)


def test_fuzzy_missing_and_stale_sentences(project):
    project.source("fmt.say('Yes'); fmt.say('Old')")
    project.translate("de", {"Yes": "Ja", "Old": "Alt"}, CARDS, fuzzy=["Yes"])
    assert not list(template_problems(extract(project.root), project.locales))
    project.source("fmt.say('Yes'); fmt.say('New')")
    fuzzy, missing, stale = problems(project, "de")
    assert "'Yes' is marked fuzzy" in fuzzy
    assert "'New' is missing" in missing
    assert "'Old' is stale" in stale
    assert_only(list(template_problems(extract(project.root), project.locales)), "out of date in 2 sentences")


def test_cards_and_pictures(project):
    project.source("language.say('winner')", "handlers/pictures/players.py")
    first, second, third, fourth = list(CARDS)[:4]
    cards = CARDS | {first: "", second: "я" * 101, third: "猫", fourth: "я" * 96 + " «ё»", "gone": "я"}
    project.translate("ru", {"winner": "勝"}, cards)
    expected = ["U+52DD", "gone is stale", f"{first} is missing", f"{second} is 101", f"{third} has '猫'"]
    for problem, complaint in zip(problems(project, "ru"), expected, strict=True):
        assert complaint in problem


def test_a_typed_word_may_not_mean_two_things(project):
    project.source("translatable('pass'); translatable('stop')", TYPED_WORDS)
    project.translate("es", {"pass": "paso, stop", "stop": "basta"}, CARDS)
    project.translate("it", {"pass": "passo, basta", "stop": "ferma"}, CARDS)
    assert_only(problems(project, "it"), "'basta', which in es means 'stop'")
    assert "'stop', which in en means 'stop'" in problems(project, "es")[0]


def test_telegrams_limits():
    def found(over):
        menu = [("new", "x" * (256 + over))]
        return list(menu_problems("de", menu, menu, "x" * (512 + over), "x" * (120 + over)))

    assert (len(found(0)), len(found(1))) == (0, 3)
