"""A world that writes down what each person does, sees and can tap."""

import html
import json
import re
from base64 import b64decode
from itertools import groupby
from urllib.parse import parse_qs

from tests.kit import World

_MARKS = {"b": "*", "i": "_", "code": "`", "pre": "```", "tg-spoiler": "||", "s": "~"}
_QUOTE = re.compile(r"<blockquote( expandable)?>(.*?)</blockquote>", re.DOTALL)


def readable(markup):
    """*bold*, ||spoiler||, @mention, and a quote's lines behind a bar, or behind ▸ if it is folded."""
    text = _QUOTE.sub(lambda quote: re.sub("(?m)^", "▸ " if quote[1] else "| ", quote[2]), markup)
    text = re.sub(r'<a href="tg://user[^>]*>', "@", text).translate({0x2068: None, 0x2069: None})
    return html.unescape(re.sub(r"</?([\w-]+)[^>]*>", lambda tag: _MARKS.get(tag[1], ""), text))


class Recorder(World):
    def __init__(self, **settings):
        super().__init__(SMS_DAILY_CAP_PER_NUMBER="10000", SMS_DAILY_CAP="100000", **settings)
        self.lines, self.shown = [], []  # `shown` is the bot's words alone
        self._screens, self._phones, self._seen, self._texts = {}, {}, {}, {}

    @property
    def transcript(self):
        return "\n".join(line.rstrip() for line in self.lines).strip() + "\n"

    def friend(self, name, started=True):
        friend = super().friend(name, started=False)
        self._screens[friend] = name
        if started:
            friend.whisper("/start")
            self._forget_the_welcome(name)
        return friend

    def phone(self, name, number=None):
        phone = super().phone(name, number)
        self._phones[phone.number] = phone
        return phone

    def group(self, members, **how):
        chat = super().group(members, **how)
        self._screens[chat] = "group"
        return chat

    def deliver(self, update):
        if update:
            self.lines += ["", f"> {self._deed(update)}"]
        response = super().deliver(update)
        answer = json.loads(response["body"] or "{}") if response else {}
        if popup := answer.get("text"):
            self._show("pop-up", popup)
        if answer.get("url"):
            self.lines.append("  opens the private chat")
        self._look()
        return response

    def deliver_text(self, event):
        form = parse_qs(b64decode(event["body"]).decode())
        self.lines += ["", f"> {self._phones[form['From'][0]].name} texts: {form['Body'][0]}"]
        response = super().deliver_text(event)
        self._look()
        return response

    def wait(self, seconds):
        self.lines += ["", f"> {seconds / 60:g} minutes pass" if seconds < 3600 else f"> {seconds / 3600:g} hours pass"]
        super().wait(seconds)

    def tick(self):
        response = super().tick()
        self._look()
        return response

    def _forget_the_welcome(self, name):
        if len(self._screens) > 1:
            start = max(at for at, line in enumerate(self.lines) if line.startswith(f"> {name}"))
            del self.lines[start - 1 :]

    def _deed(self, update):
        if tap := update.get("callback_query"):
            rows = tap["message"].get("reply_markup", {}).get("inline_keyboard", ())
            labels = [button["text"] for row in rows for button in row if button.get("callback_data") == tap["data"]]
            return f"{tap['from']['first_name']} taps [{labels[0] if labels else 'an old button'}]"
        message = update.get("message") or update.get("edited_message") or update["my_chat_member"]
        where = "in private" if message["chat"]["type"] == "private" else "in the group"
        deed = message.get("text") or message.get("document", {}).get("file_name") or "(changes the chat)"
        return f"{message['from']['first_name']} {'edits ' * ('edited_message' in update)}{where}: {deed}"

    def _views(self):
        for screen, name in self._screens.items():
            yield name, screen.messages()
            for friend in (one for one in getattr(screen, "members", ()) if one in self._screens):
                yield (
                    f"group, for {friend.name} alone",
                    [one for one in screen.seen_by(friend).messages() if one.only_for],
                )

    def _look(self):
        for name, messages in self._views():
            for message in messages:
                state = (message.html, json.dumps(message.buttons))
                if self._seen.get(message) != state:
                    how = "edited" if message in self._seen else "" if message.silent or message.only_for else "rings"
                    notes = ", ".join(filter(None, (how, "" if message.kind == "text" else message.kind)))
                    before = readable(self._seen[message][0]) if message in self._seen else ""
                    self._seen[message] = state
                    self._show(f"{name} ({notes})" if notes else name, readable(message.html), message.buttons, before)
        for phone in self._phones.values():
            for text in phone.texts()[self._texts.get(phone, 0) :]:
                self._show(f"{phone.name} (SMS)", text)
            self._texts[phone] = len(phone.texts())

    def _show(self, where, text, buttons=(), before=""):
        rows = [" ".join(f"[{button['text']}{' ↗' * ('url' in button)}]" for button in row) for row in buttons]
        self.shown += [text, *rows]
        self.lines += [f"  {where}:", *(f"    {line}" for line in (*_changes(before, text), *rows))]


def _changes(before, text):
    """An edit's lines, with ⋮ for three or more that have stayed the same."""
    runs = [(same, list(run)) for same, run in groupby(text.splitlines(), before.splitlines().__contains__)]
    return [line for same, run in runs for line in (["⋮"] if same and len(run) > 2 else run)]
