"""Updates, compiles and checks the languages. See docs/content.md."""

import sys
from argparse import ArgumentParser
from collections.abc import Sequence

from infra.languages.compiler import compile_stale
from infra.languages.extraction import extract, update
from infra.languages.sources import SourceError, codes


def main(argv: Sequence[str] | None = None) -> int:
    parser = ArgumentParser(prog="python -m handlers.cli.translations", description=__doc__)
    parser.add_argument("action", choices=("update", "compile", "check"))
    parser.add_argument("codes", nargs="*", metavar="CODE", help="every language, unless some are named")
    arguments = parser.parse_args(argv)
    try:
        if arguments.action == "update":
            update(extract(), only=arguments.codes)
        compile_stale()
        return _check(arguments.codes or codes()) if arguments.action == "check" else 0
    except SourceError as error:
        print(error, file=sys.stderr)
        return 1


def _check(chosen: Sequence[str]) -> int:
    from handlers.cli.translations.check import language_problems, shipped_menu_problems, template_problems

    template = extract()
    problems = list(template_problems(template))
    for code in chosen:
        problems += [*language_problems(code, template), *shipped_menu_problems(code)]
    print(*problems, f"Problems: {len(problems)}", sep="\n")
    return int(bool(problems))


if __name__ == "__main__":
    sys.exit(main())
