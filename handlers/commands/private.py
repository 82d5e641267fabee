"""What a person asks outside any group, on Telegram or by SMS."""

from handlers.commands.displays import games_named_in, rules_of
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
from handlers.today.days import is_asking, streak_before, todays_run
from handlers.today.playing import PuzzleRequest
from infra.records.items import Person
from infra.records.repository import Repository


def welcome(app: App, incoming: IncomingMessage, person: Person) -> Answer:
    """Someone who has played before needs no introduction, only what is waiting for them."""
    fmt, tables = formatter_for(app, incoming), _playing_at(app.repository, incoming, person)
    if not tables and not person.stats.tallies and not person.today.run.day:
        return saying(general.private_welcome(fmt))
    listing = words.games_list(fmt, contexts_of(app, incoming, tables[: words.MOST_LISTED]), len(tables))
    run = todays_run(app.repository, person)
    today = puzzle.waiting(fmt, run, streak_before(person.today, run.day).on(run.day))
    text = fmt.paragraphs(
        fmt.say("👋 Welcome back!"), listing.text if tables else fmt.say("No game is waiting for you."), today
    )
    return saying(listing._replace(text=text, buttons=(*listing.buttons, *general.ways_to_play(fmt))))


def hint(app: App, incoming: IncomingMessage, person: Person) -> Answer:
    fmt, tables = formatter_for(app, incoming), [one.table for one in _playing_at(app.repository, incoming, person)]
    waiting = [table for table in tables if table.index_of(person.player) in table.awaited()]
    moves = [
        PRESENTERS[table.kind].how_to_move(fmt, table.ask(table.index_of(person.player)).phase) for table in waiting
    ]
    moves += [fmt.say(puzzle.HOW_TO_GUESS)] if is_asking(app.repository, person) else []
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
        kinds = {one.table.kind for one in _playing_at(app.repository, incoming, person)}
        games = [PRESENTERS[kinds.pop()]] if len(kinds) == 1 else games
    answer = saying(rules_of(fmt, games))
    answer.scale = any(game.has_scale for game in games)
    return answer


def status(app: App, incoming: IncomingMessage, person: Person) -> Answer | None:
    """A table comes first. With none, the day's puzzle is where things stand."""
    if not _is_midway(app.repository, person) or _playing_at(app.repository, incoming, person):
        return None
    return PuzzleRequest(app, incoming, person).open()


def games(app: App, incoming: IncomingMessage, person: Person) -> Answer:
    fmt = formatter_for(app, incoming)
    tables = _playing_at(app.repository, incoming, person) or holding_a_seat(app.repository, incoming.sender, person)
    if not tables:
        return status(app, incoming, person) or saying(general.no_tables(fmt))
    return saying(words.games_list(fmt, contexts_of(app, incoming, tables[: words.MOST_LISTED]), len(tables)))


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
    return saying(own_stats(fmt, person.stats.tallies.get(person.player), has_a_table))


def fears(app: App, incoming: IncomingMessage, person: Person) -> Answer | None:
    if _asks_for_the_tables(incoming):
        return None
    return saying(own_fears(formatter_for(app, incoming), person.stats.tallies.get(person.player)))


def _is_midway(repository: Repository, person: Person) -> bool:
    return todays_run(repository, person) == person.today.run and not person.today.run.over


def _asks_for_the_tables(incoming: IncomingMessage) -> bool:
    return bool({"table", "group"} & set(words_of(incoming.command.args)))


def _playing_at(repository: Repository, incoming: IncomingMessage, person: Person) -> list[OwnSeat]:
    """Those that wait for them come first."""
    tables = (one for one in tables_of(repository, incoming.sender, person) if one.table.is_playing(person.player))
    return sorted(tables, key=lambda one: one.table.index_of(person.player) not in one.table.awaited())
