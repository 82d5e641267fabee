"""What has newly appeared in each chat and on each phone."""

from typing import NamedTuple


class Shown(NamedTuple):
    reader: object  # None for the whole group
    text: str
    chat: object = None  # the group, if that is where it is
    message: object = None  # Telegram's
    at: float = 0
    earlier: str = ""  # its markup before an edit

    @property
    def html(self):
        return self.message.html if self.message else self.text

    @property
    def buttons(self):
        rows = self.message.buttons if self.message else ()
        return [button["callback_data"] for row in rows for button in row if "callback_data" in button]


class Screens:
    def __init__(self, world, friends, phones, chat):
        self.world, self.friends, self.phones, self.chat = world, friends, phones, chat
        self._edits, self._texts = {}, dict.fromkeys(phones, 0)

    def news(self):
        """New and edited messages, since the last look."""
        shown, now = [], self.world.clock.now()
        for reader, screen, chat in self._screens():
            for message in screen.messages():
                edits, earlier = self._edits.get(message, (None, ""))
                if edits != message.edits:
                    self._edits[message] = (message.edits, message.html)
                    shown.append(Shown(reader, message.text, chat, message, now, earlier))
        for phone in self.phones:
            texts = phone.texts()
            shown += [Shown(phone, text, at=now) for text in texts[self._texts[phone] :]]
            self._texts[phone] = len(texts)
        return shown

    def _screens(self):
        if self.chat:
            yield None, self.chat, self.chat
        for friend in self.friends:
            yield friend, friend, None
            if self.chat:
                yield friend, self.chat.seen_by(friend), self.chat
