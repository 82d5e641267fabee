"""Compiles the languages for a wheel or an editable install."""

import sys

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileLanguages(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, object]) -> None:
        sys.path.insert(0, self.root)
        from infra.languages.compiler import compile_stale

        compile_stale()
