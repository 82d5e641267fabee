"""Webhook requests and responses in the shape of Lambda's HTTP payload 2.0."""

from base64 import b64decode, b64encode
from collections.abc import Mapping
from typing import Any
from urllib.parse import urlsplit


def post_event(url: str, headers: Mapping[str, str], body: str, *, base64: bool = False) -> dict[str, Any]:
    target = urlsplit(url)
    path = target.path or "/"
    return {
        "version": "2.0",
        "routeKey": "$default",
        "rawPath": path,
        "rawQueryString": target.query,
        "headers": {"host": target.netloc, "x-forwarded-proto": target.scheme, **headers},
        "requestContext": {
            "domainName": target.netloc,
            "stage": "$default",
            "http": {"method": "POST", "path": path, "protocol": "HTTP/1.1", "sourceIp": "192.0.2.1"},
        },
        "body": b64encode(body.encode()).decode() if base64 else body,
        "isBase64Encoded": base64,
    }


def body_of(event_or_response: Mapping[str, Any]) -> bytes:
    body: str = event_or_response.get("body") or ""
    return b64decode(body) if event_or_response.get("isBase64Encoded") else body.encode()


def succeeded(response: Mapping[str, Any]) -> bool:
    return 200 <= int(response.get("statusCode", 200)) < 300
