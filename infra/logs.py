"""Logs as JSON, one event to a line. Callers pass no token, secret move, phone number or user's text."""

import json
import logging
import sys
import threading
from pathlib import PurePath
from traceback import walk_tb

LOGGER = "couldbeworse"
MAX_CAUSES = 5

# Even their warnings can quote a URL with the token in it, or a request's body.
_THIRD_PARTIES = (
    "boto3",
    "botocore",
    "httpcore",
    "httpx",
    "PIL",
    "pynamodb",
    "telegram",
    "urllib3",
    "waitress",
)
_starting = threading.Lock()


def log(event: str, level: int = logging.INFO, **fields: object) -> None:
    logger = logging.getLogger(LOGGER)
    if logger.isEnabledFor(level):
        line = {"level": logging.getLevelName(level), "event": event, **fields}
        logger.log(level, json.dumps(line, default=_plain))


def log_fault(event: str, error: BaseException, **fields: object) -> None:
    """Says what was raised and where, but not its message, which may hold a secret or someone's text."""
    frames = [
        f"{'/'.join(PurePath(frame.f_code.co_filename).parts[-2:])}:{line}"
        for frame, line in walk_tb(error.__traceback__)
    ]
    fields |= {"error": type(error).__name__, "frames": frames}
    if causes := _causes(error):
        fields["causes"] = causes
    log(event, logging.ERROR, **fields)


def start_logging() -> None:
    """Safe to call on every invocation."""
    logger = logging.getLogger(LOGGER)
    with _starting:
        if any(isinstance(handler, _StandardError) for handler in logger.handlers):
            return
        logger.addHandler(_StandardError())
    logger.setLevel(logger.level or logging.INFO)
    logger.propagate = False  # Lambda's root handler would repeat each line with a prefix
    for name in _THIRD_PARTIES:
        logging.getLogger(name).setLevel(logging.CRITICAL + 1)


class _StandardError(logging.Handler):
    """Looks the stream up for each line, so that it follows a redirection."""

    def emit(self, record: logging.LogRecord) -> None:
        try:
            sys.stderr.write(record.getMessage() + "\n")
            sys.stderr.flush()
        except (OSError, ValueError):
            self.handleError(record)


def _causes(error: BaseException) -> list[str]:
    causes: list[str] = []
    while len(causes) < MAX_CAUSES and (cause := error.__cause__ or error.__context__):
        causes.append(type(cause).__name__)
        error = cause
    return causes


def _plain(value: object) -> str:
    return type(value).__name__ if isinstance(value, BaseException) else str(value)
