"""/stats."""

from collections.abc import Sequence

from domain.stats import CHANCE_MATCH_RATE, ROUNDS_TO_KNOW_SOMEONE, Read, Stats, Tally
from handlers.messages.formatter import Formatter, counted, lines, sentences

MOST_PLAYERS = 15
MOST_PLAYERS_BY_TEXT = 6


def group_stats(fmt: Formatter, stats: Stats) -> str:
    if not stats.tallies:
        return f"No games have been finished here yet. {fmt.command('new')} starts one."
    most = MOST_PLAYERS if not fmt.brief else MOST_PLAYERS_BY_TEXT
    tallies = sorted(stats.tallies.values(), key=lambda tally: (-tally.wins, -tally.games))[:most]
    reads, others = stats.best_reads(), len(stats.tallies) - len(tallies)
    return fmt.paragraphs(
        fmt.icon("📊") + fmt.bold(f"{counted(stats.games, 'game')} played here"),
        lines(
            *(f"{fmt.bold(fmt.name(tally.name))}: {', '.join(_record(tally))}" for tally in tallies),
            f"And {others} more." if others else "",
        ),
        lines(fmt.icon("🔮") + fmt.bold("Who knows whom best"), _best_read(fmt, reads)),
        *(_every_pair(fmt, reads, [tally.name for tally in tallies]) if not fmt.brief else ()),
    )


def own_stats(fmt: Formatter, tally: Tally | None) -> str:
    if tally is None:
        return f"You haven't finished a game yet. {fmt.command('solo')} is the quickest way."
    solo = f"best solo run: {tally.solo_best} cards" if tally.solo_best else ""
    return lines(
        fmt.icon("📊") + fmt.bold("Your record:"),
        *(line[:1].upper() + line[1:] for line in (*(_record(tally) if tally.games else ()), solo)),
        "" if not fmt.brief or not tally.games else "STATS TABLE shows your table's.",
    )


def _best_read(fmt: Formatter, reads: Sequence[Read]) -> str:
    chance = f"Chance gives {CHANCE_MATCH_RATE:.0%}."
    if not reads:
        return f"Too soon to tell: it takes {ROUNDS_TO_KNOW_SOMEONE} rounds of Worst Case with the same Victim."
    best = reads[0]
    pair = f"{fmt.name(best.reader)} reads {fmt.name(best.victim)}"
    return sentences(f"{pair}: {best.rate:.0%} of chips matched over {best.rounds} rounds.", chance)


def _every_pair(fmt: Formatter, reads: Sequence[Read], names: Sequence[str]) -> list[str]:
    """A few Victims to a paragraph, as a long message is split only between paragraphs."""
    rows = []
    for victim in dict.fromkeys(names):
        rates = [
            f"{fmt.name(one.reader)} {one.rate:.0%}" for one in reads if one.victim == victim and one.reader in names
        ]
        if rates:
            rows.append(f"{fmt.bold(fmt.name(victim))} is read by {', '.join(rates)}")
    return [lines(*rows[start : start + 5]) for start in range(0, len(rows), 5)]


def _record(tally: Tally) -> list[str]:
    parts = (
        f"{counted(tally.wins, 'win')} in {counted(tally.games, 'game')}",
        f"{tally.streak} in a row" if tally.streak > 1 else "",
        f"best streak {tally.best_streak}" if tally.best_streak > max(1, tally.streak) else "",
        f"{tally.right_guesses / tally.guesses:.0%} of guesses right" if tally.guesses else "",
        f"{tally.matched_chips / tally.chips:.0%} of chips matched" if tally.chips else "",
    )
    return [part for part in parts if part]
