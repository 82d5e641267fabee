"""The `couldbeworse` command. Only the subcommand that was asked for is imported."""

import sys
from collections.abc import Sequence
from importlib import import_module

from handlers.cli.arguments import parse
from handlers.cli.console import Exit, Failure, complain, drop_output, use_utf8
from handlers.cli.store_advice import mend_store
from infra.environment import ConfigError
from infra.failures import SendFailed
from infra.stores.base import StoreDown


def main(argv: Sequence[str] | None = None) -> int:
    use_utf8()
    try:
        try:
            return _run(argv)
        finally:
            sys.stdout.flush()
    except Failure as failure:
        return complain(str(failure), failure.code)
    except ConfigError as error:
        return complain(str(error), Exit.USAGE)
    except StoreDown as error:
        return complain(f"{error}. {mend_store(error)}", Exit.PROBLEM)
    except SendFailed as error:
        return complain(str(error), Exit.PROBLEM)
    except KeyboardInterrupt:
        return complain("interrupted", Exit.INTERRUPTED)
    except BrokenPipeError:
        drop_output()
        return complain("the output was closed before the end", Exit.CLOSED_PIPE)
    except OSError as error:
        drop_output()
        return complain(f"the system refused: {error.strerror or type(error).__name__}", Exit.PROBLEM)
    except Exception as error:
        return complain(_unforeseen(error), Exit.PROBLEM)


def _run(argv: Sequence[str] | None) -> int:
    arguments = parse(argv)
    if "settings" in arguments:
        from handlers.cli.settings import use_settings_file

        use_settings_file(arguments.settings)
    code: int = import_module(f"handlers.cli.{arguments.module}").run(arguments)
    return code


def _unforeseen(error: Exception) -> str:
    """Says where, but not the error's own text, which may hold a secret."""
    from pathlib import PurePath
    from traceback import extract_tb

    frame = extract_tb(error.__traceback__)[-1]
    place = "/".join(PurePath(frame.filename).parts[-2:])
    return f"this is a bug: {type(error).__name__} at {place}:{frame.lineno}"
