"""/fears."""

from collections.abc import Iterable

from domain.fears.taste import Verdict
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
    """Whoever has been the Victim most often comes first."""
    return [
        fmt.say("{name} fears {more} more than {less}.", name=fmt.name(tally.name), **_themes(fmt, verdict))
        for tally in sorted(tallies, key=lambda one: -one.taste.rounds)
        if (verdict := tally.taste.verdict())
    ]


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
    basis = fmt.count(
        "That goes by {n} round as the Victim.", "That goes by {n} rounds as the Victim.", tally.taste.rounds
    )
    return sentences(fmt.say("😨 You fear {more} more than {less}.", **_themes(fmt, verdict)), basis)


def _themes(fmt: Formatter, verdict: Verdict) -> dict[str, str]:
    return {"more": fmt.say(THEME_NAMES[verdict.more]), "less": fmt.say(THEME_NAMES[verdict.less])}


def _too_soon(fmt: Formatter) -> str:
    return fmt.say("No fear stands out yet. I learn them from rankings as the Victim in Worst Case, over a few games.")
