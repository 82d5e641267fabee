"""`make deploy`, `make package` and `make undeploy`. Every step is safe to repeat."""

import argparse
import os
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from handlers.cli.exposure import exposure
from handlers.dispatch import menus
from handlers.pictures.fonts import font_files
from infra.deploy import DeployError, settings
from infra.deploy.account import Account, Stack
from infra.deploy.interpreter import find_lambda_python
from infra.deploy.osls import check_osls, run_osls
from infra.deploy.package import build_package
from infra.deploy.webhooks import Hook, TelegramHook, calling, hooks_of
from infra.environment import ConfigError, Environment
from infra.settings_file import with_settings_file

say = partial(print, flush=True)  # osls writes to the same stream


def check_tools() -> None:
    find_lambda_python()
    check_osls()


def package() -> None:
    size = build_package(find_lambda_python(), font_files())
    say(f"      Built dist/lambda.zip, {size / 1e6:.1f} MB.")


@dataclass(frozen=True, slots=True)
class Tools:
    check: Callable[[], None] = check_tools
    package: Callable[[], None] = package
    osls: Callable[[Sequence[str], Mapping[str, str]], None] = run_osls


class Deployment:
    def __init__(self, variables: Mapping[str, str], tools: Tools) -> None:
        self._variables = variables
        self._env = Environment(variables)
        self._tools = tools
        self._account = Account(self._env)

    def deploy(self) -> None:
        account = self._account
        say("[1/5] Checking the tools, the account and the settings")
        self._tools.check()
        say(f"      AWS account {account.number()} in {account.region}, stack {account.name}.")
        stored = account.settings()
        values = settings.merged(stored, self._env)
        hooks = self._hooks(values)
        username = _sign_in(hooks, account.stack())
        if kept := [name for name in values if values[name] == stored.get(name) and not self._env.get(name)]:
            say(f"      Kept from the last run: {', '.join(kept)}.")
        kept_table = self._kept_table()

        say("[2/5] Building the package")
        self._tools.package()

        say(f"[3/5] Storing the settings in SSM under {account.prefix}")
        account.store({name: value for name, value in values.items() if value != stored.get(name)})

        say("[4/5] Deploying the stack, which takes a few minutes the first time")
        plain = {name: values[name] for name in settings.PLAIN if name in values}
        plain["SSM_HAS_SHARED_KEY"] = "yes" if "TWILIO_SHARED_KEY" in values else ""
        version = account.secrets_version()
        self._osls("deploy", **plain, TELEGRAM_BOT_USERNAME=username, SECRETS_VERSION=version, KEPT_TABLE=kept_table)
        stack = account.stack()
        if not (stack and {"telegram", "sms"} <= stack.webhooks.keys()):
            raise DeployError(f"the stack {account.name} shows no function URLs: look at it in CloudFormation")

        say("[5/5] Registering the webhooks, the command menus and the description")
        self._detach(stored, stack, but=hooks)
        if unset := sorted(stored.keys() - values.keys()):
            account.forget(unset)  # only now, since the functions read them until the stack changed
            say(f"      Removed: {', '.join(unset)}.")
        concurrency = account.concurrency()
        for hook in hooks:
            _register(hook, stack, concurrency)
        for note in exposure(settings.checked(values, self._env)):
            say(f"      {note}")
        _announce(account, values, stored, username)

    def remove(self) -> None:
        account = self._account
        if not (stack := account.stack()):
            say(f"There is no stack {account.name} in {account.region}.")
            return
        say("[1/2] Removing the webhooks")
        self._detach(account.settings(), stack)
        say(f"[2/2] Removing the stack {account.name} in {account.region}")
        self._osls("remove")
        say(f"The table {account.name} and the settings under {account.prefix} remain, for the next `make deploy`.")

    def _hooks(self, values: Mapping[str, str]) -> list[Hook]:
        config = settings.checked(values, self._env)
        return hooks_of(config.telegram, config.twilio)

    def _kept_table(self) -> str:
        stack = self._account.stack()
        if (stack and stack.owns_table) or not self._account.adopt_table():
            return ""
        say(f"      Using the table {self._account.name} that is already there, with its games.")
        return self._account.name

    def _osls(self, command: str, **template_variables: str) -> None:
        account = self._account
        env = {name: value for name, value in self._variables.items() if name not in settings.SETTINGS}
        self._tools.osls([command, "--stage", account.stage, "--region", account.region], env | template_variables)

    def _detach(self, stored: Mapping[str, str], stack: Stack, but: Sequence[Hook] = ()) -> None:
        """A token that no longer works must not stop the rest, and a webhook that points elsewhere is not ours."""
        try:
            earlier = self._hooks(stored)
        except ConfigError:  # there was no earlier run, or it stored only some of its settings
            return
        for hook in earlier:
            try:
                with calling(hook):
                    if all(hook.identity != own.identity for own in but) and hook.current() in stack.webhooks.values():
                        hook.detach()
            except DeployError as error:
                say(f"      The old {hook.channel} webhook is still set, as {error}.")


def _sign_in(hooks: Sequence[Hook], stack: Stack | None) -> str:
    """Tries each channel's credentials before anything changes. Returns the bot's username, if there is a bot."""
    username = ""
    for hook in hooks:
        with calling(hook):
            if isinstance(hook, TelegramHook):
                username = hook.api.username()
            else:
                hook.check_attachable(stack.webhooks.values() if stack else ())
    return username


def _register(hook: Hook, stack: Stack, concurrency: int) -> None:
    with calling(hook):
        if hook.current() not in ("", *stack.webhooks.values()):
            say(f"      {hook.channel} was sending to another server. This stack takes over.")
        hook.attach(stack.webhooks, concurrency)
    if isinstance(hook, TelegramHook) and (failure := menus.publish(hook.api)):
        say(f"      The menus were not all set ({failure}). Commands work, and the next deploy sets the rest.")


def _announce(account: Account, values: Mapping[str, str], stored: Mapping[str, str], username: str) -> None:
    where = f"AWS_REGION={account.region} STAGE={account.stage}"
    say(f"\nTo check on it later:\n  {where} .venv/bin/couldbeworse doctor --deployed\n")
    if (address := values.get("ALARM_EMAIL")) and address != stored.get("ALARM_EMAIL"):
        say("Alarms are mailed once you follow the link that AWS has sent to ALARM_EMAIL.")
    if number := values.get("TWILIO_NUMBER"):
        say(f"SMS is on: sms:{number}")
    if username:
        say(f"The bot is ready: https://t.me/{username}")


def main(arguments: Sequence[str], variables: Mapping[str, str], tools: Tools) -> int:
    parser = argparse.ArgumentParser(prog="python -m handlers.cli.deploy", description="See docs/deploy.md.")
    parser.add_argument("action", nargs="?", choices=("deploy", "package", "remove"), default="deploy")
    action = parser.parse_args(arguments).action
    try:
        if action == "package":
            tools.package()
        elif action == "remove":
            Deployment(with_settings_file(variables), tools).remove()
        else:
            Deployment(with_settings_file(variables), tools).deploy()
    except (ConfigError, DeployError) as error:
        print(f"Stopped: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("Stopped. It is safe to run this again.", file=sys.stderr)
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:], os.environ, Tools()))
