"""/fears."""

from collections.abc import Iterable

from domain.stats import Tally
from handlers.wording.formatter import Formatter, lines, sentences
from infra.languages import translatable

MOST_PLAYERS = 15
# Translators: These eight themes go into "Ada fears shame more than pain".
THEME_NAMES = {
    "shame": translatable("shame"),
    "pain": translatable("pain"),
    "creatures": translatable("creatures"),
    "money": translatable("losing money"),
    "trapped": translatable("being trapped"),
    "filth": translatable("filth"),
    "danger": translatable("danger"),
    "letdown": translatable("disappointment"),
}


def fear_lines(fmt: Formatter, tallies: Iterable[Tally]) -> list[str]:
    """What is sure comes first."""
    known = [(tally, verdict) for tally in tallies if (verdict := tally.taste.verdict())]
    rows = []
    for tally, (more, less, sure) in sorted(known, key=lambda one: (not one[1].sure, -one[0].taste.rounds)):
        fields = {"name": fmt.name(tally.name), "more": fmt.say(THEME_NAMES[more]), "less": fmt.say(THEME_NAMES[less])}
        if sure:
            rows.append(fmt.say("{name} fears {more} more than {less}.", **fields))
        else:
            rows.append(fmt.say("A hunch: {name} fears {more} more than {less}.", **fields))
    return rows


def group_fears(fmt: Formatter, tallies: Iterable[Tally]) -> str:
    rows = fear_lines(fmt, tallies)
    if not rows:
        return _too_soon(fmt)
    return lines(
        fmt.say("😨 <b>What you fear</b>, going by your rankings here:"),
        fmt.at_most(rows, 4 if fmt.brief else MOST_PLAYERS),
    )


def own_fears(fmt: Formatter, tally: Tally | None) -> str:
    verdict = tally and tally.taste.verdict()
    if not tally or not verdict:
        return _too_soon(fmt)
    themes = {"more": fmt.say(THEME_NAMES[verdict.more]), "less": fmt.say(THEME_NAMES[verdict.less])}
    basis = fmt.count(
        "That goes by {n} round as the Victim.", "That goes by {n} rounds as the Victim.", tally.taste.rounds
    )
    if verdict.sure:
        return sentences(fmt.say("😨 You fear {more} more than {less}.", **themes), basis)
    return sentences(fmt.say("🤔 Only a hunch so far: you fear {more} more than {less}.", **themes), basis)


def _too_soon(fmt: Formatter) -> str:
    return fmt.say(
        "I learn what people fear from their rankings as the Victim. Finish a game of Worst Case, and ask again."
    )
