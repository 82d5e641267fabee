"""What every game answers, for people to read and type."""

from abc import ABC, abstractmethod

from domain.game import Move
from handlers.request import Command


class Presenter(ABC):
    @abstractmethod
    def read_move(self, command: Command) -> Move:
        """Or raises an `InputError`."""

    @abstractmethod
    def bare_verb(self, text: str) -> str | None:
        """The move that a text with no command looks like, even if it is a faulty one."""
