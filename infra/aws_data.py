"""botocore's descriptions of AWS, read once for all clients. Each session would parse over a megabyte again."""

from botocore.loaders import create_loader
from botocore.session import Session

_LOADER = create_loader()


def with_shared_data(session: Session) -> Session:
    session.register_component("data_loader", _LOADER)
    return session
