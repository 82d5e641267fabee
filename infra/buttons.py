"""A button under a message."""

from typing import NamedTuple


class Button(NamedTuple):
    label: str
    data: str = ""  # what a tap sends back, at most 64 bytes
    url: str = ""  # or the link that it opens
    style: str = ""  # primary, success or danger
    copy: str = ""  # or the text that it copies, at most 256 characters
