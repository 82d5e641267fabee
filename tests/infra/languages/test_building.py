import pytest

from infra.languages import language, shipped
from infra.languages.extraction import BUTTON, extract, update
from infra.languages.sources import SourceError, read_catalogue

SOURCE = """
# Not for them.
# Translators: a greeting,
# and a warm one.
fmt.say("Hi {name}", name=fmt.count("{n} cat", "{n} cats", 2))
f"{fmt.label('On' if on else 'Off')}!"
translatable(
    # Translators: a boast.
    "100% " "sure"
)
text.count("x"), text.count("x", 1), fmt.say(variable), say("For the operator")
"""


def test_sentences_are_found_in_order_with_their_notes(project):
    project.source(SOURCE)
    project.source("say = fmt.say\nsay('Aliased')", "infra/other.py")
    assert [(message.id, message.auto_comments) for message in extract(project.root) if message.id] == [
        ("Hi {name}", ["Translators: a greeting, and a warm one."]),
        (("{n} cat", "{n} cats"), ["Translators: a greeting, and a warm one."]),
        ("On", [BUTTON]),
        ("Off", [BUTTON]),
        ("100% sure", ["Translators: a boast."]),
        ("Aliased", []),
    ]


def test_moving_a_line_changes_no_file(project):
    def updated(source):
        project.source(source)
        update(extract(project.root), project.locales, ["ru"])
        return [path.read_text("utf-8") for path in sorted(project.locales.iterdir())]

    assert updated(SOURCE) == updated("\n\n" + SOURCE)


def test_an_update_keeps_translations_and_guesses_none(project):
    project.source("fmt.say('Yes'); fmt.say('Your turn.')")
    project.translate("de", {"Yes": "Ja", "Your turn.": "Du bist dran."})
    project.source("fmt.say('Yes'); fmt.say('Your turn!')")
    update(extract(project.root), project.locales)
    written = {message.id: message.string for message in read_catalogue(project.locales / "de.po") if message.id}
    assert written == {"Yes": "Ja", "Your turn!": ""}


def test_compiling_follows_edits_and_removals(project):
    project.source("fmt.say('Yes')")
    project.translate("de", {"Yes": "Ja"})
    assert (project.compile(), project.compile()) == (True, False)
    project.translate("de", {"Yes": "Jawohl"})
    project.compile()
    assert language("de").say("Yes") == "Jawohl"
    (project.locales / "de.po").unlink()
    project.compile()
    assert list(shipped()) == ["en"]
    assert not list(project.compiled.glob("de.*"))


@pytest.mark.parametrize(
    ("file", "content", "complaint"),
    [
        ("de.csv", b"text\n", "de.csv:1: the first row"),
        ("de.csv", b"id,text\ne001,a, b\n", "de.csv:2: .* in quotes"),
        ("de.csv", b"id,text\ne001,a\n\ne001,b\n", "de.csv:4: .* twice"),
        ("de.csv", b"id,text\ne001,\xe4\n", "de.csv: .*UTF-8"),
        ("de.po", b'msgid "a"\nmsgtsr "b"\n', "de.po: "),
        ("klingon.po", b"", "klingon.po: CLDR"),
    ],
)
def test_an_unreadable_file_is_named(project, file, content, complaint):
    project.translate("de")
    (project.locales / file).write_bytes(content)
    with pytest.raises(SourceError, match=complaint):
        project.compile()
