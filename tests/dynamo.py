"""Creates the table that serverless.yml defines, on moto or on any endpoint."""

from contextlib import contextmanager

import botocore.session

TABLE_NAME = "couldbeworse-test"
KEEPS_ITS_SESSION = {"core": {"reset_boto3_session": False}}  # or each test parses the services' models again
REGION = "us-east-1"

# CloudFormation gives these properties the same names.
TABLE_SHAPE = {
    "BillingMode": "PAY_PER_REQUEST",
    "AttributeDefinitions": [
        {"AttributeName": "pk", "AttributeType": "S"},
        {"AttributeName": "lane", "AttributeType": "S"},
        {"AttributeName": "due", "AttributeType": "N"},
    ],
    "KeySchema": [{"AttributeName": "pk", "KeyType": "HASH"}],
    "GlobalSecondaryIndexes": [
        {
            "IndexName": "timers",
            "KeySchema": [{"AttributeName": "lane", "KeyType": "HASH"}, {"AttributeName": "due", "KeyType": "RANGE"}],
            "Projection": {"ProjectionType": "KEYS_ONLY"},
        }
    ],
}
TIME_TO_LIVE = {"AttributeName": "expires", "Enabled": True}


def dynamo_client(endpoint=None):
    return botocore.session.get_session().create_client("dynamodb", REGION, endpoint_url=endpoint)


def create_table(name=TABLE_NAME, endpoint=None):
    """Returns a client once the table is ready. Time to live is set only on moto, since dynalite lacks the call."""
    client = dynamo_client(endpoint)
    client.create_table(TableName=name, **TABLE_SHAPE)
    client.get_waiter("table_exists").wait(TableName=name, WaiterConfig={"Delay": 0.05, "MaxAttempts": 200})
    if endpoint is None:
        client.update_time_to_live(TableName=name, TimeToLiveSpecification=TIME_TO_LIVE)
    return client


@contextmanager
def moto_table(name=TABLE_NAME):
    """Yields a client. Make the store inside the block, so that moto answers it too."""
    from moto import mock_aws

    with mock_aws(config=KEEPS_ITS_SESSION):
        yield create_table(name)
