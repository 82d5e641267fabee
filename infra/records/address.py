"""Where a person is reached."""

from domain.values import frozen
from infra.records.keys import short_id


@frozen
class Address:
    channel: str
    id: str  # as that channel knows them

    @property
    def person(self) -> str:
        return short_id(self.channel, self.id)
