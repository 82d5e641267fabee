"""SMS, as the rest of the bot sees it."""

from collections.abc import Sequence

from handlers.channels.channel import Batch, Channel, Send
from handlers.channels.sms.formatter import SmsFormatter
from handlers.outbox.report import Report
from handlers.request import Message
from handlers.runtime import App
from infra.config import Config
from infra.languages import Language
from infra.records.address import Address
from infra.records.table import TableRecord
from infra.twilio.gsm import MAX_BODY


def address_of(number: str) -> Address:
    return Address(Sms.name, number)


class Sms(Channel):
    name = "sms"
    by_phone = True
    longest_message = MAX_BODY
    backlog = (12, 1_500)

    def is_on(self, config: Config) -> bool:
        return config.twilio is not None

    def formatter(self, app: App, spoken: Language, in_group: bool = False) -> SmsFormatter:
        return SmsFormatter(spoken)

    def sends(self, app: App, record: TableRecord, batches: Sequence[Batch]) -> list[Send]:
        from handlers.channels.sms.sender import metered_sends

        return metered_sends(app, record, batches)

    def tell(self, app: App, address: Address, message: Message, rings: bool = False) -> int:
        from handlers.channels.sms.sender import send_alone

        send_alone(app, address, message.text)
        return 0

    def after_sending(self, app: App, record: TableRecord, reports: Sequence[Report]) -> None:
        from handlers.channels.sms.sender import refund_unsent

        refund_unsent(app, record, reports)
