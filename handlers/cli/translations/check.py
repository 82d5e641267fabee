"""Finds what is missing, stale or broken in a language. Each problem is one line that names its file."""

from collections.abc import Iterator, Sequence
from gettext import c2py
from pathlib import Path

from babel.messages import Catalog, Message

from handlers.cli.translations import letters, sentences
from handlers.dispatch.menus import menus
from infra.languages import cldr, language, split_words
from infra.languages.extraction import BUTTON
from infra.languages.sources import (
    LOCALES,
    TEMPLATE,
    TYPED_WORDS,
    codes,
    english,
    english_cards,
    forms,
    read_cards,
    read_catalogue,
)

CARD_LENGTH = 100
MENU_LINE, LONG_DESCRIPTION, BRIEF_DESCRIPTION = 256, 512, 120  # Telegram's limits
_UPDATE = "run `make messages`"

Menu = Sequence[tuple[str, str]]


def template_problems(template: Catalog, locales: Path = LOCALES) -> Iterator[str]:
    now, written = (
        {
            (english(message), " ".join(sorted(" ".join(message.auto_comments).split())))
            for message in each
            if message.id
        }
        for each in (template, read_catalogue(locales / TEMPLATE))
    )
    if changed := sorted({sentence[0] for sentence, _ in now ^ written}):
        yield f"{TEMPLATE}: out of date in {len(changed)} sentences, such as {changed[0]!r}: {_UPDATE}"


def language_problems(code: str, template: Catalog, locales: Path = LOCALES) -> Iterator[str]:
    catalogue = read_catalogue(locales / f"{code}.po")
    is_latin = letters.is_latin(cldr.name_of(code, code))
    yield from _plural_rule_problems(code, catalogue)
    written = {english(message): message for message in catalogue if message.id}
    for source in template:
        if not source.id:
            continue
        message = written.pop(english(source), None)
        place = f"{code}.po:{message.lineno}" if message else f"{code}.po"
        problems = _message_problems(code, source, message, is_latin) if message else [f"is missing: {_UPDATE}"]
        yield from (f"{place}: {english(source)[0]!r} {problem}" for problem in problems)
    for stale, message in written.items():
        yield f"{code}.po:{message.lineno}: {stale[0]!r} is stale, as the bot no longer says it: {_UPDATE}"
    yield from _typed_word_problems(code, template, locales)
    yield from _card_problems(locales / f"{code}.csv", is_latin)


def shipped_menu_problems(code: str) -> Iterator[str]:
    return menu_problems(code, *menus(language(code)))


def menu_problems(code: str, group: Menu, private: Menu, description: str, short_description: str) -> Iterator[str]:
    texts = [(f"the menu's line for /{name}", line, MENU_LINE) for name, line in dict.fromkeys([*group, *private])]
    texts.append(("the description", description, LONG_DESCRIPTION))
    texts.append(("the short description", short_description, BRIEF_DESCRIPTION))
    for what, text, limit in texts:
        if len(text) > limit:
            yield f"{code}.po: {what}, {text[:30]!r}..., is {len(text)} characters, and Telegram takes {limit}"


def _plural_rule_problems(code: str, catalogue: Catalog) -> Iterator[str]:
    try:
        form_of = c2py(catalogue.plural_expr)
        agrees = all(
            form_of(n) == form for form, counts in enumerate(cldr.plural_counts(code).values()) for n in counts
        )
    except ValueError:
        agrees = False
    if not agrees:
        yield f"{code}.po: its Plural-Forms header is not CLDR's rule: {_UPDATE}"


def _message_problems(code: str, source: Message, message: Message, is_latin: bool) -> Iterator[str]:
    texts, plurals = forms(message), cldr.plural_counts(code)
    if not any(texts):
        yield "is not translated"
    elif message.fuzzy:
        yield "is marked fuzzy: correct it, and remove the mark"
    elif not source.pluralizable:
        yield from _text_problems(source, texts[0], is_latin)
    elif len(texts) != len(plurals) or not all(texts):
        needed = ", ".join(f"{tag} (as for {counts[:3]})" for tag, counts in plurals.items())
        yield f"has {sum(map(bool, texts))} plural forms, and needs {len(plurals)}: {needed}"
    else:
        for form, (text, counts) in enumerate(zip(texts, plurals.values(), strict=True)):
            for problem in _text_problems(source, text, is_latin, exactly_one=counts == [1]):
                yield f"in msgstr[{form}] (as for {counts[:3]}) {problem}"


def _text_problems(source: Message, text: str, is_latin: bool, exactly_one: bool = False) -> Iterator[str]:
    original = english(source)[0 if exactly_one else -1]
    yield from sentences.field_problems(english(source), text, exactly_one=exactly_one)
    yield from sentences.command_problems(original, text)
    yield from sentences.markup_problems(original, text)
    if BUTTON in source.auto_comments:
        yield from sentences.button_problems(original, text)
    if is_latin:
        yield from letters.gsm_problems(original, text)
    if any("/pictures/" in file for file, _ in source.locations):
        yield from letters.font_problems(original, text)


def _typed_word_problems(code: str, template: Catalog, locales: Path) -> Iterator[str]:
    """Every language's words are obeyed from everyone, so none may mean two things."""
    lists = [english(message)[0] for message in template if TYPED_WORDS in dict(message.locations)]
    if not lists:
        return
    words = {"en": {listed: split_words(listed) for listed in lists}}
    for other in codes(locales):
        catalogue = read_catalogue(locales / f"{other}.po")
        words[other] = {each: split_words(forms(found)[0]) for each in lists if (found := catalogue.get(each))}
    for listed, own in words[code].items():
        for other, theirs in words.items():
            for meaning in sorted(theirs.keys() - {listed}):
                for word in sorted(own & theirs[meaning] - (words["en"][listed] & words["en"][meaning])):
                    yield f"{code}.po: {listed!r} has the word {word!r}, which in {other} means {meaning!r}"


def _card_problems(path: Path, is_latin: bool) -> Iterator[str]:
    texts, cards = read_cards(path), english_cards()
    for stale in sorted(texts.keys() - cards.keys()):
        yield f"{path.name}: {stale} is stale, as no deck has that id"
    for card in cards.values():
        text = texts.get(card.id, "")
        problems = [*letters.font_problems("", text), *(letters.gsm_problems("", text) if is_latin else ())]
        if not text:
            problems.append(f"is missing: {card.text!r}")
        if len(text) > CARD_LENGTH:
            problems.append(f"is {len(text)} characters, and a card takes {CARD_LENGTH}")
        yield from (f"{path.name}: {card.id} {problem}" for problem in problems)
