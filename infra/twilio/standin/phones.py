"""Each phone's texts: those from people as signed webhook events, and the bot's by the API or by TwiML."""

import hmac
import threading
import time
from base64 import b64encode
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode
from xml.etree import ElementTree

from infra.standins.bodies import header, parse_form
from infra.standins.events import body_of, post_event, succeeded
from infra.twilio.gsm import MAX_BODY, is_toll_free, segments

_KEYWORDS = {
    **dict.fromkeys(("STOP", "STOPALL", "UNSUBSCRIBE", "CANCEL", "END", "QUIT", "REVOKE", "OPTOUT"), "STOP"),
    **dict.fromkeys(("START", "YES", "UNSTOP"), "START"),
    **dict.fromkeys(("HELP", "INFO"), "HELP"),
}
_KEYWORD_REPLIES = {
    "STOP": "You are unsubscribed and will get no more messages from this number. Reply START to resubscribe.",
    "START": "You are subscribed again to messages from this number. Reply HELP for help, or STOP to unsubscribe.",
    "HELP": "Reply STOP to unsubscribe. Msg&Data rates may apply.",
}
_BLANK_FIELDS = dict.fromkeys(("FromCity", "FromZip", "ToCity", "ToZip"), "")


@dataclass(frozen=True, slots=True)
class Text:
    body: str
    outbound: bool  # towards the phone
    segments: int
    at: float
    automatic: bool = False  # the carrier's own reply to a keyword, not the bot's
    number: str = ""  # the phone's
    sid: str = ""
    status_callback: str = ""


def sign(key: str, url: str, fields: Mapping[str, str], digest: str = "sha1") -> str:
    signed = url + "".join(name + fields[name] for name in sorted(fields))
    return b64encode(hmac.digest(key.encode(), signed.encode(), digest)).decode()


class Phones:
    advanced_opt_out = False  # when on, a keyword's event also has OptOutType
    own_keywords: Mapping[str, str] = {}  # the host's, under Advanced Opt-Out, such as {"BAJA": "STOP"}
    shared_key = ""  # when set, it signs in place of the auth token

    def __init__(self, account_sid: str, auth_token: str, number: str, now: Callable[[], float] = time.time) -> None:
        self.account_sid = account_sid
        self.auth_token = auth_token
        self.number = number
        self.now = now
        self.opted_out: set[str] = set()
        self.lock = threading.RLock()
        self._texts: defaultdict[str, list[Text]] = defaultdict(list)
        self._segments_sent: Counter[str] = Counter()
        self._sids_issued = 0

    def texts(self, number: str) -> list[Text]:
        """Both directions, oldest first."""
        with self.lock:
            return list(self._texts.get(number, ()))

    def segments_sent(self, number: str | None = None) -> int:
        """What the bot has sent, by the API or by TwiML, to one phone or to all."""
        with self.lock:
            return self._segments_sent.total() if number is None else self._segments_sent[number]

    def text(
        self, number: str, body: str, *, media: int = 0, url: str = "https://sms.example/", base64: bool = True
    ) -> dict[str, Any]:
        """Returns the event without delivering it. A keyword takes effect at once, and is forwarded all the same."""
        with self.lock:
            sent = self._carry(number, body, outbound=False)
            sid = self._new_sid("MM" if media else "SM")
            keyword = self._obey_keyword(number, body)
        fields = {
            **dict.fromkeys(("MessageSid", "SmsSid", "SmsMessageSid"), sid),
            "AccountSid": self.account_sid,
            "ApiVersion": "2010-04-01",
            "From": number,
            "To": self.number,
            "Body": body,
            "NumMedia": str(media),
            "NumSegments": str(sent.segments),
            "SmsStatus": "received",
            **_BLANK_FIELDS,
        }
        for index in range(media):
            fields[f"MediaUrl{index}"] = f"https://media.example/{sid}/{index}"
            fields[f"MediaContentType{index}"] = "image/jpeg"
        if keyword and self.advanced_opt_out:
            fields["OptOutType"] = keyword
        return self._signed_event(url, fields, base64)

    def _signed_event(self, url: str, fields: Mapping[str, str], base64: bool) -> dict[str, Any]:
        called = url.partition("#")[0]  # the fragment holds retry settings, and is neither sent nor signed
        headers = {
            "content-type": "application/x-www-form-urlencoded",
            "x-twilio-signature": sign(self.auth_token, called, fields),
        }
        if self.shared_key:
            headers["x-twilio-signature"] = sign(self.shared_key, called, fields, "sha256")
            headers["x-twilio-webhooks-signature-settings"] = "key=stand-in,algorithm=HMAC_SHA256"
        return post_event(called, headers, urlencode(fields), base64=base64)

    def finish(self, event: Mapping[str, Any], response: Mapping[str, Any]) -> None:
        """Delivers a TwiML reply, unless the phone has opted out. Raises ValueError on one that Twilio would refuse."""
        if not succeeded(response) or not (twiml := body_of(response)):
            return
        if not header(response.get("headers") or {}, "content-type").startswith(("text/xml", "application/xml")):
            raise ValueError("12300: TwiML needs an XML Content-Type")
        replies = _twiml_messages(twiml)
        if not replies:
            return
        sender = parse_form(body_of(event).decode())["From"]
        with self.lock:
            for recipient, body in replies:
                if (recipient or sender) not in self.opted_out:
                    self._carry(recipient or sender, body, outbound=True)

    def _carry(
        self, number: str, body: str, *, outbound: bool, automatic: bool = False, sid: str = "", callback: str = ""
    ) -> Text:
        text = Text(
            body,
            outbound,
            segments(body, self.number if outbound else ""),
            self.now(),
            automatic,
            number,
            sid,
            callback,
        )
        self._texts[number].append(text)
        if outbound and not automatic:
            self._segments_sent[number] += text.segments
        return text

    def _new_sid(self, prefix: str) -> str:
        self._sids_issued += 1
        return f"{prefix}{self._sids_issued:032x}"

    def _obey_keyword(self, number: str, body: str) -> str | None:
        word = body.strip().upper()
        keyword = (self.own_keywords.get(word) if self.advanced_opt_out else None) or _KEYWORDS.get(word)
        if keyword is None or (word == "YES" and (number not in self.opted_out or is_toll_free(self.number))):
            return None
        if keyword == "STOP":
            self.opted_out.add(number)
        elif keyword == "START":
            self.opted_out.discard(number)
        self._carry(number, _KEYWORD_REPLIES[keyword], outbound=True, automatic=True)
        return keyword


def _twiml_messages(twiml: bytes) -> list[tuple[str | None, str]]:
    try:
        root = ElementTree.fromstring(twiml)
    except ElementTree.ParseError as error:
        raise ValueError(f"12100: malformed TwiML: {error}") from None
    if root.tag != "Response" or any(verb.tag != "Message" for verb in root):
        raise ValueError("12200: TwiML must be a <Response> of <Message> elements")
    if any(noun.tag != "Body" for verb in root for noun in verb):
        raise ValueError("12200: a <Message> holds an unknown element, probably unescaped text")
    replies = [(verb.get("to"), "".join(verb.itertext()).strip()) for verb in root]
    if not all(0 < len(body) <= MAX_BODY for _, body in replies):
        raise ValueError(f"14103: a <Message> needs 1 to {MAX_BODY} characters")
    return replies
