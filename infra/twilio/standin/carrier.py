"""The texts that have passed between the bot's number and each phone."""

import threading
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass

from infra.twilio.gsm import segments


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


class Carrier:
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
