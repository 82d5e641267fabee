"""botocore's descriptions of AWS, read once for all clients. Each session would parse over a megabyte again."""

import gzip
import json
from pathlib import Path
from typing import Any

from botocore.loaders import JSONFileLoader, Loader
from botocore.session import Session


class _PlainDicts(JSONFileLoader):
    """botocore's own builds an OrderedDict for each object, which takes half as long again."""

    def load_file(self, file_path: str) -> Any:
        if (path := Path(f"{file_path}.json")).is_file():
            return json.loads(path.read_bytes())
        if (path := Path(f"{file_path}.json.gz")).is_file():
            return json.loads(gzip.decompress(path.read_bytes()))
        return None


_LOADER = Loader(file_loader=_PlainDicts())


def with_shared_data(session: Session) -> Session:
    session.register_component("data_loader", _LOADER)
    return session
