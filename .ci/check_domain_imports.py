"""Fails if domain/ imports anything outside the standard library, which import-linter has no contract for."""

import sys

import grimp

graph = grimp.build_graph("domain", include_external_packages=True, cache_dir=None)
allowed = {"domain", *sys.stdlib_module_names}
breaches = [
    f"{importer} imports {module}, which is not in the standard library"
    for module in sorted(graph.modules)
    if module.partition(".")[0] not in allowed
    for importer in sorted(graph.find_modules_that_directly_import(module))
]
if breaches:
    sys.exit("\n".join(breaches))
print("domain imports only the standard library.")
