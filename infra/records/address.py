"""Where a person is reached."""

from dataclasses import dataclass

from infra.records.keys import short_id


@dataclass(frozen=True)
class Address:
    channel: str
    id: str  # as that channel knows them

    @property
    def person(self) -> str:
        return short_id(self.channel, self.id)


def phone_address(number: str) -> Address:
    return Address("sms", number)
