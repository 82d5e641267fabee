"""Points Telegram and Twilio at a stack, and away from it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from infra.config import TelegramConfig, TwilioConfig
from infra.deploy.errors import DeployError
from infra.failures import SendFailed
from infra.http import PooledTransport
from infra.telegram.api import TelegramApi
from infra.twilio.api import TwilioApi

TWILIO_RETRIES = "#rc=3&rp=ct,rt,5xx"  # by default Twilio drops a text that gets a 5xx


class TelegramHook:
    channel = "Telegram"

    def __init__(self, config: TelegramConfig) -> None:
        self.api = TelegramApi(config, PooledTransport())
        self.identity = config.token.partition(":")[0]  # the bot's id outlasts a revoked token
        self._secret = config.webhook_secret

    def current(self) -> str:
        return str(self.api.webhook_info().get("url") or "")

    def attach(self, webhooks: Mapping[str, str]) -> None:
        self.api.set_webhook(webhooks["telegram"], self._secret)

    def detach(self) -> None:
        self.api.delete_webhook()


class TwilioHook:
    channel = "Twilio"

    def __init__(self, config: TwilioConfig) -> None:
        self.api = TwilioApi(config, PooledTransport())
        self.identity = config.number

    def current(self) -> str:
        return self.api.webhook_url().partition("#")[0]

    def attach(self, webhooks: Mapping[str, str]) -> None:
        self.api.set_webhook_url(webhooks["sms"] + TWILIO_RETRIES)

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
