"""Reads request bodies: JSON, forms and multipart."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from email import policy
from email.parser import BytesParser
from typing import Any
from urllib.parse import parse_qsl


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
    form = BytesParser(policy=policy.HTTP).parsebytes(f"Content-Type: {content_type}\r\n\r\n".encode() + body)
    if form.defects:
        raise ValueError("malformed multipart body")
    fields: dict[str, Any] = {}
    for part in form.iter_parts():
        name, content = part.get_param("name", header="content-disposition"), part.get_payload(decode=True)
        if not (isinstance(name, str) and isinstance(content, bytes)):
            raise ValueError("malformed multipart field")
        file_name = part.get_filename()
        fields[name] = content.decode() if file_name is None else Upload(file_name, content)
    return fields
