"""/stats."""

from collections.abc import Sequence

from domain.stats import CHANCE_MATCH_RATE, ROUNDS_TO_KNOW_SOMEONE, Read, Stats, Tally
from handlers.wording.formatter import Formatter, lines, sentences

MOST_PLAYERS = 15
MOST_PLAYERS_BY_TEXT = 6


def group_stats(fmt: Formatter, stats: Stats) -> str:
    if not stats.tallies:
        return fmt.say("No games have been finished here yet.")
    tallies = sorted(stats.tallies.values(), key=lambda tally: (-tally.wins, -tally.games))
    rows = [_row(fmt, tally) for tally in tallies]
    reads = stats.best_reads()
    return fmt.paragraphs(
        fmt.count("📊 <b>{n} game played here</b>", "📊 <b>{n} games played here</b>", stats.games),
        fmt.at_most(rows, MOST_PLAYERS_BY_TEXT if fmt.brief else MOST_PLAYERS),
        lines(fmt.say("🔮 <b>Who knows whom best</b>"), _best_read(fmt, reads[0])) if reads else "",
        "" if fmt.brief else _every_pair(fmt, reads, [tally.name for tally in tallies[:MOST_PLAYERS]]),
    )


def stats_of_one(fmt: Formatter, stats: Stats, tally: Tally) -> str:
    read = next((one for one in stats.best_reads() if one.victim == tally.name), None)
    return lines(_row(fmt, tally), _best_read(fmt, read) if read else "")


def own_stats(fmt: Formatter, tally: Tally | None, has_a_table: bool = False) -> str:
    if tally is None:
        return fmt.say("You haven’t finished a game yet.")
    return lines(
        fmt.say("📊 <b>Your record:</b>"),
        *_record(fmt, tally),
        fmt.count("best solo run: {n} card", "best solo run: {n} cards", tally.solo_best) if tally.solo_best else "",
        fmt.say("[stats table] shows your table’s.") if has_a_table and (tally.games or tally.duo_best) else "",
    )


def _row(fmt: Formatter, tally: Tally) -> str:
    return f"{fmt.bold(fmt.name(tally.name))}: {', '.join(_record(fmt, tally))}"


def _best_read(fmt: Formatter, best: Read) -> str:
    read = fmt.count(
        "{reader} reads {victim} best: {rate} matched over {n} round.",
        "{reader} reads {victim} best: {rate} matched over {n} rounds.",
        best.rounds,
        reader=fmt.name(best.reader),
        victim=fmt.name(best.victim),
        rate=fmt.language.percent(best.rate),
    )
    early = fmt.say("It’s early days.") if best.rounds < ROUNDS_TO_KNOW_SOMEONE else ""
    return sentences(read, fmt.say("Chance gives {rate}.", rate=fmt.language.percent(CHANCE_MATCH_RATE)), early)


def _every_pair(fmt: Formatter, reads: Sequence[Read], names: Sequence[str]) -> str:
    rows = []
    for victim in dict.fromkeys(names):
        readers = [one for one in reads if one.victim == victim and one.reader in names]
        rates = ", ".join(f"{fmt.name(one.reader)} {fmt.language.percent(one.rate)}" for one in readers)
        rows += [fmt.say("<b>{name}</b> is read by: {rates}", name=fmt.name(victim), rates=rates)] if rates else []
    return lines(*rows)


def _record(fmt: Formatter, tally: Tally) -> list[str]:
    percent = fmt.language.percent
    parts = (
        fmt.say("won {wins} of {games}", wins=tally.wins, games=tally.games) if tally.games else "",
        fmt.say("best in a pair: {best} of 30", best=tally.duo_best) if tally.duo_best else "",
        fmt.say("{streak} in a row", streak=tally.streak) if tally.streak > 1 else "",
        fmt.say("best streak {streak}", streak=tally.best_streak) if tally.best_streak > max(1, tally.streak) else "",
        fmt.say("{rate} of guesses right", rate=percent(tally.right_guesses / tally.guesses)) if tally.guesses else "",
        fmt.say("{rate} of cards matched", rate=percent(tally.matched_chips / tally.chips)) if tally.chips else "",
    )
    return [part for part in parts if part]
