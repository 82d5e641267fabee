"""Cuts botocore's data down to what the functions use. A cold start parses all of it that is left."""

import gzip
import json
from collections.abc import Iterator, Mapping
from typing import Any

FOLDER = "botocore/data/"
_DYNAMODB = "dynamodb/2012-08-10"
_SSM = "ssm/2014-11-06"
_SSM_OPERATIONS = ("GetParameters",)  # its whole model is many times DynamoDB's
_SERVICES = ("dynamodb", "ssm")
_COMMON = ("_retry", "partitions", "sdk-default-configuration")

Json = dict[str, Any]


def trimmed_data(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """What replaces all of FOLDER."""

    def load(name: str) -> Any:
        path = f"{FOLDER}{name}.json"
        return json.loads(files.get(path) or gzip.decompress(files[f"{path}.gz"]), object_hook=_undocumented)

    data = {name: load(name) for name in _COMMON}
    data["endpoints"] = _own_endpoints(load("endpoints"))
    data[f"{_DYNAMODB}/service-2"] = load(f"{_DYNAMODB}/service-2")
    data[f"{_SSM}/service-2"] = _own_operations(load(f"{_SSM}/service-2"), _SSM_OPERATIONS)
    for model in (_DYNAMODB, _SSM):
        data[f"{model}/endpoint-rule-set-1"] = load(f"{model}/endpoint-rule-set-1")
    return {f"{FOLDER}{name}.json": json.dumps(value, separators=(",", ":")).encode() for name, value in data.items()}


def _undocumented(node: Json) -> Json:
    # A field of a request could have this name too, and would be an object.
    return {key: value for key, value in node.items() if not (key == "documentation" and isinstance(value, str))}


def _own_endpoints(endpoints: Json) -> Json:
    for partition in endpoints["partitions"]:
        partition["services"] = {name: value for name, value in partition["services"].items() if name in _SERVICES}
    return endpoints


def _own_operations(model: Json, names: tuple[str, ...]) -> Json:
    operations = {name: model["operations"][name] for name in names}
    shapes: Json = {}
    wanted = list(_shapes_named_in(operations))
    while wanted:
        if (name := wanted.pop()) not in shapes:
            shapes[name] = model["shapes"][name]
            wanted += _shapes_named_in(shapes[name])
    return model | {"operations": operations, "shapes": shapes}


def _shapes_named_in(node: object) -> Iterator[str]:
    if isinstance(node, dict):
        if isinstance(node.get("shape"), str):
            yield node["shape"]
        node = list(node.values())
    if isinstance(node, list):
        for child in node:
            yield from _shapes_named_in(child)
