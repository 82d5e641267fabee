"""Opens the store that the settings ask for, and imports only that one."""

from infra.config import Config
from infra.stores.base import Store


def open_store(config: Config) -> Store:
    if config.table_name:
        from infra.stores.dynamo import DynamoStore

        return DynamoStore(config.table_name, config.dynamodb_url, config.region)

    from infra.stores.sqlite import SqliteStore

    return SqliteStore(config.sqlite_path)
