"""Reads request bodies: JSON, forms and multipart."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import parse_qsl

_BOUNDARY = re.compile(r'boundary="?([^";]+)')
_FIELD_NAME = re.compile(r'[; ]name="([^"]*)"')
_FILE_NAME = re.compile(r'filename="([^"]*)"')


@dataclass(frozen=True, slots=True)
class Upload:
    name: str
    content: bytes = field(repr=False)


def header(headers: Mapping[str, str], lower_case_name: str) -> str:
    for name, value in headers.items():
        if name.lower() == lower_case_name:
            return value
    return ""


def parse_form(text: str) -> dict[str, Any]:
    return dict(parse_qsl(text, keep_blank_values=True, errors="strict")) if text else {}


def parse_body(content_type: str, body: bytes) -> dict[str, Any]:
    """Raises ValueError on a malformed body. One of an unknown type is ignored, as the real services ignore it."""
    if not body:
        return {}
    if content_type.startswith("application/json"):
        fields = json.loads(body)
        if not isinstance(fields, dict):
            raise ValueError("expected a JSON object")
        return fields
    if content_type.startswith("application/x-www-form-urlencoded"):
        return parse_form(body.decode())
    if content_type.startswith("multipart/form-data"):
        return _parse_multipart(content_type, body)
    return {}


def _parse_multipart(content_type: str, body: bytes) -> dict[str, Any]:
    boundary = _BOUNDARY.search(content_type)
    if not boundary:
        raise ValueError("multipart body without a boundary")
    fields: dict[str, Any] = {}
    for part in (b"\r\n" + body).split(b"\r\n--" + boundary[1].encode())[1:-1]:
        head, _, content = part.partition(b"\r\n\r\n")
        name, file_name = _FIELD_NAME.search(head.decode()), _FILE_NAME.search(head.decode())
        if not name:
            raise ValueError("multipart field without a name")
        fields[name[1]] = Upload(file_name[1], content) if file_name else content.decode()
    return fields
