"""Logging is global to a process, so each test gets a new one."""

import json
from textwrap import dedent

from tests.infra.fakes import run_python

LIKE_LAMBDA = "logging.basicConfig(level=logging.DEBUG, format='[%(levelname)s] %(message)s')"


def logged(script):
    imports = "import logging, pathlib; from infra.logs import log, log_fault, start_logging"
    result = run_python(imports + "\n" + dedent(script).strip())
    assert result.stdout == ""
    assert "hush" not in result.stderr
    return [json.loads(line) for line in result.stderr.splitlines()]


def test_each_event_is_one_line_of_json():
    assert logged(r"""
        start_logging()
        log("move", chat=-100, took=1.5, note="100%s\né", file=pathlib.Path("a"))
        log("flood", logging.WARNING)
        log("detail", logging.DEBUG)
    """) == [
        {"level": "INFO", "event": "move", "chat": -100, "took": 1.5, "note": "100%s\né", "file": "a"},
        {"level": "WARNING", "event": "flood"},
    ]


def test_a_warm_lambda_writes_each_line_once_and_bare():
    lines = logged(f"{LIKE_LAMBDA}; start_logging(); start_logging(); log('move')")
    assert lines == [{"level": "INFO", "event": "move"}]


def test_libraries_are_quiet_even_when_debugging():
    assert logged(f"""
        {LIKE_LAMBDA}
        start_logging()
        for name in ("urllib3.connection", "botocore.parsers", "pynamodb.connection.base", "telegram.Bot"):
            logging.getLogger(name).critical("hush")
        log("done")
    """) == [{"level": "INFO", "event": "done"}]


def test_a_fault_gives_its_type_and_place_but_no_message():
    [line] = logged("""
        from infra.config import load_config
        start_logging()
        try:
            try:
                int("hush")
            except ValueError:
                load_config({"AFTER_DARK": "hush"})
        except Exception as error:
            log_fault("crash", error, chat=7, earlier=error.__context__)
    """)
    frames = line.pop("frames")
    assert frames[0] == "<string>:8"
    assert [frame.rstrip("0123456789") for frame in frames[1:]] == ["infra/config.py:", "infra/environment.py:"]
    assert line == {
        "level": "ERROR",
        "event": "crash",
        "chat": 7,
        "error": "ConfigError",
        "causes": ["ValueError"],
        "earlier": "ValueError",
    }


def test_an_error_that_causes_itself_is_still_logged():
    [line] = logged("start_logging(); error = KeyError('hush'); error.__cause__ = error; log_fault('crash', error)")
    assert (line["error"], line["frames"]) == ("KeyError", [])
