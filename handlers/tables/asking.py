"""Remembers what a person was last asked in private."""

from dataclasses import replace

from handlers.core.request import Sender
from handlers.tables.people import update_person
from infra.records.items import Asked
from infra.records.repository import Repository


def note_question(repository: Repository, sender: Sender, asked: Asked) -> None:
    dated = replace(asked, at=int(repository.clock.now()))
    update_person(repository, sender, lambda one: replace(one, asked=dated))


def drop_question(repository: Repository, sender: Sender, asked: Asked) -> None:
    """A newer one stays. Nothing is written for someone who has just been forgotten."""
    update_person(repository, sender, lambda one: replace(one, asked=None) if one.asked == asked else one)
