"""What a person asks outside any group, on Telegram or by SMS."""

from handlers.commands.displays import ONESELF, games_named_in, rules_of
from handlers.core.own_day import day_of
from handlers.core.request import Answer, IncomingMessage, saying
from handlers.games.registry import PRESENTERS
from handlers.messages import general, puzzle
from handlers.messages import tables as words
from handlers.messages.fears import own_fears
from handlers.messages.stats import own_stats
from handlers.outbox.contexts import formatter_for
from handlers.parsing.text import words_of
from handlers.ports.app import App
from handlers.tables.people import RESTING_TABLES_READ, OwnSeat, contexts_of, holding_a_seat, tables_of
from handlers.today import runs
from handlers.wording.formatter import Formatter
from infra.records.items import Person
from infra.records.repository import Repository


def welcome(app: App, incoming: IncomingMessage, person: Person) -> Answer:
    """Someone who has played before needs no introduction, only what is waiting for them."""
    fmt, tables = formatter_for(app, incoming), _playing_at(app, incoming, person)
    if not tables and not person.stats.tallies and not person.today.has_played:
        return saying(general.private_welcome(fmt))
    tables = [one for one in tables if not one.table.traits.daily]  # which has a line and a button of its own
    listing = words.games_list(fmt, contexts_of(app, incoming, tables[: words.MOST_LISTED]), len(tables))
    today = _puzzle_line(app.repository, fmt, person)
    text = fmt.paragraphs(
        fmt.say("👋 Welcome back!"), listing.text if tables else fmt.say("No game is waiting for you."), today
    )
    return saying(listing._replace(text=text, buttons=(*listing.buttons, *general.ways_to_play(fmt))))


def hint(app: App, incoming: IncomingMessage, person: Person) -> Answer:
    fmt, tables = formatter_for(app, incoming), [one.table for one in _playing_at(app, incoming, person)]
    waiting = [table for table in tables if table.index_of(person.player) in table.awaited()]
    moves = [
        PRESENTERS[table.kind].how_to_move(fmt, table.ask(table.index_of(person.player)).phase) for table in waiting
    ]
    can_talk = any(sum(not seat.computer for seat in table.attending) > 1 for table in tables)
    return saying(general.hint(fmt, moves, incoming.command.args if not incoming.command.verb else "", can_talk))


def no(app: App, incoming: IncomingMessage, person: Person) -> Answer | None:
    """It is only chatter, unless a table has asked them something."""
    if any(
        person.player in one.record.pending
        for one in tables_of(app.repository, incoming.sender, person, RESTING_TABLES_READ)
    ):
        return None
    answer = hint(app, incoming, person)
    answer.refused = True
    return answer


def rules(app: App, incoming: IncomingMessage, person: Person) -> Answer:
    fmt, games = formatter_for(app, incoming), games_named_in(incoming.command.args)
    if len(games) > 1 and fmt.brief:
        # Texts cost money, so only the game at hand.
        kinds = {one.table.kind for one in _playing_at(app, incoming, person)}
        games = [PRESENTERS[kinds.pop()]] if len(kinds) == 1 else games
    answer = saying(rules_of(fmt, games))
    answer.scale = any(game.has_scale for game in games)
    return answer


def status(app: App, incoming: IncomingMessage, person: Person) -> Answer | None:
    """A table answers for itself. For someone with none, the day's puzzle is where things stand."""
    if not person.today.has_played or _playing_at(app, incoming, person):
        return None
    tables = tables_of(app.repository, incoming.sender, person, RESTING_TABLES_READ)
    return None if any(not one.table.traits.daily for one in tables) else games(app, incoming, person)


def games(app: App, incoming: IncomingMessage, person: Person) -> Answer:
    fmt = formatter_for(app, incoming)
    tables = _playing_at(app, incoming, person) or holding_a_seat(app.repository, incoming.sender, person)
    contexts = contexts_of(app, incoming, tables[: words.MOST_LISTED])
    listing = words.games_list(fmt, contexts, len(tables)) if tables else general.no_tables(fmt)
    today = _puzzle_line(app.repository, fmt, person) if person.today.has_played else ""
    return saying(listing._replace(text=fmt.paragraphs(listing.text, today)))


def puzzle_news(repository: Repository, fmt: Formatter, person: Person) -> str:
    """For a table's status. It is empty unless they have a streak to keep."""
    is_regular = person.today.days_running(day_of(person, repository.clock.now())) > 0
    return _puzzle_line(repository, fmt, person) if is_regular else ""


def stats(app: App, incoming: IncomingMessage, person: Person) -> Answer | None:
    if _asks_for_the_tables(incoming):
        return None
    fmt = formatter_for(app, incoming)
    tables = (
        [one.table for one in tables_of(app.repository, incoming.sender, person, RESTING_TABLES_READ)]
        if fmt.brief
        else []
    )
    has_a_table = any(not table.private and not table.has_kicked(person.player) for table in tables)
    tally, own = person.stats.tallies.get(person.player), runs.up_to_date(app.repository, person).today
    today = puzzle.record(fmt, own, day_of(person, app.clock.now())) if own.has_played else ""
    return saying(fmt.paragraphs(own_stats(fmt, tally, has_a_table) if tally or not today else "", today))


def fears(app: App, incoming: IncomingMessage, person: Person) -> Answer | None:
    if _asks_for_the_tables(incoming):
        return None
    return saying(own_fears(formatter_for(app, incoming), person.stats.tallies.get(person.player)))


def _puzzle_line(repository: Repository, fmt: Formatter, person: Person) -> str:
    own, today = runs.up_to_date(repository, person).today, day_of(person, repository.clock.now())
    return puzzle.waiting(fmt, own.run_on(today), own.days_running(today))


def _asks_for_the_tables(incoming: IncomingMessage) -> bool:
    """Any words but "me" name the table, or someone at it."""
    asked = set(words_of(incoming.command.args))
    return bool(asked) and asked.isdisjoint(ONESELF)


def _playing_at(app: App, incoming: IncomingMessage, person: Person) -> list[OwnSeat]:
    """Those that wait for them come first."""
    known = tables_of(app.repository, incoming.sender, runs.carry_over(app, incoming, person))
    tables = (one for one in known if one.table.is_playing(person.player))
    return sorted(tables, key=lambda one: one.table.index_of(person.player) not in one.table.awaited())
