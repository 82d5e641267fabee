"""Players, and the group that they play in."""

import json
import re

from handlers.cli.public import show
from handlers.outbox.storage import load_table
from infra.records.keys import chat_table_id


def action_of(button):
    """What a button does, as `verb args`, whatever its wording. Empty for a link."""
    return " ".join(filter(None, button.get("callback_data", "").split("|")[::4]))


def actions_in(message):
    return [action for row in message.buttons for button in row if (action := action_of(button))]


class Screen:
    """What the bot has posted in one chat."""

    viewer = None

    def messages(self):
        posted = self.world.telegram.messages(self.id, viewer=self.viewer)
        return [message for message in posted if message.sender is None and message.thread_id == self.topic]

    @property
    def last(self):
        return self.messages()[-1]

    def text(self, since=0):
        return "\n".join(message.text for message in self.messages()[since:])

    def find_button(self, label):
        """The newest with `label` in it."""
        for message in reversed(self.messages()):
            for button in (button for row in message.buttons for button in row):
                if label in button["text"]:
                    return message, button
        raise AssertionError(f"no button {label!r} in:\n{self.text()}")

    def find_action(self, action):
        """The newest button that does it, with its message."""
        for message in reversed(self.messages()):
            for button in (button for row in message.buttons for button in row):
                if action_of(button) == action:
                    return message, button
        raise AssertionError(f"no button does {action!r} in:\n{self.text()}")


class Chat(Screen):
    def __init__(self, world, group, members, topic=None):
        self.world, self.group, self.members, self.topic = world, group, list(members), topic

    @property
    def id(self):
        return self.group.id

    def seen_by(self, friend):
        """With the messages that are for them alone."""
        chat = Chat(self.world, self.group, self.members, self.topic)
        chat.viewer = friend.id
        return chat

    def in_topic(self, topic):
        self.world.telegram.add_topic(self.group, topic)
        return Chat(self.world, self.group, self.members, topic)

    def add(self, friend):
        self.world.deliver(self.world.telegram.add_member(self.group, friend.user))
        self.members.append(friend)
        return friend

    def open(self, command):
        """In the boxes' order, unless the command names a schedule."""
        names_one = re.search(r"\b(anytime|turns|together|live|party|toy)\b", command)
        self.members[0].say(command if names_one else f"{command} turns", self)
        for friend in self.members[1:]:
            friend.tap("Join", self)

    def invite(self, phone):
        self.members[0].say("/invite", self)
        phone.text(f"JOIN {re.search(r'JOIN ([A-Z0-9]+)', self.last.text)[1]} {phone.name}")
        self.members.append(phone)
        return phone

    def show(self):
        return show(self.world.app, self.id, self.topic)

    @property
    def record(self):
        return load_table(self.world.app.repository, chat_table_id(self.id, self.topic)).record

    def named(self, name):
        return next(member for member in self.members if member.name == name)

    def awaited(self):
        return [self.named(name) for name in self.show()["waiting_for"]]


class Friend(Screen):
    topic = None

    def __init__(self, world, user):
        self.world, self.user, self.id, self.name = world, user, user.id, user.name

    def update(self, text, chat=None, **how):
        """Written but not yet delivered."""
        self.world.clock.advance(self.world.pause)
        where = {"group": chat.group, "thread_id": chat.topic} if chat else {}
        return self.world.telegram.say(self.user, text, **where, **how)

    def say(self, text, chat, **how):
        """Returns what the bot then posted in that chat."""
        screen = chat or self
        before = len(screen.messages())
        self.world.deliver(self.update(text, chat, **how))
        return screen.text(before)

    def whisper(self, text):
        return self.say(text, None)

    def tap_update(self, label, chat=None):
        message, button = (chat or self).find_button(label)
        self.world.clock.advance(self.world.pause)
        return self.world.telegram.tap(self.user, message, button["callback_data"])

    def tap(self, label, chat=None):
        """Returns the tap's answer. A link to the bot is followed instead."""
        url = (chat or self).find_button(label)[1].get("url")
        if url:
            return self.follow(url)
        return json.loads(self.world.deliver(self.tap_update(label, chat))["body"] or "{}")

    def press_update(self, action, chat=None):
        message, button = (chat or self).find_action(action)
        self.world.clock.advance(self.world.pause)
        return self.world.telegram.tap(self.user, message, button["callback_data"])

    def press(self, action, chat=None):
        """As `tap`, by what the button does."""
        return json.loads(self.world.deliver(self.press_update(action, chat))["body"] or "{}")

    def follow(self, url):
        return self.whisper(f"/start {url.partition('?start=')[2]}")

    def upload(self, name, content):
        before = len(self.messages())
        self.world.deliver(self.world.telegram.upload(self.user, name, content))
        return self.text(before)


class Phone:
    def __init__(self, world, name, number):
        self.world, self.name, self.number = world, name, number

    def texts(self):
        return [text.body for text in self.world.twilio.texts(self.number) if text.outbound and not text.automatic]

    @property
    def last(self):
        return self.texts()[-1]

    def event(self, body, **how):
        self.world.clock.advance(self.world.pause)
        return self.world.twilio.text(self.number, body, **how)

    def text(self, body, **how):
        """Returns what came back."""
        before = len(self.texts())
        self.world.deliver_text(self.event(body, **how))
        return "\n".join(self.texts()[before:])

    whisper = text
