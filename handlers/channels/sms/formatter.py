"""How a text is written: plain, brief, and in GSM-7 wherever it can be."""

import re

from handlers.wording.formatter import NAMELESS, Formatter
from infra.twilio.gsm import is_gsm, to_gsm


class SmsFormatter(Formatter):
    def text(self, typed: str) -> str:
        return to_gsm(typed).strip()

    def name(self, typed: str) -> str:
        """In Latin letters, which halve a text's price, unless its language has another script anyway."""
        is_latin = is_gsm(to_gsm(self.language.gettext(NAMELESS)))
        return to_gsm(self.plain_name(typed), romanise=is_latin).strip()

    def command(self, typed: str) -> str:
        if typed == "help":  # which belongs to the carrier
            return "MENU"
        return re.sub(r"\{\w+\}|[^{]+", lambda part: part[0] if part[0][0] == "{" else part[0].upper(), typed)
