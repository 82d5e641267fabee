"""SMS, as the rest of the bot sees it."""

from collections.abc import Sequence

from handlers.channels.sms.formatter import SmsFormatter
from handlers.core.request import Message
from handlers.ports.app import App
from handlers.ports.channel import Batch, Channel, Report, Send
from infra.languages import Language
from infra.records.address import Address
from infra.records.table import TableRecord


class Sms(Channel):
    def __init__(self, app: App) -> None:
        self._app = app

    def is_on(self) -> bool:
        return self._app.config.twilio is not None

    def formatter(self, spoken: Language, in_group: bool = False) -> SmsFormatter:
        return SmsFormatter(spoken)

    def sends(self, record: TableRecord, batches: Sequence[Batch]) -> list[Send]:
        from handlers.channels.sms.sender import metered_sends

        return metered_sends(self._app, record, batches)

    def tell(self, address: Address, message: Message, rings: bool = False) -> int:
        from handlers.channels.sms.sender import send_alone

        send_alone(self._app, address, message.text)
        return 0

    def after_sending(self, record: TableRecord, reports: Sequence[Report]) -> None:
        from handlers.channels.sms.sender import refund_unsent

        refund_unsent(self._app.repository, record, reports)
