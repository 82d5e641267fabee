"""The menus that `make deploy` registers offer only what the handlers do."""

import pytest

from handlers.dispatch.menus import menus
from handlers.dispatch.reader import read_text
from handlers.dispatch.registry import COMMANDS
from infra.languages import language
from tests.kit import World

GROUP_COMMANDS, PRIVATE_COMMANDS, *_ = menus(language())
GROUP, PRIVATE = dict(GROUP_COMMANDS), dict(PRIVATE_COMMANDS)


def test_each_entry_is_a_command_and_is_listed_once():
    assert (len(GROUP), len(PRIVATE)) == (len(GROUP_COMMANDS), len(PRIVATE_COMMANDS))
    assert [name for name in GROUP | PRIVATE if read_text(f"/{name}@SomeBot").command.verb != name] == []
    assert GROUP.keys() <= COMMANDS.keys()


@pytest.mark.parametrize("name", GROUP)
def test_a_tap_on_the_group_s_menu_is_understood(name):
    chat, ada, *_ = World().game("/new worst")
    not_understood = ada.say("/nonsense@CouldBeWorseBot", chat)

    ada.say(f"/{name}@CouldBeWorseBot", chat)

    assert chat.last.text != not_understood


@pytest.mark.parametrize("name", PRIVATE)
def test_a_tap_on_the_private_menu_is_understood(name):
    ada = World().friend("Ada")
    not_understood = ada.whisper("/nonsense")

    assert ada.whisper(f"/{name}") not in ("", not_understood)
