from tests.handlers.games.kit import OwnTable
from tests.transcripts.acting import move


def test_ones_own_result_stands_right_above_the_prompt_whatever_the_computers_did(world):
    ada = world.friend("Ada")
    ada.whisper("/new trail")
    table, crowded = OwnTable(ada, "computers"), 0
    for _ in range(6):
        move(table, ada)
        *news, result, _ = ada.messages()[-1].text.split("\n\n")
        if any("🤖" in one for one in news):
            crowded += 1
            assert "\n" not in result  # news of a card has its text on a line of its own
    assert crowded
