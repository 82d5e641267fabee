"""Checks that a webhook request came from Twilio."""

import hmac
import re
from base64 import b64encode
from collections.abc import Sequence

_DIGESTS = {"HMAC_SHA1": "sha1", "HMAC_SHA256": "sha256"}
_DEFAULT_PORTS = {"http": ":80", "https": ":443"}
_URL = re.compile(r"(https?)://([^/?]*?)(:[0-9]+)?([/?].*)?", re.DOTALL)


def is_signed(key: str, url: str, fields: Sequence[tuple[str, str]], signature: str, settings_header: str = "") -> bool:
    """`fields` are the decoded form, untrimmed and with its blank values. An unknown algorithm fails the check.

    `key` is the shared key if there is a `settings_header`, and otherwise the auth token.
    """
    digest = _DIGESTS.get(_algorithm(settings_header))
    if not (key and digest):
        return False
    form = "".join(name + value for name, value in sorted(set(fields)))
    expected = [b64encode(hmac.digest(_raw(key), _raw(called + form), digest)) for called in _spellings(url)]
    return any(hmac.compare_digest(candidate, _raw(signature)) for candidate in expected)


def _algorithm(settings_header: str) -> str:
    for setting in settings_header.split(","):
        name, _, value = setting.partition("=")
        if name.strip() == "algorithm" and value.strip():
            return value.strip().upper()
    return "HMAC_SHA1"


def _spellings(url: str) -> list[str]:
    """Twilio signs some URLs with the port and some without, and never the fragment."""
    parts = _URL.fullmatch(url.partition("#")[0])
    if not parts:
        return []
    scheme, host, port, rest = parts.groups(default="")
    return [f"{scheme}://{host}{rest}", f"{scheme}://{host}{port or _DEFAULT_PORTS[scheme]}{rest}"]


def _raw(text: str) -> bytes:
    return text.encode(errors="surrogatepass")
