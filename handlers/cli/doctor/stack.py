"""Whether the webhooks lead to this stack, and not to another stage or an old tunnel."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

from handlers.cli.console import site_of
from handlers.cli.doctor.finding import DEPLOY, Finding
from handlers.ports.app import App
from infra.environment import Environment
from infra.failures import SendFailed


def check_stack(app: App, env: Mapping[str, str]) -> Iterator[Finding]:
    from infra.deploy import DeployError
    from infra.deploy.account import Account
    from infra.deploy.webhooks import hooks_of

    try:
        stack = Account(Environment(env)).stack()
    except DeployError as error:
        yield Finding("Stack", str(error), "Look at it in CloudFormation")
        return
    if stack is None:
        yield Finding("Stack", "there is none", f"{DEPLOY} to make it")
        return
    yield Finding("Stack", "it is deployed")
    for hook in hooks_of(app.config.telegram, app.config.twilio):
        with suppress(SendFailed):  # the channel's own checks report this, and a webhook that is missing
            if (url := hook.current()) and url not in stack.webhooks.values():
                fact = f"{hook.channel} sends to {site_of(url)} instead, so this bot hears nothing from it"
                yield Finding("Stack", fact, f"{DEPLOY} to take the webhook back")
