"""Words the letters that wait until they are sent, and merges neighbours into one message."""

from collections.abc import Sequence
from typing import NamedTuple

from handlers.outbox.letters import LONGEST_MESSAGE, length
from handlers.outbox.schedule import is_minor
from handlers.request import Message
from handlers.wording import games, status
from handlers.wording.scene import Scene
from infra.buttons import Button
from infra.gsm import MAX_BODY
from infra.records.room import Letter, Room

_TEXT_KINDS = ("news", "reply", "prompt", "status")


class Parcel(NamedTuple):
    """One call to a service. The last letter says what kind."""

    letters: tuple[Letter, ...]
    message: Message
    minor: bool


def parcels_of(room: Room, scene: Scene, letters: Sequence[Letter]) -> list[Parcel]:
    parcels: list[Parcel] = []
    for letter in letters:
        parcel = Parcel((letter,), _worded(room, scene, letter), scene.in_group and is_minor(room, letter))
        if parcels and _can_merge(scene, parcels[-1], parcel):
            earlier = parcels.pop()
            text = scene.voice.paragraphs(earlier.message.text, parcel.message.text)
            parcel = Parcel((*earlier.letters, letter), parcel.message._replace(text=text), parcel.minor)
        parcels.append(parcel)
    return parcels


def _worded(room: Room, scene: Scene, letter: Letter) -> Message:
    view = scene.view
    if letter.kind == "prompt":
        prompt = games.prompt(scene, view.awaited[0] if view.viewer is None else view.viewer)
        return prompt._replace(text=scene.voice.paragraphs(letter.text, prompt.text))
    if letter.kind == "status":
        contact, asker = room.contacts.get(letter.about), room.table.index_of(letter.about)
        missed = room.recap_count - contact.caught_up if contact and asker is not None else 0
        recap = room.recap[-missed:] if missed > 0 else ()
        return status.status(scene, asker, recap, max(0, missed - len(recap)))
    return Message(letter.text, tuple(tuple(Button(*button) for button in row) for row in letter.buttons))


def _can_merge(scene: Scene, earlier: Parcel, later: Parcel) -> bool:
    if earlier.letters[-1].kind not in _TEXT_KINDS or later.letters[-1].kind not in _TEXT_KINDS:
        return False
    size = length(earlier.message.text) + length(later.message.text) + len(scene.voice.gap)
    if not scene.voice.rich:
        return size <= MAX_BODY
    apart = earlier.message.buttons or later.message.alone or earlier.minor != later.minor
    # Telegram ignores entities past the hundredth, which would uncover spoilers.
    entities = earlier.message.text.count("</") + later.message.text.count("</")
    return not apart and size <= LONGEST_MESSAGE and entities <= 95
