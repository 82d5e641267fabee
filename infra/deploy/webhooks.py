"""Points Telegram and Twilio at a stack, and away from it."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager

from infra.config import TelegramConfig, TwilioConfig
from infra.deploy import DeployError
from infra.failures import SendFailed
from infra.http import PooledTransport
from infra.telegram.api import TelegramApi
from infra.twilio.api import DEFER_TO_NUMBER, TwilioApi
from infra.twilio.retries import RETRY_SETTINGS

MAX_CONNECTIONS = 40  # Telegram's default


class TelegramHook:
    channel = "Telegram"

    def __init__(self, config: TelegramConfig) -> None:
        self.api = TelegramApi(config, PooledTransport())
        self.identity = config.token.partition(":")[0]  # the bot's id outlasts a revoked token
        self._secret = config.webhook_secret

    def current(self) -> str:
        return str(self.api.webhook_info().get("url") or "")

    def attach(self, webhooks: Mapping[str, str], concurrency: int) -> None:
        """Leaves half of the account's concurrency to the clock and to texts, which Twilio retries for only 15 s."""
        self.api.set_webhook(webhooks["telegram"], self._secret, max(1, min(concurrency // 2, MAX_CONNECTIONS)))

    def detach(self) -> None:
        self.api.delete_webhook()


class TwilioHook:
    channel = "Twilio"

    def __init__(self, config: TwilioConfig) -> None:
        self.api = TwilioApi(config, PooledTransport())
        self.identity = config.number

    def current(self) -> str:
        return self.api.webhook_in_force().url.partition("#")[0]

    def check_attachable(self, stack_urls: Collection[str]) -> None:
        """A Messaging Service can hold other numbers too, so it is not ours to change."""
        url, owner = self.api.webhook_in_force()
        if owner == "Messaging Service" and url.partition("#")[0] not in stack_urls:
            raise DeployError(f"a Messaging Service takes the texts to TWILIO_NUMBER. {DEFER_TO_NUMBER}")

    def attach(self, webhooks: Mapping[str, str], concurrency: int) -> None:
        self.api.set_webhook_url(webhooks["sms"] + RETRY_SETTINGS)

    def detach(self) -> None:
        self.api.set_webhook_url("")


Hook = TelegramHook | TwilioHook


def hooks_of(telegram: TelegramConfig | None, twilio: TwilioConfig | None) -> list[Hook]:
    hooks = (telegram and TelegramHook(telegram), twilio and TwilioHook(twilio))
    return [hook for hook in hooks if hook]


@contextmanager
def calling(hook: Hook) -> Iterator[None]:
    try:
        yield
    except SendFailed as failure:
        raise DeployError(f"a call to {hook.channel} failed: {failure}") from None
