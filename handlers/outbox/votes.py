"""Reads and writes a game's votes and laughs."""

from typing import NamedTuple
from zlib import crc32

from domain.table.state import Cards, Table
from handlers.core.errors import InputError, InputProblem
from infra.records.crowd import MOST_IN_A_SHARD, SHARDS, Crowd, Voter, objection_subject
from infra.records.keys import crowd_key, short_id
from infra.records.repository import Repository
from infra.records.table import TableRecord

IDS_KEPT = 4


class Vote(NamedTuple):
    id: str  # of the message or tap
    subject: str
    choice: str
    is_final: bool


def game_id_of(table_id: str, table: Table) -> str:
    return short_id(table_id, table.number, table.seed)[:8]


def voters_of(repository: Repository, table_id: str, record: TableRecord) -> dict[str, Voter]:
    """Without the kicked, who change nothing at a table."""
    if not record.crowd or record.crowd != game_id_of(table_id, record.table):
        return {}
    shards = (repository.find(crowd_key(record.crowd, shard), Crowd) for shard in range(SHARDS))
    voters = (voter for shard in shards if shard for voter in shard.voters.items())
    return {player: voter for player, voter in voters if not record.table.has_kicked(player)}


def with_votes(repository: Repository, table_id: str, record: TableRecord, cards: Cards) -> Cards:
    """For an action that may decide the open objection."""
    if record.table.objection is None:
        return cards
    subject, voters = objection_subject(len(record.table.objectors)), voters_of(repository, table_id, record)
    votes = ((player, one.choices[subject] == "yes") for player, one in voters.items() if subject in one.choices)
    return cards._replace(votes=tuple(votes))


def voter_in(repository: Repository, game: str, player: str) -> Voter | None:
    return (repository.find(_key(game, player), Crowd) or Crowd()).voters.get(player)


def cast(repository: Repository, game: str, player: str, name: str, vote: Vote) -> None:
    """Sets one person's choice on one subject. A repeat counts nobody twice, and a redelivery changes nothing."""

    def with_choice(crowd: Crowd) -> Crowd:
        if player not in crowd.voters and len(crowd.voters) >= MOST_IN_A_SHARD:
            raise InputError(InputProblem.CROWD_IS_FULL)
        voter = crowd.voters.get(player, Voter())
        if vote.id in voter.seen or voter.choices.get(vote.subject) == vote.choice:
            return crowd
        if vote.is_final and vote.subject in voter.choices:
            raise InputError(InputProblem.ALREADY_VOTED)
        seen = tuple(filter(None, (*voter.seen, vote.id)))[-IDS_KEPT:]
        return Crowd(crowd.voters | {player: Voter(name, voter.choices | {vote.subject: vote.choice}, seen)})

    repository.update(_key(game, player), Crowd(), with_choice)


def erase_votes(repository: Repository, game: str, player: str) -> None:
    def without(crowd: Crowd) -> Crowd:
        return Crowd({other: voter for other, voter in crowd.voters.items() if other != player})

    repository.update(_key(game, player), Crowd(), without)


def _key(game: str, player: str) -> str:
    return crowd_key(game, crc32(player.encode()) % SHARDS)
