"""Reads secrets from SSM Parameter Store, with botocore alone: boto3 would add to the cold start."""

from collections.abc import Sequence

import botocore.session
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError
from botocore.parsers import ResponseParserError

from infra.aws_data import with_shared_data
from infra.stores.base import StoreDown

CONNECT_SECONDS = 1.0
READ_SECONDS = 2.0
ATTEMPTS = 2


def fetch_secrets(prefix: str, names: Sequence[str], region: str | None, endpoint: str | None) -> dict[str, str]:
    """Leaves out a name that has no parameter. Raises PermissionError or StoreDown."""
    name_at = {f"{prefix}/{name}": name for name in names}
    limits = Config(
        connect_timeout=CONNECT_SECONDS,
        read_timeout=READ_SECONDS,
        retries={"mode": "standard", "total_max_attempts": ATTEMPTS},
    )
    try:
        session = with_shared_data(botocore.session.get_session())
        client = session.create_client("ssm", region, endpoint_url=endpoint, config=limits)
        try:
            answer = client.get_parameters(Names=list(name_at), WithDecryption=True)  # type: ignore[attr-defined]
        finally:
            client.close()
    except ClientError as error:
        reason = error.response.get("Error", {}).get("Code") or "an unreadable answer"
    except (BotoCoreError, ResponseParserError) as error:
        reason = type(error).__name__
    else:
        if "Parameters" in answer:
            return {name_at[parameter["Name"]]: parameter["Value"] for parameter in answer["Parameters"]}
        reason = "an unreadable answer"
    if reason == "AccessDeniedException":
        raise PermissionError(prefix)
    raise StoreDown(f"SSM GetParameters under {prefix} failed: {reason}")
