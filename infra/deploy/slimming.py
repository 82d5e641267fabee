"""Cuts from the libraries what the functions never run, and a cold start would still load."""

import re
from collections.abc import Mapping

from infra.deploy import botocore_data
from infra.deploy.errors import DeployError

# python-telegram-bot imports httpx for a client that we replace, and until then needs only a few names for annotations.
HTTPX_PACKAGES = ("httpx", "httpcore", "h11", "anyio", "idna")
_EMPTY_HTTPX = b'"""The bot has its own transport."""\n\nProxy = URL = AsyncClient = type("Absent", (), {})\n'
_UNUSED_FILES = re.compile(
    r"""
    \.pyi$ | /py\.typed$ | ^[^/]+\.data/ | \.dist-info/(RECORD$|sboms/)
    | ^PIL/_avif\. | ^pillow\.libs/libavif  # a third of Pillow, for a format that we never meet
    | ^dateutil/tz/win\.py$  # loads ctypes to find that this is not Windows
    """,
    re.VERBOSE,
)
# Each import, and the only functions that use it. The bot calls none of them.
UNUSED_IMPORTS = {
    "telegram/_bot.py": ("import asyncio", {"initialize", "shutdown"}),
    "urllib3/http2/__init__.py": ("from importlib.metadata import version", {"inject_into_urllib3"}),
    "botocore/docs/__init__.py": ("from botocore.docs.service import ServiceDocumenter", {"generate_docs"}),
}


def slimmed(wheels: Mapping[str, bytes]) -> dict[str, bytes]:
    files = {name: content for name, content in wheels.items() if _is_used(name)}
    for name, (line, _) in UNUSED_IMPORTS.items():
        files[name], found = re.subn(rf"(?m)^{re.escape(line)}$".encode(), b"", files[name])
        if found != 1:
            raise DeployError(f"{name} no longer has `{line}`: take it out of UNUSED_IMPORTS")
    return files | botocore_data.trimmed_data(wheels) | {"httpx/__init__.py": _EMPTY_HTTPX}


def _is_used(name: str) -> bool:
    is_replaced = re.split("[/-]", name)[0] in HTTPX_PACKAGES or name.startswith(botocore_data.FOLDER)
    return not (is_replaced or _UNUSED_FILES.search(name))
