"""/stats."""

from domain.stats import CHANCE_MATCH_RATE, ROUNDS_TO_KNOW_SOMEONE, Stats, Tally
from handlers.wording.voice import Voice, counted, lines


def group_stats(voice: Voice, stats: Stats) -> str:
    if not stats.tallies:
        return f"No games have been finished here yet. {voice.command('new')} starts one."
    most = 15 if voice.rich else 6
    tallies = sorted(stats.tallies.values(), key=lambda tally: (-tally.wins, -tally.games))[:most]
    reads = [
        f"{voice.name(reader)} reads {voice.name(victim)}: {rate:.0%} over {rounds} rounds"
        for reader, victim, rate, rounds in stats.best_reads()[: most // 3]
    ]
    too_soon = f"It takes {ROUNDS_TO_KNOW_SOMEONE} rounds of Worst Case with the same Victim to tell."
    return voice.paragraphs(
        voice.icon("📊") + voice.bold(f"{counted(stats.games, 'game')} played here"),
        lines(*(f"{voice.bold(voice.name(tally.name))}: {', '.join(_record(tally))}" for tally in tallies)),
        lines(
            f"{voice.icon('🔮')}{voice.bold('Who knows whom best')} (chance gives {CHANCE_MATCH_RATE:.0%})",
            *(reads or [too_soon]),
        ),
    )


def own_stats(voice: Voice, tally: Tally | None) -> str:
    if tally is None:
        return f"You haven't finished a game yet. {voice.command('solo')} is the quickest way."
    record = [*(_record(tally) if tally.games else ()), f"solo best {tally.solo_best}" if tally.solo_best else ""]
    return lines(
        voice.icon("📊") + voice.bold("Your record:"),
        *(line[:1].upper() + line[1:] for line in record),
        "" if voice.rich or not tally.games else "STATS TABLE shows your table's.",
    )


def _record(tally: Tally) -> list[str]:
    parts = (
        f"{counted(tally.wins, 'win')} in {counted(tally.games, 'game')}",
        f"{tally.streak} in a row" if tally.streak > 1 else "",
        f"best streak {tally.best_streak}" if tally.best_streak > max(1, tally.streak) else "",
        f"{tally.right_guesses / tally.guesses:.0%} of guesses right" if tally.guesses else "",
        f"{tally.matched_chips / tally.chips:.0%} of chips matched" if tally.chips else "",
    )
    return [part for part in parts if part]
